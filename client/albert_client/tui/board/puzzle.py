"""One puzzle at the board."""

from __future__ import annotations

from albert_client.errors import Refused
from albert_client.library.puzzles import answers, judge
from albert_client.play.hand import Action
from albert_client.play.places import target_of
from albert_client.render.board import Marks
from albert_client.tui.board.controls import Controls
from albert_client.tui.board.keymap import Keymap
from albert_shared import Game
from albert_shared.protocol.records import Puzzle, PuzzleChoice


class PuzzleTable:
    """Takes one move, with no automatic ones after it, and looks up its verdict."""

    def __init__(self, puzzle: Puzzle, keymap: Keymap) -> None:
        self.puzzle = puzzle
        self.choice: PuzzleChoice | None = None
        self.shows_answer = False
        self._game = Game(puzzle.board)
        self.controls = Controls(lambda: self._game, self._act, keymap, autoplay=False)

    @property
    def tips(self) -> Marks | None:
        if not self.shows_answer or self.choice:
            return None
        moves = [each.move for each in answers(self.puzzle)]
        return Marks(found=[move.card for move in moves], targets=[target_of(move) for move in moves])

    @property
    def proof(self) -> PuzzleChoice | None:
        """The winning choice, once it has been found or shown."""
        if self.choice and self.choice.keeps_win:
            return self.choice
        return next(iter(answers(self.puzzle)), None) if self.shows_answer else None

    def try_again(self) -> None:
        self.choice = None
        self._game.restart()
        self.controls.cancel()

    def show_answer(self) -> None:
        self.try_again()
        self.shows_answer = True

    def _act(self, action: Action) -> None:
        if action.verb != "play":
            self._game.undo()
            self.choice = None
            return
        if self.choice:
            keys = self.controls.keymap
            raise Refused(
                "answered", f"A puzzle is one move: {keys['undo']} takes it back, and {keys['pause']} plays on"
            )
        first = action.moves[0]
        if len(action.moves) > 1 and all(first != each.move for each in self.puzzle.choices):
            raise Refused("frees_nothing", "A puzzle's answer is a single card that comes free, not a sequence")
        self.choice = judge(self.puzzle, first)
        self._game.play([first])

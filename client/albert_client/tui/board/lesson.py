"""Two minutes of guided play on real deals."""

from __future__ import annotations

from typing import NamedTuple

from albert_client.play.hand import Action
from albert_client.play.places import HOME_PLACES, Place, cards_at, target_of
from albert_client.render.board import Marks
from albert_client.tui.board.controls import Controls
from albert_client.tui.board.keymap import Keymap
from albert_shared import FOUNDATION, Game, GameFile, IllegalMove, Move


class Step(NamedTuple):
    text: str
    task: Move | str | None
    """A move, the name of a key, `next` for a step that is only read, or nothing once the lesson is over."""
    start: str = ""
    """The game file of the position to set up, if the step does not go on from the one before."""


STEPS = (
    Step(
        "Get all 52 cards home to the four foundations, each suit from ace to king. Only the last card of a column "
        "is free to move.",
        Move.parse("AH-F"),
        "deal 26818",
    ),
    Step(
        "A column takes a card one rank lower and of the other colour. A move is two keys: from, then to.",
        Move.parse("4C-6"),
    ),
    Step(
        "The seven cards at the bottom are the reserve. All are free, but each can be played only once.",
        Move.parse("3D-6"),
    ),
    Step(
        "Dig for the cards that the foundations need next: they are underlined. First make a sequence of two.",
        Move.parse("6C-3"),
    ),
    Step(
        "An empty column takes any card, and lets a sequence travel. Guard empty columns: they win the game.",
        Move.parse("7H-2"),
    ),
    Step("That freed the 2♥, which went home by itself. Any move can be taken back, and it costs only time.", "undo"),
    Step("Lost sight of a card? Find lights up what goes home next. Add a rank, like 6, to see those.", "find"),
    Step("Each card that you dig out brings the win closer. But not every move that frees one is wise.", "next"),
    Step(
        "Here is another deal. A move that looks fine can lead nowhere. Try this one.",
        Move.parse("QC-5"),
        "deal 111 4H-2 2D-9",
    ),
    Step("A dead end: no card can be freed any more. In a race you are told at once. Undo, or restart.", "undo"),
    Step("Now go another way. Look at what a move uncovers before you make it.", Move.parse("QS-5")),
    Step(
        "One more deal. It only looks like a dead end: a card may come back from home, to carry another.",
        Move.parse("3S-8"),
        "deal 74 AH-F 2H-F AS-F AC-F 2S-F TS-3 8H-9 3H-F 9D-3 TH-5 8H-1 9C-5 8H-5 7D-1 6S-1 3S-F JD-7",
    ),
    Step("The 3♠ is back, and now the 2♦ has somewhere to go.", Move.parse("2D-8")),
    Step("That is the whole game. In a race everyone has the same deal, and the first one home wins.", None),
)


class Lesson:
    """Only the step's own move can be made, so each text stays true. After the last, the deal is free to play."""

    def __init__(self, keymap: Keymap) -> None:
        self._number = 0
        self._set_up()
        self.controls = Controls(lambda: self._game, self._act, keymap)

    @property
    def number(self) -> int:
        return self._number + 1

    @property
    def step(self) -> Step:
        return STEPS[self._number]

    @property
    def tips(self) -> Marks | None:
        move = self.step.task
        return Marks(found=(move.card,), targets=(self._places(move)[1],)) if isinstance(move, Move) else None

    @property
    def instruction(self) -> str:
        task, keymap = self.step.task, self.controls.keymap
        if task == "next":
            return "Press Enter to go on."
        if not isinstance(task, Move):
            return f"Press {keymap[task]} to {task}." if task else ""
        source, target = (keymap.places[place] for place in self._places(task))
        if task.to == FOUNDATION:
            return f"Press {source} twice, or double-click {task.card.label}, to send it home."
        onto = self._game.board.columns[task.to - 1][-1]
        return f"Press {source} then {target}, or click {task.card.label} then {onto.label}."

    def press(self, key: str) -> bool:
        if self.step.task == "next" and key == "enter":
            self.controls.cancel()
            self._advance()
            return True
        is_used = self.controls.press(key)
        if self.step.task == "find" and self.controls.finder:
            self._advance()
        return is_used

    def _act(self, action: Action) -> None:
        task, (verb, moves) = self.step.task, action
        # Cards that go home by themselves come last, and are not the player's doing.
        if task and task not in (verb, *moves[:1], *(move for move in moves if move.to != FOUNDATION)):
            raise IllegalMove(f"Not yet. {self.instruction}")
        self._game.do(verb, moves)
        if task:
            self._advance()

    def _advance(self) -> None:
        self._number += 1
        if self.step.start:
            self._set_up()

    def _set_up(self) -> None:
        position = GameFile.parse(self.step.start)
        self.deal, self._game = position.deal, Game(position.board)

    def _places(self, move: Move) -> tuple[Place, Place]:
        source = next(place for place in range(HOME_PLACES.stop) if move.card in cards_at(self._game.board, place))
        return source, target_of(move)

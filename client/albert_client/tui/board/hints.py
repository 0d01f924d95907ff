"""The solver's help in a practice game."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial

from albert_client.library.race import LiveRace
from albert_client.play.hand import Hand
from albert_client.play.places import target_of
from albert_client.render.board import Marks
from albert_client.render.coaching import describe_rewind
from albert_client.solver_jobs.single import run_solver_job
from albert_client.tui.board.controls import Controls, Remark
from albert_client.tui.ui import Work
from albert_shared import Board, Game, review


class Hints:
    """Play goes on while it thinks. An answer about a position that has been left meanwhile is never shown."""

    def __init__(self, controls: Controls, race: LiveRace, attempt: Callable[[Work], asyncio.Task[None]]) -> None:
        self._controls, self._race, self._attempt = controls, race, attempt
        self._hint: review.Hint | None = None
        self._hinted: Board | None = None
        self._said: tuple[Board, Remark] | None = None
        self._job: asyncio.Task[None] | None = None

    @property
    def advice(self) -> Remark | None:
        return self._said[1] if self._said and self._said[0] is self._race.game.board else None

    @property
    def tips(self) -> Marks | None:
        """The first move of the hint on show."""
        if not (self._hint and self._hint.moves and self._hinted is self._race.game.board):
            return None
        move = self._hint.moves[0]
        return Marks(found=(move.card,), targets=(target_of(move),))

    def hint(self) -> None:
        """Show a hint, or play the one on show."""
        if self._hint and self.tips:
            self._controls.make(Hand.play, self._hint.moves)
        else:
            self._begin(partial(self._look_ahead, show_moves=True))

    def outlook(self) -> None:
        self._begin(partial(self._look_ahead, show_moves=False))

    def rewind(self) -> None:
        self._begin(self._rewind)

    def _begin(self, work: Work) -> None:
        if self._job:
            self._job.cancel()
        self._controls.cancel()
        self._said, self._hinted = (self._race.game.board, Remark("Thinking…")), None
        self._job = self._attempt(work)

    async def _look_ahead(self, *, show_moves: bool) -> None:
        board = self._race.game.board
        hint = await run_solver_job(partial(review.hint, board, 4, earlier=self._hint))
        self._hint = hint if hint.moves else self._hint
        keys = self._controls.keymap
        if show_moves and hint.moves:
            self._hinted = board
            self._said = board, Remark(f"{hint.description} Press {keys['hint']} again to play it.")
        elif hint.verdict == "unwinnable":
            self._said = board, Remark(f"{hint.outlook} Press {keys['rewind']} to go back to where it could.", "bad")
        else:
            self._said = board, Remark(hint.outlook, "good" if hint.moves else "info")

    async def _rewind(self) -> None:
        game = self._race.game
        board = game.board
        way_back = await run_solver_job(partial(review.last_winnable, Game(game.start, game.actions)))
        if self._race.game.board is not board:
            return
        for _ in range(way_back.undos or 0):
            self._controls.make(Hand.undo)
        text = describe_rewind(way_back, self._race) + " You are there now." * bool(way_back.undos)
        self._said = self._race.game.board, Remark(text, "bad" if way_back.undos is None else "good")

"""A race as one client sees it: its own moves at once, and the server's word in the end."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from albert_client.errors import ClientError, Refused
from albert_shared import Board, Game, IllegalMove, Move, deal
from albert_shared.game import Verb
from albert_shared.protocol.events import ActionRefused, Progress, RaceClock, RaceState, Run
from albert_shared.protocol.records import RaceResult
from albert_shared.protocol.requests import Act

# With more on the wire, a server that slows us down would answer our pings too late.
_MOST_IN_FLIGHT = 64


class _Pending(NamedTuple):
    act: Act
    stored: asyncio.Future[None]


class LiveRace:
    """The race under way, or the one that has just ended."""

    def __init__(self, state: RaceState, send: Callable[[Act], None]) -> None:
        self.id = state.race
        self.deal = state.deal
        self.difficulty = state.difficulty
        self.strict = state.strict
        self.rated = state.rated
        self.open_boards = state.open_boards
        self.racers = state.racers
        """By seat."""
        self.progress = {each.seat: each for each in state.progress}
        """By seat, as the server last told it."""
        self.seat = state.run.seat if state.run else None
        """Our own, or `None` if we only watch."""
        self.game = Game(deal(state.deal))
        """Our play so far, with what the server has not yet answered. Change it only through the client."""
        self.watched: tuple[int, Board] | None = None
        """The seat and board that `Client.watch` asked for."""
        self.result: RaceResult | None = None
        self._send = send
        self._pending: deque[_Pending] = deque()
        self._in_flight: int | None = None  # None until the server has said where we stand
        self._confirmed = Game(self.game.start)
        self._n = 0
        self._state: str = "racing"
        self._resume(state)

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def state(self) -> str | None:
        """How we stand, counting unanswered actions. `None` if we only watch."""
        if self.seat is None:
            return None
        if self.board.home == 52:
            return "finished"
        if self._pending and self._pending[-1].act.do == "resign":
            return "resigned"
        if self._state == "racing" and self.strict and self.board.status == "lost":
            return "lost"
        return self._state

    @property
    def playing(self) -> bool:
        """Whether we can still act."""
        return self.result is None and self.state == "racing"

    @property
    def unconfirmed(self) -> int:
        """How many of our actions the server has not yet stored."""
        return len(self._pending)

    @property
    def paused(self) -> bool:
        return self._clock.paused

    @property
    def elapsed(self) -> float:
        """Seconds on the race clock."""
        if self.result:
            return self.result.seconds
        return self._clock.elapsed_ms / 1000 + (0 if self.paused else time.monotonic() - self._clock_read_at)

    @property
    def remaining(self) -> float | None:
        """Seconds until the time limit or the end of the grace period, if there is either."""
        deadline = self._clock.deadline_ms
        return None if deadline is None else max(0, deadline / 1000 - self.elapsed)

    def _act(self, verb: Verb, moves: Sequence[Move] = ()) -> asyncio.Future[None]:
        if self.result:
            raise Refused("race_over", "The race is over.")
        if not self.playing:
            raise Refused("not_racing", f"You have {self.state}." if self.state else "You are watching this race.")
        if self.strict and verb in ("undo", "restart"):
            raise IllegalMove(f"there is no {verb} in a strict race")
        self.game.do(verb, moves)
        stored = asyncio.get_running_loop().create_future()
        stored.add_done_callback(lambda done: done.cancelled() or done.exception())  # awaiting it is optional
        act = Act(race=self.id, n=self._n + len(self._pending) + 1, do=verb, moves=tuple(moves))
        self._pending.append(_Pending(act, stored))
        self._flush()
        return stored

    def _flush(self) -> None:
        if self._in_flight is not None:
            for pending in islice(self._pending, self._in_flight, _MOST_IN_FLIGHT):
                self._in_flight += 1
                self._send(pending.act)

    def _confirm(self, n: int) -> None:
        """Every action up to `n` is stored."""
        while self._pending and self._pending[0].act.n <= n:
            act, stored = self._pending.popleft()
            self._confirmed.do(act.do, act.moves)
            self._n = act.n
            if act.do == "resign":
                self._state = "resigned"
            if self._in_flight:
                self._in_flight -= 1
            if not stored.done():
                stored.set_result(None)

    def _acknowledge(self, n: int) -> None:
        self._confirm(n)
        self._flush()

    def _refuse(self, refusal: ActionRefused) -> None:
        if refusal.run:
            self._roll_back(Refused(refusal.code, refusal.message))
            self._adopt(refusal.run)

    def _suspend(self) -> None:
        """The connection is gone, and with it whatever was on the wire."""
        self._in_flight = None

    def _resume(self, state: RaceState) -> None:
        self._set_clock(state.clock)
        self.progress = {each.seat: each for each in state.progress}
        if state.run:
            if not self._leads_to(state.run):
                self._roll_back(Refused("out_of_order", "Your game went on elsewhere, so these moves no longer fit."))
            self._confirm(state.run.n)
            self._adopt(state.run)

    def _leads_to(self, run: Run) -> bool:
        """Whether the server's game is ours up to some action. Another client's, or a restored backup's, is not."""
        if not 0 <= run.n - self._n <= len(self._pending):
            return False
        game = Game(self.game.start, self._confirmed.actions)
        with contextlib.suppress(IllegalMove):
            for act, _ in islice(self._pending, run.n - self._n):
                game.do(act.do, act.moves)
        return tuple(game.actions) == run.actions

    def _adopt(self, run: Run) -> None:
        """Take the server's game, and play on it again what is still unanswered."""
        self._confirmed, self._n, self._state = Game(self.game.start, run.actions), run.n, run.state
        self.game = Game(self.game.start, run.actions)
        try:
            for act, _ in self._pending:
                self.game.do(act.do, act.moves)
        except IllegalMove:
            self._roll_back(Refused("illegal_move", "Those moves do not fit the server's board."))
        self._in_flight = min(self._in_flight or 0, len(self._pending))
        self._flush()

    def _advance(self, progress: Progress) -> None:
        self._set_clock(progress.clock)
        self.progress.update((each.seat, each) for each in progress.racers if each.seat in self.progress)

    def _end(self, result: RaceResult) -> None:
        self.result = result
        for standing in result.players:
            if standing.seat == self.seat:
                self._confirm(standing.actions)
                self._state = standing.state
        self._roll_back(Refused("race_over", "The race was over before that action arrived."))

    def _roll_back(self, why: ClientError) -> None:
        """Give up every unanswered action."""
        if self._pending:
            self.game = Game(self.game.start, self._confirmed.actions)
        while self._pending:
            if not (stored := self._pending.popleft().stored).done():
                stored.set_exception(why)

    def _set_clock(self, clock: RaceClock) -> None:
        self._clock, self._clock_read_at = clock, time.monotonic()

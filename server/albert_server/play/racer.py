"""One seat in a race."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from albert_server.play.terms import Entrant
from albert_shared import FOUNDATION, Board, Card, Game, Move
from albert_shared.cards import DECK
from albert_shared.protocol.fields import RacerState
from albert_shared.runs import TimedAction, unpack

_SPLITS = 3


class Racer:
    __slots__ = (
        *("actions", "best", "entrant", "finish_ms", "game", "gone_since", "last_ms", "moves", "reconnected_at"),
        *("restarts", "run", "script", "seat", "splits", "state", "too_fast", "was_there"),
        *("_next_split_at", "_stuck_at_start"),
    )

    def __init__(self, seat: int, entrant: Entrant, start: Board) -> None:
        self.seat, self.entrant = seat, entrant
        self.game = Game(start)
        self._stuck_at_start = self.game.stuck
        self.script = tuple(unpack(entrant.script))
        self.run = bytearray()
        """Every action so far, packed."""
        self.state: RacerState = "racing"
        self.actions = self.moves = self.restarts = self.last_ms = 0
        self.best = start.home
        self.splits: tuple[int, ...] = ()
        """The times at which each quarter of its stuck cards but the last had first been freed."""
        self._next_split_at = self._stuck_at_next_split()
        self.finish_ms: int | None = None
        self.too_fast = self.was_there = False
        self.gone_since: float | None = None
        self.reconnected_at = -math.inf

    @property
    def is_person(self) -> bool:
        return self.entrant.kind == "person"

    @property
    def is_absent(self) -> bool:
        """They have not so much as resigned, and may never have seen the deal."""
        is_idle = self.is_person and self.state == "racing" and not self.actions
        return self.entrant.was_absent or (is_idle and not self.was_there)

    @property
    def next_scripted(self) -> TimedAction | None:
        return self.script[self.actions] if self.state == "racing" and self.actions < len(self.script) else None

    def apply(self, action: TimedAction, *, strict: bool) -> bool:
        """Carry out an action, without adding it to `run`, and say whether it changed the cards home or stuck.

        Raises `IllegalMove`, and then nothing has changed.
        """
        ms, verb, moves = action
        game = self.game
        home, stuck = game.home, game.stuck
        self._count(action, game.play(moves) if verb == "play" else game.do(verb))
        while game.stuck <= self._next_split_at:
            self.splits += (ms,)
            self._next_split_at = self._stuck_at_next_split()
        if strict and self.state == "racing" and game.board.status == "lost":
            self.state = "lost"
        return game.stuck != stuck or game.home != home

    def skip_to(self, ms: float) -> None:
        """Count the script up to that time, once the race is over. `game` stays behind, since playing is slow."""
        if not self.script:
            return
        for action, most_home in islice(_with_most_home(self.game.start, self.script), self.actions, None):
            if self.state != "racing" or action.ms > ms:
                return
            self._count(action, most_home)
            self.run += action.pack()
        if self.state == "racing":
            self.state = "lost"  # only a strict race leaves a script without a last word

    def _stuck_at_next_split(self) -> int:
        quarters_left = _SPLITS - len(self.splits)
        return self._stuck_at_start * quarters_left // (_SPLITS + 1) if quarters_left else -1

    def _count(self, action: TimedAction, most_home: int) -> None:
        self.last_ms, verb, moves = action
        self.actions += 1
        self.moves += len(moves)
        if most_home > self.best:
            self.best = most_home
        if verb == "restart":
            self.restarts += 1
        if verb == "resign":
            self.state = "resigned"
        elif self.best == 52:
            self.state, self.finish_ms = "finished", action.ms


def _with_most_home(start: Board, run: Iterable[TimedAction]) -> Iterator[tuple[TimedAction, int]]:
    """Each action of a legal run, with the most cards that were home during it."""
    # A bit for each card that is home, after each action that has not been undone.
    homes = [sum(1 << card.number for card in DECK if start.is_home(card))]
    for action in run:
        home, most = homes[-1], 0
        for move in action.moves:
            home = home | 1 << move.card.number if move.to == FOUNDATION else home & ~(1 << move.card.number)
            most = max(most, home.bit_count())
        if action.verb == "play":
            homes.append(home)
        elif action.verb != "resign":
            del homes[-1 if action.verb == "undo" else 1 :]
        yield action, most


def cards_handled(line: list[Move]) -> int:
    """How many cards went from where they were dealt to a column.

    A client may send cards home, and carry runs about, by itself; but each of these took a decision.
    The count does not depend on how the moves were grouped into actions.
    """
    first_moves: dict[Card, Move] = {}
    for move in line:
        first_moves.setdefault(move.card, move)
    return sum(move.to != FOUNDATION for move in first_moves.values())

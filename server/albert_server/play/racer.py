"""One seat in a race."""

from __future__ import annotations

from albert_server.play.terms import Entrant
from albert_shared import FOUNDATION, Board, Card, Game, Move
from albert_shared.protocol.fields import RacerState
from albert_shared.runs import TimedAction, unpack


class Racer:
    __slots__ = (
        "actions",
        "best",
        "entrant",
        "finish_ms",
        "game",
        "gone_since",
        "last_ms",
        "moves",
        "restarts",
        "run",
        "script",
        "seat",
        "state",
        "too_fast",
    )

    def __init__(self, seat: int, entrant: Entrant, start: Board) -> None:
        self.seat, self.entrant = seat, entrant
        self.game = Game(start)
        self.script = tuple(unpack(entrant.script))
        self.run = bytearray()
        """Every action so far, packed."""
        self.state: RacerState = "racing"
        self.actions = self.moves = self.restarts = self.best = self.last_ms = 0
        self.finish_ms: int | None = None
        self.too_fast = False
        self.gone_since: float | None = None

    @property
    def is_person(self) -> bool:
        return self.entrant.kind == "person"

    @property
    def next_scripted(self) -> TimedAction | None:
        return self.script[self.actions] if self.state == "racing" and self.actions < len(self.script) else None

    def apply(self, action: TimedAction, *, strict: bool) -> bytes:
        """Carry out an action and return it packed. Raises `IllegalMove`, and then nothing has changed."""
        self.best = max(self.best, self.game.do(action.verb, action.moves))
        self.actions += 1
        self.moves += len(action.moves)
        self.restarts += action.verb == "restart"
        self.last_ms = action.ms
        if action.verb == "resign":
            self.state = "resigned"
        elif self.best == 52:
            self.state, self.finish_ms = "finished", action.ms
        elif strict and self.game.board.status == "lost":
            self.state = "lost"
        packed = action.pack()
        self.run += packed
        return packed


def cards_handled(line: list[Move]) -> int:
    """How many cards went from where they were dealt to a column.

    A client may send cards home, and carry runs about, by itself; but each of these took a decision.
    The count does not depend on how the moves were grouped into actions.
    """
    first_moves: dict[Card, Move] = {}
    for move in line:
        first_moves.setdefault(move.card, move)
    return sum(move.to != FOUNDATION for move in first_moves.values())

"""Where along a deal's winning line each seat starts."""

from __future__ import annotations

from dataclasses import replace

from albert_server.play.terms import Deal
from albert_shared import Game, Move, deal
from albert_shared.openings import moves_until
from albert_shared.sprints import STUCK_LEFT


def as_sprint(dealt: Deal) -> Deal:
    """A deal that somebody chose, cut down to a sprint. Without a known win it stays whole."""
    if dealt.sprint_from or not dealt.solution:
        return dealt
    return replace(dealt, sprint_from=moves_until(deal(dealt.number), dealt.solution, STUCK_LEFT))


class Openings:
    def __init__(self, dealt: Deal) -> None:
        self._dealt = dealt
        self._stuck_after: list[int] = []
        """By number of moves made."""

    def with_head_start(self, percent: int) -> tuple[Move, ...]:
        """The sprint's opening, if any, and then the moves that free that share of the stuck cards which are left."""
        line, first = self._dealt.solution, self._dealt.sprint_from
        if not (percent and line):
            return line[:first]
        stuck_after = self._stuck_after = self._stuck_after or self._count_stuck()
        left = stuck_after[first] - max(1, round(stuck_after[first] * percent / 100))
        return line[: stuck_after.index(left)]

    def _count_stuck(self) -> list[int]:
        game = Game(deal(self._dealt.number))
        counts = [game.stuck]
        for move in self._dealt.solution:
            game.play([move])
            counts.append(game.stuck)
        return counts

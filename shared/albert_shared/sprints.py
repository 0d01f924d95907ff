"""Sprints: short races from well into a winning line."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from albert_shared.board import Board
from albert_shared.grading import casual_attempts
from albert_shared.moves import Move
from albert_shared.openings import after, moves_until

STUCK_LEFT = 20
"""How many stuck cards a sprint starts with."""

_CRUEL, _TRIVIAL = 0.2, 0.8  # the casual player's share of wins


class Sprint(NamedTuple):
    opening: tuple[Move, ...]
    """The moves from the deal to where the sprint starts."""
    solution: tuple[Move, ...]
    """The moves that win from there."""


def find_sprint(board: Board, solution: Sequence[Move]) -> Sprint | None:
    """The sprint on a line that wins `board`, unless it would be trivial or cruel. The answer never varies."""
    if board.stuck < STUCK_LEFT:
        return None
    length = moves_until(board, solution, STUCK_LEFT)
    opening, rest = tuple(solution[:length]), tuple(solution[length:])
    won = fmean(attempt.is_won for attempt in casual_attempts(after(board, opening)))
    return Sprint(opening, rest) if _CRUEL <= won <= _TRIVIAL else None

"""Runs the two searches in turn, within a budget."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from typing import Literal

from albert_shared.board import Board
from albert_shared.moves import Move
from albert_shared.solver.lines import shortened
from albert_shared.solver.position import Position
from albert_shared.solver.relaxation import Relaxation
from albert_shared.solver.search import Search

Verdict = Literal["winnable", "unwinnable", "unknown"]

_TURN = 100  # nodes between looks at the budget
_BYTES_A_POSITION = 400


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    """Single moves that win, if the position is winnable."""
    nodes: int = 0
    """How many positions were searched."""


def solve(board: Board, *, nodes: int | None = None, seconds: float | None = None, megabytes: float = 400) -> Solution:
    """Decide a position, or say "unknown" when a budget runs out. Without `seconds`, the answer never varies."""
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    start = Position.of(board)
    search, relaxation = Search(start), Relaxation(start)
    while True:
        spent = search.nodes + relaxation.nodes
        if search.line is not None:
            return Solution("winnable", tuple(shortened(board, search.line)), spent)
        if search.is_over or relaxation.is_lost:
            return Solution("unwinnable", (), spent)
        turn = _TURN if nodes is None else min(_TURN, nodes - spent)
        is_full = (search.size + relaxation.size) * _BYTES_A_POSITION >= megabytes * 2**20
        if turn <= 0 or is_full or time.monotonic() >= deadline:
            return Solution("unknown", (), spent)
        if relaxation.is_won or search.nodes <= relaxation.nodes:
            search.advance(turn)
        else:
            relaxation.advance(turn)

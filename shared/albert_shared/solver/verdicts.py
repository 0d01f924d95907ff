"""Runs the searches in turn, within a budget."""

from __future__ import annotations

import gc
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from albert_shared.board import Board
from albert_shared.moves import Move
from albert_shared.solver.estimate import BRISK, THRIFTY
from albert_shared.solver.lines import shortened
from albert_shared.solver.position import Position
from albert_shared.solver.relaxation import Relaxation
from albert_shared.solver.search import Search

Verdict = Literal["winnable", "unwinnable", "unknown"]

_TURN = 100  # nodes between looks at the budget
_HEAD_START = 1000  # nodes in which most wins are found, and found short
_PRUNING_START = 1250  # the brisk search's nodes by the time that it pays to refute the thrifty one's positions
_BYTES_A_POSITION = 600  # measured, with its share of the queue and the trail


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
    with _collector_paused():
        return _decide(board, math.inf if nodes is None else nodes, deadline, megabytes * 2**20 / _BYTES_A_POSITION)


def _decide(board: Board, nodes: float, deadline: float, positions: float) -> Solution:
    start = Position.of(board)
    relaxation = Relaxation(start)
    brisk, thrifty = Search(start, BRISK), Search(start, THRIFTY, relaxation)
    while True:
        spent = brisk.nodes + thrifty.nodes + relaxation.nodes
        for search in (brisk, thrifty):
            if search.line is not None:
                return Solution("winnable", tuple(shortened(board, search.line)), spent)
        if brisk.is_lost or thrifty.is_lost or relaxation.is_lost:
            return Solution("unwinnable", (), spent)
        if spent >= nodes or brisk.size + thrifty.size + relaxation.size >= positions or time.monotonic() >= deadline:
            return Solution("unknown", (), spent)

        # Whichever is furthest behind its share goes next. A node of the easier game costs a third as much.
        shares: list[tuple[float, Search | Relaxation]] = [
            (brisk.nodes, brisk),
            (_HEAD_START + thrifty.nodes / 4, thrifty),
        ]
        if not relaxation.is_won:
            shares.append((relaxation.nodes / 2, relaxation))
        if not relaxation.is_idle:
            shares.append((_PRUNING_START + relaxation.nodes / 16, relaxation))
        min(shares, key=lambda share: share[0])[1].advance(int(min(_TURN, nodes - spent)))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes no cycles, and Python would spend a third of its time looking for them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()

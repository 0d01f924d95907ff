"""How hard a winnable deal is for a person."""

from __future__ import annotations

from collections.abc import Sequence

from albert_shared.board import Board
from albert_shared.levels import Grade
from albert_shared.moves import Move
from albert_shared.solver.casual import CasualPlayer

PROOF_NODES = 5000
"""A budget for proving random deals winnable. It is quicker to draw another deal than to search longer."""

_GAMES = 16


def grade(board: Board, solution: Sequence[Move]) -> Grade:
    """The grade of a deal that `solution` wins. It is always the same."""
    player = CasualPlayer(board, seed=0)
    wins = sum(player.wins() for _ in range(_GAMES))
    return "easy" if wins >= _GAMES // 4 else "medium" if wins or len(solution) < 110 else "hard"

"""Openings: legal moves that are already made when a seat starts, and that undo and restart do not go behind."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from albert_shared.board import Board
from albert_shared.game import Game
from albert_shared.moves import Move

LONGEST_OPENING = 1000
"""Single moves."""


def after(board: Board, opening: Sequence[Move]) -> Board:
    """The position that the moves lead to. Raises `IllegalMove`."""
    return reduce(Board.play, opening, board)


def moves_until(board: Board, line: Sequence[Move], stuck: int) -> int:
    """How many moves of a winning line it takes to leave no more than so many cards stuck."""
    game = Game(board)
    while game.stuck > stuck:
        game.play([line[len(game)]])
    return len(game)

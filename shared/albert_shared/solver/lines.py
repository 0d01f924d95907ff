"""From the search's steps to single moves that a person can follow."""

from __future__ import annotations

from collections.abc import Iterable

from albert_shared.board import Board
from albert_shared.cards import DECK
from albert_shared.moves import FOUNDATION, Move
from albert_shared.shortcuts import carry, finishing_moves, safe_moves
from albert_shared.solver.position import HOME, Step


def spell_out(board: Board, steps: Iterable[Step]) -> list[Move]:
    """The single moves of a line, with the safe cards that go home along it."""
    line: list[Move] = []

    def play(moves: list[Move]) -> None:
        nonlocal board
        line.extend(moves)
        for move in moves:
            board = board.play(move)

    play(safe_moves(board))
    for card, _, target, _, _ in steps:
        if ending := finishing_moves(board):
            return line + ending
        play(carry(board, DECK[card], FOUNDATION if target == HOME else target + 1))
        play(safe_moves(board))
    return line

"""Moves that free a stuck card: the only ones that gain ground for good, and the only ones that can lose a game."""

from __future__ import annotations

from itertools import pairwise

from albert_shared.board import Board
from albert_shared.cards import Card
from albert_shared.moves import Move


def is_stuck(board: Board, card: Card) -> bool:
    """Whether the card lies in the reserve, or on a card that it does not fit. No move can put it back there."""
    return card in board.reserve or any(
        over is card and not card.fits_on(under)
        for column in board.columns
        if card in column
        for under, over in pairwise(column)
    )


def freeing_moves(board: Board) -> list[Move]:
    """Every legal move of a stuck card."""
    return [move for move in board.legal_moves() if is_stuck(board, move.card)]

"""What the first moves of a winning line are for, in a player's words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from albert_shared.board import Board
from albert_shared.cards import Card
from albert_shared.moves import FOUNDATION, Move

_SOON = 3  # moves within which an uncovered card must be played, to have been the aim


def purpose(board: Board, moves: Sequence[Move], later: Sequence[Move]) -> str:
    """What `moves` achieve, as in "empties column 2". The last frees a card or wins; `later` wins from there."""
    boards = list(accumulate(moves, Board.play, initial=board))
    if not later:
        return "wins the game"
    last, before, end = moves[-1], boards[-2], boards[-1]
    for number, column in enumerate(board.columns, 1):
        if column and not before.columns[number - 1]:
            return f"empties column {number}" + (f" for the {last.card.label}" if last.to == number else "")
    under = next((column[-2] for column in before.columns if column[-1:] == (last.card,)), None)
    if under and any(move.card is under for move in later[:_SOON]):
        return f"uncovers the {under.label}"
    if not under and (guest := _next_built_on(last, later)):
        return f"makes a place for the {guest.label}"
    return f"frees the {last.card.label}" if end.stuck else "frees the last stuck card"


def _next_built_on(move: Move, later: Sequence[Move]) -> Card | None:
    """The card that is put on the one just moved, unless that moves on first."""
    if move.to == FOUNDATION:
        return None
    following = next(each for each in later if each.to == move.to or each.card is move.card)
    return None if following.card is move.card else following.card

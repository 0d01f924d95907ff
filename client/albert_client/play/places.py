"""The places on a board that a player can point at."""

from __future__ import annotations

from typing import NamedTuple

from albert_shared import FOUNDATION, Board, Card, Move
from albert_shared.board import HOME
from albert_shared.cards import KING, SUITS
from albert_shared.moves import COLUMNS

Place = int
"""0-8 are the columns, 9-15 the reserve's spots, and 16-19 the foundations of clubs, diamonds, hearts and spades."""
COLUMN_PLACES, RESERVE_PLACES, HOME_PLACES = range(COLUMNS), range(COLUMNS, HOME), range(HOME, HOME + len(SUITS))


class Spot(NamedTuple):
    """What is pointed at: a place, and the card there if it is on one."""

    place: Place
    card: Card | None = None


def cards_at(board: Board, place: Place) -> tuple[Card, ...]:
    """The cards that show at a place, with the free one last."""
    if place in COLUMN_PLACES:
        return board.columns[place]
    card = board.reserve[place - COLUMNS] if place in RESERVE_PLACES else board.foundation_top(SUITS[place - HOME])
    return (card,) if card else ()


def foundation_of(card: Card) -> Place:
    return HOME_PLACES[SUITS.index(card.suit)]


def target_of(move: Move) -> Place:
    return foundation_of(move.card) if move.to == FOUNDATION else move.to - 1


def wanted_cards(board: Board) -> list[Card]:
    """What each foundation needs next."""
    return [Card.of(height + 1, suit) for suit, height in zip(SUITS, board.foundations, strict=True) if height < KING]

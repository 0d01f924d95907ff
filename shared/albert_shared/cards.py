"""The 52 cards."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, NoReturn

from pydantic_core import CoreSchema, core_schema

RANKS = "A23456789TJQK"
ACE, KING = 1, 13

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Phones follow a suit symbol with a variation selector, and some fonts offer only the hollow suits.
_TYPED = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


class NotationError(ValueError):
    """Text that does not spell a card, a move, a deal number or a game."""


def quoted(text: str) -> str:
    """What somebody typed, short and harmless enough to repeat in an error."""
    return repr(text if len(text) <= 24 else f"{text[:24]}...")


def plain_spelling(text: str) -> str:
    """Cards as people type them (`10♥`), spelled as the program writes them (`TH`)."""
    return text.strip().translate(_TYPED).upper().replace("10", "T")


def rank_label(rank: int) -> str:
    """A rank as it is printed on a card: `A`, `7`, `10`, `K`."""
    return RANKS[rank - 1].replace("T", "10")


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


SUITS = tuple(Suit)


class Card(str):
    """A playing card, equal to its notation: `Card("10♥") == "TH"`.

    There is one instance of each, so boards are small and quick to compare.
    """

    __slots__ = ("is_red", "number", "rank", "suit")

    rank: int
    """1 for an ace, up to 13 for a king."""
    suit: Suit
    is_red: bool
    number: int
    """The card's position in `DECK`."""

    def __new__(cls, text: str) -> Card:
        try:
            return _BY_NAME.get(text) or _BY_NAME[plain_spelling(text)]
        except KeyError:
            raise NotationError(f"{quoted(text)} is not a card: write a rank and a suit, like 7H or TS.") from None

    @staticmethod
    def of(rank: int, suit: Suit) -> Card:
        if not ACE <= rank <= KING:
            raise ValueError(f"A rank is 1 to 13, not {rank}.")
        return DECK[SUITS.index(suit) * KING + rank - 1]

    @property
    def label(self) -> str:
        """The card as people read it: `10♥`."""
        return rank_label(self.rank) + self.suit.symbol

    def fits_on(self, other: Card) -> bool:
        """Whether a column that ends in `other` takes this card."""
        return self.rank + 1 == other.rank and self.is_red != other.is_red

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema(max_length=8))


def _print_card(rank: int, suit: Suit) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + suit)
    face = {"rank": rank, "suit": suit, "is_red": suit.is_red, "number": SUITS.index(suit) * KING + rank - 1}
    for name, value in face.items():
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_print_card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
"""Every card: clubs, diamonds, hearts and spades, each from ace to king."""

_BY_NAME = {str(card): card for card in DECK}

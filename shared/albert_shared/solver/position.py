"""A board in the form that is quickest to search, and the steps that lead on from it.

A card is its number in the deck, and a pile is `bytes`. A *stuck* card is one that lies in the reserve or on a card
that it does not fit. Moving one is the only thing in the game that cannot be taken back.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise

from albert_shared.board import Board
from albert_shared.cards import DECK, KING
from albert_shared.moves import COLUMNS
from albert_shared.shortcuts import safe_ranks

RANK = tuple(card.rank for card in DECK)
SUIT = tuple(card.number // KING for card in DECK)
KIND = tuple(2 * card.rank + (card.rank + card.is_red) % 2 for card in DECK)
"""Rank and colour in one number, which falls by two along a run. The two cards of a kind are *twins*."""
TAKES = tuple(kind - 2 for kind in KIND)
"""The kind that can be built on each card."""
BIT = tuple(1 << card.number for card in DECK)
ALONE = tuple(bytes([card.number]) for card in DECK)

RESERVE, HOME = COLUMNS, COLUMNS + 1
"""The piles that are not columns 0 to 8."""

DIRECT, PREPARING, IDLE, WORRYING = range(4)
"""Why a step is made: for its own sake, to clear the way for a direct one, for no visible reason, or to worry back."""

Step = tuple[int, int, int, int, int]
"""A card, its pile, the pile it goes to, the length of the run that it heads, and the purpose."""
Heights = tuple[int, ...]

# A key has six bits a card, which say what it lies on. So the order of the columns does not count, and carrying
# a run changes one field. A card at home has 0, and one on a card has that card's number and 1.
_ON_TABLE, _IN_RESERVE = len(DECK) + 1, len(DECK) + 2
_WITHOUT = tuple(~(63 << 6 * card.number) for card in DECK)


@cache
def foundation_cards(home: Heights) -> tuple[bytes, bytes, bytes]:
    """The cards that can go home next, those of them that are safe there, and those worth worrying back."""
    suits = [
        (suit * KING, height, safe) for suit, (height, safe) in enumerate(zip(home, safe_ranks(home), strict=True))
    ]
    return (
        bytes(ace + height for ace, height, _ in suits if height < KING),
        bytes(ace + height for ace, height, safe in suits if height < min(safe, KING)),
        bytes(ace + height - 1 for ace, height, safe in suits if height > safe),
    )


def raised(home: Heights, card: int, by: int) -> Heights:
    heights = list(home)
    heights[SUIT[card]] += by
    return tuple(heights)


class Position:
    """A position with every safe card home. `key` is 0 once the game is won, and `stuck` has a bit for each card."""

    __slots__ = ("columns", "home", "key", "reserve", "stuck")

    def __init__(self, columns: list[bytes], reserve: bytes, home: Heights, key: int, stuck: int) -> None:
        while safe := foundation_cards(home)[1]:
            tops = [column[-1] if column else None for column in columns]
            for card in safe:
                if card in tops:
                    pile = tops.index(card)
                    columns[pile] = columns[pile][:-1]
                    break
                if card in reserve:
                    reserve = reserve.replace(ALONE[card], b"")
                    break
            else:
                break
            home, key, stuck = raised(home, card, 1), key & _WITHOUT[card], stuck & ~BIT[card]
        self.columns, self.reserve, self.home, self.key, self.stuck = columns, reserve, home, key, stuck

    @staticmethod
    def of(board: Board) -> Position:
        columns = [bytes(card.number for card in column) for column in board.columns]
        reserve = bytes(card.number for card in board.reserve if card)
        pairs = [pair for column in columns for pair in pairwise(column)]
        lies_on = dict.fromkeys(reserve, _IN_RESERVE) | {column[0]: _ON_TABLE for column in columns if column}
        lies_on |= {over: under + 1 for under, over in pairs}
        stuck = [*reserve, *(over for under, over in pairs if TAKES[under] != KIND[over])]
        key = sum(support << 6 * card for card, support in lies_on.items())
        return Position(columns, reserve, board.foundations, key, sum(BIT[card] for card in stuck))

    def key_after(self, card: int, target: int) -> int:
        """The key after a step, before any safe card follows it home."""
        if target == HOME:
            return self.key & _WITHOUT[card]
        column = self.columns[target]
        return self.key & _WITHOUT[card] | (column[-1] + 1 if column else _ON_TABLE) << 6 * card

    def after(self, step: Step) -> Position:
        card, source, target, length, _ = step
        columns, reserve, home, run = self.columns[:], self.reserve, self.home, ALONE[card]
        if source == RESERVE:
            reserve = reserve.replace(run, b"")
        elif source == HOME:
            home = raised(home, card, -1)
        else:
            columns[source], run = columns[source][:-length], columns[source][-length:]
        if target == HOME:
            home = raised(home, card, 1)
        else:
            columns[target] += run
        return Position(columns, reserve, home, self.key_after(card, target), self.stuck & ~BIT[card])

    def steps(self) -> list[Step]:
        """Every single move that matters, and the runs that the empty columns can carry.

        Left out: all empty columns but one, a lone card changing columns, and worrying back a safe card.
        """
        columns, stuck = self.columns, self.stuck
        takers: dict[int, tuple[int, ...]] = {}
        longest, empty = 1, None
        for pile, column in enumerate(columns):
            if column:
                kind = TAKES[column[-1]]
                takers[kind] = (*takers[kind], pile) if kind in takers else (pile,)
            else:
                longest, empty = 2 * longest, pile
        wanted, _, worriable = foundation_cards(self.home)
        steps: list[Step] = []

        for pile, column in enumerate(columns):
            if not column:
                continue
            size = len(column)
            head = size - 1
            if column[head] in wanted:
                steps.append((column[head], pile, HOME, 1, DIRECT))
            while head and not stuck & BIT[column[head]]:
                head -= 1
            for at in range(size - 1, max(head, size - longest) - 1, -1):
                card, length = column[at], size - at
                purpose = DIRECT if at == head else PREPARING if column[at - 1] in wanted else IDLE
                if at and 2 * length <= longest and (length == 1 or purpose != IDLE) and empty is not None:
                    steps.append((card, pile, empty, length, purpose))
                if KIND[card] in takers:
                    if purpose == IDLE and (KIND[column[head]] in takers or (head and empty is not None)):
                        purpose = PREPARING  # a shorter run is easier to carry
                    steps += [(card, pile, target, length, purpose) for target in takers[KIND[card]]]

        for source, cards, onto_card, into_empty in (
            (RESERVE, self.reserve, DIRECT, DIRECT),
            (HOME, worriable, WORRYING, IDLE),
        ):
            for card in cards:
                if card in wanted:
                    steps.append((card, source, HOME, 1, DIRECT))
                if KIND[card] in takers:
                    steps += [(card, source, target, 1, onto_card) for target in takers[KIND[card]]]
                if empty is not None:
                    steps.append((card, source, empty, 1, into_empty))
        return steps

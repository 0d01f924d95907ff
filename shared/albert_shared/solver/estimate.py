"""How far from a win a position looks. Lower is better; the weights were fitted to search the fewest positions."""

from __future__ import annotations

from albert_shared.cards import KING
from albert_shared.solver.position import KIND, RANK, SUIT, TAKES, Position, foundation_cards

_COLUMN_IN_USE = 400
_LOW_BASE = 9  # for each rank that a column's first card is below a king
_CARD_IN_COLUMN = 18
_STUCK = 100
_STUCK_OVER_LOWER = 20
_STUCK_OVER_OWN_SUIT = 80
_BUILT_ON_STUCK = 40
_COVERS_WANTED = 25

RESERVE_COST = tuple(-150 - 5 * (rank - 7) for rank in RANK)
"""A card in the reserve is an asset: it is in nobody's way, and ready when it is needed."""


class ColumnCosts(dict[bytes, int]):
    """The cost of any column, worked out when it is first asked for."""

    def __missing__(self, column: bytes) -> int:
        self[column] = cost = self[column[:-1]] + _cost_of_last(column) if column else 0
        return cost

    def of(self, position: Position) -> int:
        """The cost of a whole position."""
        wanted = foundation_cards(position.home)[0]
        cost = sum(map(RESERVE_COST.__getitem__, position.reserve))
        for column in position.columns:
            cost += self[column]
            for card in wanted:
                if card in column:
                    cost += _COVERS_WANTED * (len(column) - 1 - column.index(card))
        return cost


def _cost_of_last(column: bytes) -> int:
    card, below = column[-1], column[:-1]
    if not below:
        return _CARD_IN_COLUMN + _COLUMN_IN_USE + _LOW_BASE * (KING - RANK[card])
    if TAKES[below[-1]] == KIND[card]:
        is_one_run = all(TAKES[under] == KIND[over] for under, over in zip(below, column[1:], strict=True))
        return _CARD_IN_COLUMN + (0 if is_one_run else _BUILT_ON_STUCK)
    lower = [each for each in below if RANK[each] < RANK[card]]
    own_suit = any(SUIT[each] == SUIT[card] for each in lower)
    return _CARD_IN_COLUMN + _STUCK + _STUCK_OVER_LOWER * bool(lower) + _STUCK_OVER_OWN_SUIT * own_suit

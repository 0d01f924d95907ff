"""Complete search of an easier game. A position that cannot be won even there cannot be won at all.

In the easier game, twins may swap places and the runs on them may swap too, at any time and for nothing. Every real
move is still a move there. But it no longer matters which card lies on which, only how many of each kind do, so many
real positions become one.

A position is then a *tally*: one integer that holds the stuck cards, the foundations and a few counters. Lifting a
card or putting it down adds a constant to it. Cards under a stuck card are *buried*, and count only once it leaves.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush

from albert_shared.cards import DECK, SUITS
from albert_shared.solver.position import (
    BIT,
    FLAG,
    KIND,
    RANK,
    RANK_UP,
    SUIT,
    TAKES,
    Heights,
    Position,
    foundation_cards,
    worth_fetching,
)

# From the low end: three rows of two-bit counters, one counter for each kind; then the rest.
_ROW = 2 * len(FLAG)
_PLACE = FLAG  # uncovered cards that would take this kind
_BUILT = tuple(one << _ROW for one in _PLACE)  # cards of this kind that lie on a card that takes them
_BASE = tuple(one << 2 * _ROW for one in _PLACE)  # cards of this kind that start a column
_EMPTY_AT = 3 * _ROW
_HOME_AT = _EMPTY_AT + 4
_STUCK_AT = _HOME_AT + 4 * len(SUITS)
_PRIORITY_AT = _STUCK_AT + len(DECK)  # only in the queue

_EMPTY = 1 << _EMPTY_AT
_HOME = tuple(1 << _HOME_AT + 4 * suit for suit in SUIT)
_PLACES = sum(_PLACE)
_COUNTERS = _PLACES + sum(_BUILT) + sum(_BASE)
_TALLY = (1 << _PRIORITY_AT) - 1

_ONTO_CARD = tuple(_BUILT[kind] - _PLACE[kind] + _PLACE[kind - 2] for kind in range(len(_PLACE)))
_INTO_EMPTY = tuple(_BASE[kind] - _EMPTY + _PLACE[kind - 2] for kind in range(len(_PLACE)))
_PARK = {_PLACE[kind]: _INTO_EMPTY[kind] - _ONTO_CARD[kind] for kind in range(len(_PLACE))}

# What makes a tally promising. The order changes how soon a win is found, but never a proof.
_IN_RESERVE, _STUCK, _STUCK_OVER_LOWER, _EMPTY_COLUMN, _SAME_STUCK = 6, 15, 30, 70, 1


@dataclass(slots=True)
class _Stage:
    """What all tallies with the same stuck cards have in common."""

    free: list[int] = field(default_factory=list)
    """The stuck cards in the columns that are not buried."""
    reserve: list[int] = field(default_factory=list)
    reserve_kinds: int = 0
    buried: int = 0
    priority: int = 0


class Relaxation:
    """The search from one position, advanced a few nodes at a time."""

    def __init__(self, start: Position) -> None:
        self.nodes = 0
        self.is_won = False
        """The easier game can be won, which proves nothing."""
        self._lift = {card: -(BIT[card] << _STUCK_AT) for card in start.reserve}
        self._buries = dict.fromkeys(start.reserve, 0)
        self._costs = {0: 0} | {BIT[card]: _IN_RESERVE for card in start.reserve}
        tally = (start.stuck << _STUCK_AT) + sum(height << _HOME_AT + 4 * at for at, height in enumerate(start.home))
        for column in start.columns:
            counts = _EMPTY  # what the column adds to the tally, as it is dealt card by card
            for at, card in enumerate(column):
                if start.stuck & BIT[card]:
                    below, counts = counts, _PLACE[TAKES[card]]
                    self._lift[card] = below - counts - (BIT[card] << _STUCK_AT)
                    self._buries[card] = sum(BIT[each] for each in column[:at])
                    is_over_lower = any(RANK[each] < RANK[card] for each in column[:at])
                    self._costs[BIT[card]] = _STUCK_OVER_LOWER if is_over_lower else _STUCK
                else:
                    counts += (_ONTO_CARD if at else _INTO_EMPTY)[KIND[card]]
            tally += counts
        self._buries = dict(reversed(self._buries.items()))  # each column's last card first
        self._stages: dict[int, _Stage] = {}
        self._seen = {tally}
        self._queue = [tally]

    @property
    def is_lost(self) -> bool:
        return not self._queue and not self.is_won

    @property
    def size(self) -> int:
        """How many positions are held in memory."""
        return len(self._seen)

    def advance(self, nodes: int) -> None:
        """Search on. Promising tallies go first, so that a win ends a hopeless proof early."""
        queue, seen, stages, costs = self._queue, self._seen, self._stages, self._costs
        stop = self.nodes + nodes
        while queue and self.nodes < stop:
            tally = heappop(queue) & _TALLY
            self.nodes += 1
            if not (stuck := tally >> _STUCK_AT):
                self.is_won = True
                return
            stage = stages.get(stuck) or self._stage(stuck)
            stage.priority += _SAME_STUCK
            for change in self._changes(tally, stuck, stage):
                if (after := tally + change) not in seen:
                    seen.add(after)
                    priority = stage.priority - costs[stuck ^ after >> _STUCK_AT]
                    priority -= _EMPTY_COLUMN * (after >> _EMPTY_AT & 15)
                    heappush(queue, (priority << _PRIORITY_AT) + after)

    def _stage(self, stuck: int) -> _Stage:
        stage = self._stages[stuck] = _Stage()
        for card, buries in self._buries.items():
            if stuck & BIT[card]:
                stage.priority += self._costs[BIT[card]]
                if not buries:
                    stage.reserve.append(card)
                    stage.reserve_kinds |= FLAG[KIND[card]]
                elif not stage.buried & BIT[card]:
                    stage.free.append(card)
                    stage.buried |= buries
        return stage

    def _changes(self, tally: int, stuck: int, stage: _Stage) -> list[int]:
        """What each legal move adds to the tally."""
        some = (tally | tally >> 1) & _COUNTERS  # the counters that are not zero
        uncovered = some << RANK_UP  # a place for one kind is an uncovered card of the kind above
        empty = tally >> _EMPTY_AT & 15
        home = _heights(tally >> _HOME_AT & 0xFFFF)
        wanted, safe, worriable = foundation_cards(home)
        lift, buries = self._lift, self._buries
        changes: list[int] = []

        for card in wanted:
            kind, lifts = KIND[card], []
            if stage.buried & BIT[card]:
                continue
            if stuck & BIT[card]:
                if uncovered & _PLACE[kind] or not buries[card]:
                    lifts.append(_HOME[card] + lift[card])
            elif uncovered & _PLACE[kind]:
                if some & _BUILT[kind]:
                    lifts.append(_HOME[card] - _ONTO_CARD[kind])
                if some & _BASE[kind]:
                    lifts.append(_HOME[card] - _INTO_EMPTY[kind])
            if lifts and card in safe:
                return lifts
            changes += lifts

        fetch = worth_fetching(uncovered & _PLACES, stage.reserve_kinds, home)
        lifted = [(KIND[card], lift[card]) for card in stage.free if uncovered & FLAG[KIND[card]]]
        lifted += [(KIND[card], lift[card]) for card in stage.reserve if fetch & FLAG[KIND[card]]]
        lifted += [(KIND[card], -_HOME[card]) for card in worriable if fetch & FLAG[KIND[card]]]
        changes += [change + _ONTO_CARD[kind] for kind, change in lifted if some & _PLACE[kind]]
        if empty:
            changes += [change + _INTO_EMPTY[kind] for kind, change in lifted]
            parking = uncovered & some >> _ROW & _PLACES
            while parking:
                changes.append(_PARK[one := parking & -parking])
                parking ^= one
        returning = uncovered & some & some >> 2 * _ROW
        while returning:
            changes.append(-_PARK[one := returning & -returning])
            returning ^= one
        return changes


@cache
def _heights(home: int) -> Heights:
    return tuple(home >> 4 * suit & 15 for suit in range(len(SUITS)))

"""Complete search of an easier game. A position that cannot be won even there cannot be won at all.

In the easier game, runs may swap freely between twins. It then no longer matters which card lies on which, only
how many of each kind have a card to lie on, and thousands of real positions become one. docs/solver.md has the
argument that it can follow every real move.

A card is *buried* under a stuck card, and *loose* when it is in a column, neither stuck nor buried. A loose card that
starts a column is a *base*.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import NamedTuple

from albert_shared.solver.position import BIT, KIND, RANK, TAKES, Heights, Position, foundation_cards, raised

_KINDS = max(KIND) + 1
_UP, _ACROSS, _DOWN = 1, 0, -1  # home; from stuck to loose; worried back


class _Tally(NamedTuple):
    stuck: int
    buried: int
    home: Heights
    places: bytes
    """For each kind, how many uncovered cards would take it."""
    bases: bytes
    """For each kind, how many are bases."""
    empty: int


class Relaxation:
    """The search from one position, advanced a few nodes at a time."""

    def __init__(self, start: Position) -> None:
        self.nodes = 0
        self.is_won = False
        """The easier game can be won, which proves nothing."""
        self._reserve = sum(BIT[card] for card in start.reserve)
        self._under: dict[int, bytes] = {}  # the run that each stuck card lies on
        self._cost = dict.fromkeys(start.reserve, 4)
        places, bases, buried = bytearray(_KINDS), bytearray(_KINDS), 0
        for column in start.columns:
            head = 0
            for at, card in enumerate(column):
                if start.stuck & BIT[card]:
                    self._under[card], head = column[head:at], at
                    self._cost[card] = 20 if min(RANK[each] for each in column[:at]) < RANK[card] else 10
            buried += sum(BIT[card] for card in column[:head])
            if column:
                places[TAKES[column[-1]]] += 1
                bases[KIND[column[0]]] += head == 0
        empty = _settle(places, bases, start.columns.count(b""))
        first = _Tally(start.stuck, buried, start.home, bytes(places), bytes(bases), empty)
        self._seen = {(first.stuck, first.home, first.bases)}
        self._crowds: dict[int, int] = {}
        self._queue = [(0, 0, 0, first)]

    @property
    def is_lost(self) -> bool:
        return not self._queue and not self.is_won

    @property
    def size(self) -> int:
        """How many positions are held in memory."""
        return len(self._seen)

    def advance(self, nodes: int) -> None:
        """Search on. The most promising position goes first, so that a hopeless proof is soon given up."""
        queue, seen, crowds, stop = self._queue, self._seen, self._crowds, self.nodes + nodes
        while queue and self.nodes < stop:
            _, _, freed, tally = heappop(queue)
            self.nodes += 1
            if not tally.stuck:
                self.is_won = True
                return
            for card, way in self._moves(tally):
                after = self._after(tally, card, way)
                if (key := (after.stuck, after.home, after.bases)) not in seen:
                    seen.add(key)
                    gain = freed + (self._cost[card] if tally.stuck & BIT[card] else 0)
                    crowds[after.stuck] = crowd = crowds.get(after.stuck, 0) + 3
                    heappush(queue, (crowd - gain - 20 * after.empty - 2 * sum(after.home), -len(seen), gain, after))

    def _moves(self, tally: _Tally) -> list[tuple[int, int]]:
        """Uncovering a card takes an empty column, and so does moving one that has no place."""
        stuck, buried, home, places, _, empty = tally
        wanted, safe, worriable = foundation_cards(home)
        reserve = stuck & self._reserve
        moves = []
        for card in wanted:
            if not buried & BIT[card]:
                uncovered = places[TAKES[card]] or reserve & BIT[card]
                if uncovered and card in safe:
                    return [(card, _UP)]
                if uncovered or empty:
                    moves.append((card, _UP))
        moves += [(card, _DOWN) for card in worriable if empty or places[KIND[card]]]
        left = stuck & ~buried
        while left:
            card = left.bit_length() - 1
            left ^= BIT[card]
            if (not places[KIND[card]]) + (not places[TAKES[card]] and not reserve & BIT[card]) <= empty:
                moves.append((card, _ACROSS))
        return moves

    def _after(self, tally: _Tally, card: int, way: int) -> _Tally:
        stuck, buried, home, _, _, empty = tally
        places, bases = bytearray(tally.places), bytearray(tally.bases)
        kind, takes, is_stuck = KIND[card], TAKES[card], stuck & BIT[card]

        if way != _DOWN and not is_stuck & self._reserve:  # it leaves a column
            if places[takes]:
                places[takes] -= 1
            else:
                bases[takes] += 1
                empty -= 1
            if is_stuck:
                run = self._under[card]
                places[TAKES[run[-1]]] += 1
                bases[KIND[run[0]]] += not stuck & BIT[run[0]]
                for each in run:
                    buried ^= BIT[each]
            elif bases[kind]:
                bases[kind] -= 1
                empty += 1
            else:
                places[kind] += 1

        if way != _UP:  # it arrives in one, in a place that was there before it left
            places[takes] += 1
            if tally.places[kind]:
                places[kind] -= 1
            else:
                bases[kind] += 1
                empty -= 1

        empty = _settle(places, bases, empty)
        home = raised(home, card, way) if way else home
        return _Tally(stuck ^ is_stuck, buried, home, bytes(places), bytes(bases), empty)


def _settle(places: bytearray, bases: bytearray, empty: int) -> int:
    """Put bases on cards that take them, and return the empty columns. One empty column carries a run of any length."""
    while True:
        # A count is 0, 1 or 2, so with its double it shares a bit with any other count but 0.
        counts = int.from_bytes(places, "little")
        fitting = (counts * 3 | counts >> 1) & int.from_bytes(bases, "little")
        while fitting:
            kind = (fitting.bit_length() - 1) // 8
            if empty or places[(kind - 2) ^ 1]:
                places[kind] -= 1
                bases[kind] -= 1
                empty += 1
                break
            fitting &= (1 << 8 * kind) - 1
        else:
            return empty

"""Best-first search of the real game. It finds wins, and proves a loss by running out of positions."""

from __future__ import annotations

from heapq import heappop, heappush

from albert_shared.solver.estimate import RESERVE_COST, ColumnCosts
from albert_shared.solver.position import ALONE, BIT, DIRECT, HOME, IDLE, RESERVE, Position, Step

_PURPOSE_COST = (0, 0, 560, 45)
_STEP_COST = 7
_DIRECT_STEP_BONUS = 32

# Most moves can be taken back, so a promising dead end has thousands of rearrangements. Each one queued makes
# the next dearer, which turns the search to other ways of freeing the stuck cards.
_SAME_STUCK = 6
_SAME_STUCK_AND_HOME = 13
_SAME_STUCK_IN_COLUMNS = 9


class Search:
    """The search from one position, advanced a few nodes at a time."""

    def __init__(self, start: Position) -> None:
        self.nodes = 0
        self.line: list[Step] | None = None if start.key else []
        """The steps that win, once they are found."""
        self._costs = ColumnCosts()
        self._seen = {start.key}
        self._trail: list[tuple[Position, int, Step | None, int]] = []  # position, parent, step from there, depth
        self._queue: list[tuple[int, int, int, Step]] = []  # priority, age, parent in the trail, step
        self._in_columns = ~sum(BIT[card] for card in start.reserve)
        self._crowds: tuple[dict[int, int], dict[int, int], dict[int, int]] = ({}, {}, {})
        self._expand(start, 0, None, 0)

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or every position that can be reached has been tried."""
        return self.line is not None or not self._queue

    @property
    def size(self) -> int:
        """How many positions are held in memory."""
        return len(self._seen)

    def advance(self, nodes: int) -> None:
        queue, trail, seen, stop = self._queue, self._trail, self._seen, self.nodes + nodes
        while queue and self.nodes < stop:
            _, _, parent, step = heappop(queue)
            before, _, _, depth = trail[parent]
            position = before.after(step)
            if not position.key:
                self.line = [*self._steps_to(parent), step]
                return
            if position.key != before.key_after(step[0], step[2]):  # safe cards went home
                if position.key in seen:
                    continue
                seen.add(position.key)
            self.nodes += 1
            self._expand(position, parent, step, depth + 1)

    def _expand(self, position: Position, parent: int, last: Step | None, depth: int) -> None:
        """Queue the steps that lead somewhere new. Most are never taken, so their positions are not built yet."""
        queue, seen, costs, columns = self._queue, self._seen, self._costs, position.columns
        by_stuck, by_home, by_columns = self._crowds
        number = len(self._trail)
        self._trail.append((position, parent, last, depth))
        steps = position.steps()
        direct = sum([1 for step in steps if step[4] == DIRECT and (step[2] == HOME or columns[step[2]])])
        here = costs.of(position) + _STEP_COST * depth - _DIRECT_STEP_BONUS * direct
        home = int.from_bytes(position.home) << len(BIT)
        for step in steps:
            card, source, target, length, purpose = step
            key = position.key_after(card, target)
            if key in seen:
                continue
            seen.add(key)

            cost, run = here + _PURPOSE_COST[purpose], ALONE[card]
            if source < RESERVE:
                column = columns[source]
                run = column[-length:]
                cost += costs[column[:-length]] - costs[column]
            elif source == RESERVE:
                cost -= RESERVE_COST[card]
            if target != HOME:
                column = columns[target]
                cost += costs[column + run] - costs[column]

            stuck = position.stuck & ~BIT[card]
            with_home, in_columns = stuck | home, stuck & self._in_columns
            first, second, third = by_stuck.get(stuck, 0), by_home.get(with_home, 0), by_columns.get(in_columns, 0)
            if purpose != IDLE:
                by_stuck[stuck] = first + _SAME_STUCK
                by_home[with_home] = second + _SAME_STUCK_AND_HOME
                by_columns[in_columns] = third + _SAME_STUCK_IN_COLUMNS
            heappush(queue, (cost + first + second + third, -len(seen), number, step))

    def _steps_to(self, number: int) -> list[Step]:
        steps = []
        while step := self._trail[number][2]:
            steps.append(step)
            number = self._trail[number][1]
        return steps[::-1]

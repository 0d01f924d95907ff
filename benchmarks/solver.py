"""How many deals the solver decides on one core, how short its wins are, and what share of deals can be won.

Each deal gets a budget of nodes and is timed in CPU seconds, so a busy machine changes little.
Every win is replayed by the rules. The exit status is 1 if the published share lies outside the bounds.
"""

from __future__ import annotations

import argparse
import math
import statistics
import sys
import time
from collections import Counter

from albert_shared import GameFile, deal
from albert_shared.solver import solve

PUBLISHED_SHARE = 0.68542
"""Blake and Gent, JAIR 85, 2026."""


def wilson(hits: int, count: int, z: float = 1.96) -> tuple[float, float]:
    """A 95% confidence interval for a share."""
    middle = (hits + z * z / 2) / (count + z * z)
    reach = z * math.sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    return middle - reach, middle + reach


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=10**12, help="the first deal number")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=100_000, help="the budget for each deal")
    options = parser.parse_args()

    verdicts: Counter[str] = Counter()
    lengths, times, decided_in, nodes = [], [], [], 0
    for number in range(options.first, options.first + options.deals):
        board, started = deal(number), time.process_time()
        solution = solve(board, nodes=options.nodes)
        times.append(time.process_time() - started)
        nodes += solution.nodes
        verdicts[solution.verdict] += 1
        if solution.verdict != "unknown":
            decided_in.append(times[-1])
        if solution.verdict == "winnable":
            lengths.append(len(solution.moves))
            if GameFile(str(number), solution.moves).board.status != "won":
                sys.exit(f"The solution of deal {number} does not win.")

    count, won, unknown = options.deals, verdicts["winnable"], verdicts["unknown"]
    low, high = wilson(won, count)[0], wilson(won + unknown, count)[1]
    print(f"Deals {options.first} to {options.first + count - 1}, {options.nodes:,} nodes each")
    print(f"Decided         {1 - unknown / count:.2%}: {won} winnable, {verdicts['unwinnable']} not, {unknown} unknown")
    for limit in (0.1, 0.25, 0.5, 1):
        print(f"  within {limit:<4} s {sum(seconds <= limit for seconds in decided_in) / count:.2%}")
    print(
        f"Time            median {1000 * statistics.median(times):.0f} ms, mean {1000 * statistics.mean(times):.0f} ms"
    )
    print(f"Speed           {nodes / sum(times):,.0f} nodes a second")
    if lengths:
        print(f"Solution        median {statistics.median(lengths):.0f} single moves, longest {max(lengths)}")
    print(f"Winnable share  {won / count:.2%} to {(won + unknown) / count:.2%} of these deals")
    print(f"                {low:.2%} to {high:.2%} of all deals, at 95% confidence; published {PUBLISHED_SHARE:.2%}")
    sys.exit(int(not low <= PUBLISHED_SHARE <= high))


if __name__ == "__main__":
    main()

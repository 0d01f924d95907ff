"""How many deals the solver decides on one core, how short its wins are, and what share of deals can be won.

Each deal gets a budget of nodes and is timed in CPU seconds, so a busy machine changes little.
The exit status is 1 if a win does not replay by the rules, if a second search wins a deal that was called
unwinnable, or if the winnable share is too far from the published one to be chance.
"""

from __future__ import annotations

import argparse
import math
import statistics
import sys
import time
from collections import Counter

from albert_shared import Board, GameFile, deal
from albert_shared.solver import solve
from albert_shared.solver.estimate import THRIFTY
from albert_shared.solver.position import Position
from albert_shared.solver.search import Search

PUBLISHED_SHARE = 0.68542
"""Blake and Gent, JAIR 85, 2026."""
CONFIDENCE = 0.999
"""A faultless solver fails the check of the share on one sample in a thousand. At 95% it would on one in twenty."""
SECOND_OPINION_NODES = 1000


def share_bounds(won: int, unknown: int, count: int) -> tuple[float, float]:
    """Wilson's bounds on the share of all deals, with the unknown ones as lost for the lower and won for the upper."""
    z = statistics.NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

    def bound(hits: int, side: int) -> float:
        reach = z * math.sqrt(hits * (count - hits) / count + z * z / 4)
        return (hits + z * z / 2 + side * reach) / (count + z * z)

    return bound(won, -1), bound(won + unknown, 1)


def is_won_at_a_second_try(board: Board) -> bool:
    """The share shows a fault only if it touches several deals in a hundred. This can show one wrong verdict.

    The search is without the easier game, on which most proofs of a loss rest.
    """
    search = Search(Position.of(board), THRIFTY)
    search.advance(SECOND_OPINION_NODES)
    return search.line is not None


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
        if solution.verdict == "unwinnable" and is_won_at_a_second_try(board):
            sys.exit(f"Deal {number} was called unwinnable, but a second search wins it.")

    count, won, unknown = options.deals, verdicts["winnable"], verdicts["unknown"]
    low, high = share_bounds(won, unknown, count)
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
    print(f"                {low:.2%} to {high:.2%} of all deals, at {CONFIDENCE:.1%} confidence")
    print(f"                {PUBLISHED_SHARE:.2%} is the published share")
    if not low <= PUBLISHED_SHARE <= high:
        sys.exit("The published share lies outside those bounds.")


if __name__ == "__main__":
    main()

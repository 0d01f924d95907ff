"""Fit the weights of one of the solver's searches with CMA-ES, and compare them with today's on other deals.

Only nodes and moves are counted, so the same options give the same weights however busy the machine is. Every
generation meets new deals. With --state, a run that was stopped carries on where it was.
"""

from __future__ import annotations

import argparse
import gc
import json
import math
import statistics
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count, islice
from pathlib import Path

from albert_shared import Board, deal
from albert_shared.solver import solve
from albert_shared.solver.estimate import BRISK, THRIFTY, Weights
from albert_shared.solver.lines import shortened
from albert_shared.solver.position import Position
from albert_shared.solver.search import Search

with warnings.catch_warnings(action="ignore"):  # that it cannot plot
    import cma

FIRST_TRAINING_DEAL, FIRST_CHECKING_DEAL = 10**9, 10**15
DEALS_APART = 10**5
"""Each generation draws its deals from a range of its own."""
PROOF_NODES = 15_000
POPULATION = 10


@dataclass(frozen=True)
class Job:
    """What a search is for."""

    today: Weights
    most_nodes: int
    too_easy: int
    """It never meets a deal that the brisk search wins within so many nodes."""
    length_counts: float
    """How much a short win matters, beside a quick one."""

    def deals(self, first: int) -> Iterator[Board]:
        """Winnable deals only: a loss takes the same nodes in any order."""
        for board in map(deal, count(first)):
            if searched(board, BRISK, self.too_easy).line is None and solve(board, nodes=PROOF_NODES).moves:
                yield board

    def cost(self, weights: Weights, board: Board) -> float:
        """The logarithm of the nodes and moves that a win takes. A miss counts as thrice the budget and 200 moves."""
        search = searched(board, weights, self.most_nodes)
        if search.line is None:
            return math.log(3 * self.most_nodes) + self.length_counts * math.log(200)
        moves = len(shortened(board, search.line)) if self.length_counts else 1
        # Below a tenth of the budget, fewer nodes save nothing that anybody would notice.
        return math.log(search.nodes + self.most_nodes / 10) + self.length_counts * math.log(moves)


JOBS = {
    "brisk": Job(BRISK, most_nodes=1000, too_easy=0, length_counts=3),
    "thrifty": Job(THRIFTY, most_nodes=4000, too_easy=1000, length_counts=0),
}


def searched(board: Board, weights: Weights, nodes: int) -> Search:
    search = Search(Position.of(board), weights)
    search.advance(nodes)
    return search


def scaled(start: Weights, logarithms: Sequence[float]) -> Weights:
    """The strategy works on logarithms, so that a step means as much for a small weight as for a large one."""
    pairs = zip(asdict(start).items(), logarithms, strict=True)
    return Weights(**{name: round(weight * math.exp(logarithm)) for (name, weight), logarithm in pairs})


def fit(job: Job, options: argparse.Namespace) -> Weights | None:
    """The weights after the last generation, or `None` if time is up before it."""
    blank = Weights(**{name: 100 if weight > 0 else -100 for name, weight in asdict(job.today).items()})
    start, step = (blank, 1.0) if options.scratch else (job.today, 0.3)
    run = {"search": options.search, "start": asdict(start), "deals": options.deals, "seed": options.seed}
    saved = json.loads(options.state.read_text()) if options.state and options.state.exists() else {"run": run}
    if saved.get("run") != run:
        sys.exit(f"{options.state} is from a run with other options or weights. Give those, or another file.")
    history: list[list[float]] = saved.setdefault("costs", [])
    settings = {"seed": options.seed, "popsize": POPULATION, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy([0] * len(asdict(start)), step, settings)
    deadline = time.monotonic() + 60 * options.minutes
    for generation in range(options.generations):
        # The seed brings the same candidates again, so their costs are all that a resumed run needs.
        candidates = strategy.ask()
        if generation == len(history):
            if time.monotonic() >= deadline:
                return None
            boards = list(islice(job.deals(FIRST_TRAINING_DEAL + generation * DEALS_APART), options.deals))
            tried = [scaled(start, candidate) for candidate in candidates]
            history.append([statistics.fmean(job.cost(weights, board) for board in boards) for weights in tried])
            print(f"Generation {generation + 1}: mean cost {statistics.fmean(history[-1]):.3f}", flush=True)
            if options.state:
                draft = options.state.with_name(f"{options.state.name}.new")
                draft.write_text(json.dumps(saved))
                draft.replace(options.state)
        strategy.tell(candidates, history[generation])
    return scaled(start, strategy.result.xfavorite)


def compare(job: Job, weights: Weights, deals: int) -> None:
    boards = islice(job.deals(FIRST_CHECKING_DEAL), deals)
    gains = [job.cost(job.today, board) - job.cost(weights, board) for board in boards]
    gain, doubt = statistics.fmean(gains), 1.96 * statistics.stdev(gains) / math.sqrt(deals)
    print(f"On {deals} other deals, today's cost less theirs is {gain:+.3f} ± {doubt:.3f}, at 95% confidence.")
    print("The gain holds: put them in solver/estimate.py." if gain > doubt else "No gain is shown: keep today's.")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("search", nargs="?", choices=JOBS, default="thrifty")
    parser.add_argument("--scratch", action="store_true", help="start from equal weights, not from today's")
    parser.add_argument("--generations", type=positive, default=20)
    parser.add_argument("--deals", type=positive, default=16, help="for each generation")
    parser.add_argument("--check", type=int, default=150, help="how many other deals to compare on; 0 for none")
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--state", type=Path, help="a file that keeps the progress")
    parser.add_argument("--minutes", type=float, default=math.inf, help="begin no generation after this long")
    options = parser.parse_args()
    if options.minutes < math.inf and not options.state:
        parser.error("--minutes needs --state, or the progress would be lost")

    gc.disable()  # as the solver does
    job = JOBS[options.search]
    try:
        weights = fit(job, options)
    except (OSError, json.JSONDecodeError) as error:
        sys.exit(f"Cannot use {options.state}: {error}. Give another file as --state.")
    if weights is None:
        print("Time is up. The same command carries on.")
        return
    print(f"{options.search.upper()} = {weights}", flush=True)
    if options.check > 1:
        compare(job, weights, options.check)


if __name__ == "__main__":
    main()

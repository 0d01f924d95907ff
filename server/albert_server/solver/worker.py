"""The solver, run in a worker process so that it never blocks the event loop."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import combinations
from typing import TypeVar

from albert_server.live.dealer import draw_number
from albert_server.play.terms import Deal
from albert_shared import deal
from albert_shared.grading import PROOF_NODES, easy_solution, gentle_solution, grade
from albert_shared.levels import Category
from albert_shared.solver import Solution, solve
from albert_shared.solver.worker import follow_parent, worker_context
from albert_shared.sprints import find_sprint

log = logging.getLogger(__name__)

Given = TypeVar("Given")
Found = TypeVar("Found")

_VERDICT_SECONDS = 1.5
"""Also about the longest that the worker can hold up a shutdown."""
_LONGEST_PAUSE = 300
DRAWN_FOR_GENTLE = 20
"""Only the least buried of this many deals is tried, since that is far quicker to measure than a try is to play."""


def prove(number: str) -> Deal | None:
    """The deal with its grade and solution, if it is quickly shown to be winnable."""
    board = deal(number)
    solution = solve(board, nodes=PROOF_NODES)
    return Deal(number, grade(board, solution.moves), solution.moves) if solution.verdict == "winnable" else None


def prove_easy(number: str) -> Deal | None:
    solution = easy_solution(deal(number))
    return Deal(number, "easy", solution) if solution else None


def prove_gentle(number: str) -> Deal | None:
    solution = gentle_solution(deal(number))
    return Deal(number, "gentle", solution) if solution else None


def prove_sprint(number: str) -> Deal | None:
    board = deal(number)
    solution = solve(board, nodes=PROOF_NODES)
    sprint = find_sprint(board, solution.moves) if solution.verdict == "winnable" else None
    return Deal(number, "sprint", sprint.opening + sprint.solution, len(sprint.opening)) if sprint else None


_QUICKEST_WAY = {"gentle": prove_gentle, "easy": prove_easy, "sprint": prove_sprint}
"""Easy deals are three times quicker to find when nothing else is looked for."""


def least_buried(numbers: Iterable[str]) -> str:
    """The deal whose cards lie least over lower ones, counted in ranks. It is the likeliest to be gentle."""

    def burial(number: str) -> int:
        pairs = (pair for column in deal(number).columns for pair in combinations(column, 2))
        return sum(max(0, over.rank - under.rank) for under, over in pairs)

    return min(numbers, key=burial)


def try_a_deal(wanted: Category) -> Deal | None:
    number = least_buried(draw_number() for _ in range(DRAWN_FOR_GENTLE)) if wanted == "gentle" else draw_number()
    return _QUICKEST_WAY.get(wanted, prove)(number)


def judge(number: str) -> Solution:
    return solve(deal(number), seconds=_VERDICT_SECONDS)


class SolverWorker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def try_a_deal(self, wanted: Category) -> Deal | None:
        return await self._run(try_a_deal, wanted)

    async def judge(self, number: str) -> Solution:
        return await self._run(judge, number)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    async def _run(self, work: Callable[[Given], Found], given: Given) -> Found:
        pause = 1
        while True:
            self._pool = pool = self._pool or ProcessPoolExecutor(1, worker_context(), _prepare_worker)
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, work, given)
            except (BrokenExecutor, OSError):
                if self._pool is pool:
                    self.close()
                await asyncio.sleep(pause)
                log.warning("The solver's process ended. Starting another.")
                pause = min(2 * pause, _LONGEST_PAUSE)  # one that cannot start must not fill the log or take a core


def _prepare_worker() -> None:
    follow_parent()
    if sys.platform != "win32":
        os.nice(5)  # races come first

"""The solver, run in a worker process so that it never blocks the event loop."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from albert_server.play.terms import Deal
from albert_server.solver import deal_jobs
from albert_shared.levels import Category
from albert_shared.solver import Solution
from albert_shared.solver.worker import follow_parent, worker_context

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_PAUSE = 300


class SolverWorker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def try_a_deal(self, wanted: Category) -> Deal | None:
        return await self._run(partial(deal_jobs.try_a_deal, wanted))

    async def judge(self, number: str) -> Solution:
        return await self._run(partial(deal_jobs.judge, number))

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    async def _run(self, job: Callable[[], T]) -> T:
        pause = 1
        while True:
            self._pool = pool = self._pool or ProcessPoolExecutor(1, worker_context(), _prepare_worker)
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, job)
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

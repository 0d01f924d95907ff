"""Hands out deals, and keeps the pool full."""

from __future__ import annotations

import asyncio
import secrets
from collections import Counter, deque
from datetime import date
from typing import Protocol

from albert_server.live.store import Deals
from albert_server.play.terms import Deal
from albert_shared.deals import LAST_DEAL
from albert_shared.levels import GRADES, Category, Difficulty
from albert_shared.solver import Solution

DAILY_DIFFICULTY: Difficulty = "medium"
_POOLED: tuple[Category, ...] = ("gentle", *GRADES, "sprint")
_VERDICTS_KEPT = 256
_MOST_WAITING_FOR_VERDICTS = 8


def draw_number() -> str:
    return str(1 + secrets.randbelow(LAST_DEAL))


class Prover(Protocol):
    """Runs the solver without holding up the event loop. `albert_server.solver` has one."""

    async def try_a_deal(self, wanted: Category) -> Deal | None:
        """A random deal with its solution, if it is quickly shown to be winnable. It may be of another category."""

    async def judge(self, number: str) -> Solution: ...

    def close(self) -> None: ...


class Dealer:
    def __init__(self, stored: Deals, prover: Prover, pool_size: int) -> None:
        self.pool: dict[Category, deque[Deal]] = {category: deque() for category in _POOLED}
        self._waiting: Counter[Category] = Counter()
        self._stored, self._prover, self._pool_size = stored, prover, pool_size
        self._changed = asyncio.Event()
        self._verdicts: dict[str, asyncio.Task[Solution]] = {}

    async def load(self) -> None:
        for deal in await self._stored.pool():
            self._stock_for(deal).append(deal)

    async def keep_stocked(self) -> None:
        while True:
            while all(len(stock) >= self._pool_size for stock in self.pool.values()):
                await self._changed.wait()
            scarcest = min(self.pool, key=lambda category: (len(self.pool[category]), -self._waiting[category]))
            deal = await self._prover.try_a_deal(scarcest)
            if deal and len(self._stock_for(deal)) < self._pool_size:
                self._stock_for(deal).append(deal)
                self._stored.stock(deal)
                self._wake()

    def close(self) -> None:
        for verdict in self._verdicts.values():
            verdict.cancel()
        self._prover.close()

    def is_dry(self, category: Category) -> bool:
        return category != "any" and not self.pool[category]

    async def deal(self, category: Category, number: str | None = None, *, with_solution: bool = False) -> Deal:
        """The deal of that number, or else a fresh one, which nobody is ever dealt again."""
        if number or category == "any":
            drawn = number or draw_number()
            solution = await self._verdict(drawn) if with_solution else None
            return Deal(drawn, None if number else "any", solution.moves if solution else ())
        self._waiting[category] += 1
        try:
            while self.is_dry(category):
                await self._changed.wait()
        finally:
            self._waiting[category] -= 1
        deal = self.pool[category].popleft()
        self._stored.use_up(deal)
        self._wake()
        return deal

    async def must_look_for_daily(self, day: date) -> bool:
        return self.is_dry(DAILY_DIFFICULTY) and not await self._stored.daily(day)

    async def daily(self, day: date) -> str:
        if number := await self._stored.daily(day):
            return number
        return await self._stored.set_daily(day, (await self.deal(DAILY_DIFFICULTY)).number)

    async def is_unwinnable(self, number: str) -> bool:
        solution = await self._verdict(number)
        return solution is not None and solution.verdict == "unwinnable"

    async def _verdict(self, number: str) -> Solution | None:
        """`None` when the solver has too long a queue: races do not wait for that, and the pool must not starve."""
        if number not in self._verdicts:
            if sum(not verdict.done() for verdict in self._verdicts.values()) >= _MOST_WAITING_FOR_VERDICTS:
                return None
            if len(self._verdicts) >= _VERDICTS_KEPT:
                del self._verdicts[next(iter(self._verdicts))]
            self._verdicts[number] = asyncio.create_task(self._prover.judge(number))
        try:
            return await asyncio.shield(self._verdicts[number])
        except Exception:
            self._verdicts.pop(number, None)  # so that the next try asks again
            raise

    def _stock_for(self, deal: Deal) -> deque[Deal]:
        assert deal.category
        return self.pool[deal.category]

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()

"""The server's time."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Counts the seconds that a server has run on its data folder.

    It is monotonic, and it stands still while the server is down, so no race is charged for downtime.
    Everything that waits for the game's sake waits on this clock, and tests replace it.
    """

    def __init__(self) -> None:
        self.resume(0)

    def resume(self, seconds: float) -> None:
        """Go on from the reading that was saved."""
        self._zero = time.monotonic() - seconds

    def now(self) -> float:
        return time.monotonic() - self._zero

    def utc(self) -> datetime:
        """For dates on results. It times nothing."""
        return datetime.now(UTC)

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        # uvloop rounds to milliseconds, and would otherwise call just too early.
        return asyncio.get_running_loop().call_later(max(0, moment - self.now()) + 0.001, callback)

    async def sleep(self, seconds: float) -> None:
        woken = asyncio.Event()
        timer = self.call_at(self.now() + seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()

"""Following results as they are stored, for whatever stands above rooms."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator

from albert_server.live.store import LoggedResult, Results


class ResultFeed:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._grown = asyncio.Event()

    def wake(self) -> None:
        """A result has been committed."""
        self._grown.set()
        self._grown = asyncio.Event()

    async def follow(self, after: int = 0) -> AsyncIterator[LoggedResult]:
        """Each result past that place in the log, once and in order, for ever.

        They are read from the store, so a follower that keeps the last `sequence` misses none across a restart.
        """
        while True:
            grown = self._grown
            entries = await self._results.logged_after(after)
            for entry in entries:
                after = entry.sequence
                yield entry
            if not entries:
                await grown.wait()

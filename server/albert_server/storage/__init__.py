"""All of the server's SQL, behind `Storage`."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from albert_server.clock import Clock
from albert_server.metrics import Metrics
from albert_server.storage.accounts import Accounts
from albert_server.storage.boards import Boards
from albert_server.storage.database import FILE_NAME, open_reader, open_writer
from albert_server.storage.deals import Deals
from albert_server.storage.journal import Journal
from albert_server.storage.moderation import Moderation
from albert_server.storage.results import Results
from albert_server.storage.writer import Writer

_LAST_COMMIT_PATIENCE = 1


@dataclass(frozen=True)
class Storage:
    writer: Writer
    journal: Journal
    accounts: Accounts
    deals: Deals
    results: Results
    boards: Boards
    moderation: Moderation


@contextlib.asynccontextmanager
async def open_storage(folder: Path, clock: Clock, metrics: Metrics) -> AsyncIterator[Storage]:
    """Raises `CannotStart`."""
    path = folder / FILE_NAME
    # Players coming in have a reader to themselves, so that they never queue behind a leaderboard.
    async with open_writer(folder) as db, open_reader(path) as for_play, open_reader(path) as for_records:
        writer = Writer(db, clock, metrics)
        writing = asyncio.create_task(writer.run())
        try:
            yield Storage(
                writer,
                Journal(writer, for_play),
                Accounts(writer, for_play),
                Deals(writer, for_play),
                Results(writer, for_records),
                Boards(for_records),
                Moderation(writer, for_play),
            )
        finally:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(writer.flush(), _LAST_COMMIT_PATIENCE)
            writing.cancel()
            await asyncio.wait([writing])

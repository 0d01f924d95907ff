"""The one writer. It commits in groups, and holds back whatever must wait for a commit."""

from __future__ import annotations

import asyncio
import contextlib
import json
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from albert_server.clock import Clock
from albert_server.metrics import Metrics
from albert_server.play.room import RoomRecord
from albert_server.storage.database import Database

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[Database], Awaitable[T]]
"""Some SQL. It runs again if its transaction fails, so it changes nothing but the database."""

RETRY_SECONDS = 1
_BUSY_GROUP = 3
_BUSY_PERIOD = 0.02

# One statement for the group: `executemany` would hand the GIL back and forth for each row.
_APPEND = """
    INSERT INTO journal (race, seat, action)
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)
"""


@dataclass
class _Group:
    """What goes into one transaction, and what waits for it."""

    began: float = field(default_factory=time.monotonic)
    actions: list[tuple[int, int, str]] = field(default_factory=list)
    rooms: dict[str, RoomRecord | None] = field(default_factory=dict)
    jobs: dict[asyncio.Future[Any], Job[Any]] = field(default_factory=dict)
    callbacks: list[tuple[Callable[..., object], tuple[Any, ...]]] = field(default_factory=list)


class Writer:
    """Everything queued without an `await` in between lands in the same transaction.

    A group that cannot be written is tried again until it can. The server's memory is then ahead of
    the disk, but nobody has been told, since all that reports on it waits in `after_commit`.
    """

    def __init__(self, db: Database, clock: Clock, metrics: Metrics) -> None:
        self.failing = False
        self.slowest_ack = 0.0
        """Seconds, since whoever watches the load last reset it."""
        self.on_failing_changed: Callable[[], object] = lambda: None
        self._db, self._clock, self._metrics = db, clock, metrics
        self._open: _Group | None = None
        self._committing: _Group | None = None
        self._wanted = asyncio.Event()

    @property
    def backlog(self) -> int:
        """How many messages wait for the next commit."""
        return len(self._open.callbacks) if self._open else 0

    def append_action(self, race: int, seat: int, packed: bytes) -> None:
        self._group().actions.append((race, seat, packed.hex()))

    def save_room(self, code: str, record: RoomRecord | None) -> None:
        """Store a room as it is when the group closes, or forget it."""
        self._group().rooms[code] = record

    def submit(self, job: Job[T]) -> asyncio.Future[T]:
        """The job's result arrives once it is committed. Waiting for it is optional, and giving up does not stop it."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._group().jobs[result] = job
        return result

    def after_commit(self, callback: Callable[..., object], *arguments: Any) -> None:
        """Call back once all that has been queued so far is on disk. Callbacks keep their order."""
        if group := self._open or self._committing:
            group.callbacks.append((callback, arguments))
        else:
            callback(*arguments)

    async def flush(self) -> None:
        flushed = asyncio.Event()
        self.after_commit(flushed.set)
        await flushed.wait()

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            group, self._open = self._open, None
            assert group
            self._committing, closed_at = group, time.monotonic()
            results = await self._write_until_stored(group)
            self._metrics.actions.inc(len(group.actions))
            if group.actions:
                self._metrics.ack.observe(waited := time.monotonic() - group.began)
                self.slowest_ack = max(self.slowest_ack, waited)
            for future, result in results.items():
                if not future.done():
                    future.set_result(result)
            for callback, arguments in group.callbacks:
                try:
                    callback(*arguments)
                except Exception:
                    log.exception("A step that waited for a commit failed")
            self._committing = None
            if len(group.actions) >= _BUSY_GROUP:
                # Fewer, larger groups cost less for each action.
                await asyncio.sleep(closed_at + _BUSY_PERIOD - time.monotonic())

    def _group(self) -> _Group:
        if not self._open:
            self._open = _Group()
            self._wanted.set()
        return self._open

    async def _write_until_stored(self, group: _Group) -> dict[asyncio.Future[Any], Any]:
        # Rooms go on changing, so they are written down before the first await, in step with the journal.
        rooms = {code: record.model_dump_json() if record else None for code, record in group.rooms.items()}
        while True:
            try:
                with self._metrics.commit.time():
                    results = await self._write(group, rooms)
            except sqlite3.Error as error:
                with contextlib.suppress(sqlite3.Error):
                    await self._db.rollback()
                if not self.failing:
                    log.error("Cannot write to the database (%s). Trying again until it works.", error)
                    self._set_failing(True)
                await self._clock.sleep(RETRY_SECONDS)
            else:
                if self.failing:
                    log.info("The database can be written again.")
                    self._set_failing(False)
                return results

    async def _write(self, group: _Group, rooms: dict[str, str | None]) -> dict[asyncio.Future[Any], Any]:
        db, results = self._db, {}
        if group.actions:
            await db.execute(_APPEND, [json.dumps(group.actions)])
        if saved := [(code, record) for code, record in rooms.items() if record]:
            await db.executemany("INSERT OR REPLACE INTO rooms VALUES (?, ?)", saved)
        if closed := [(code,) for code, record in rooms.items() if not record]:
            await db.executemany("DELETE FROM rooms WHERE code = ?", closed)
        for future, job in group.jobs.items():
            try:
                results[future] = await job(db)
            except Exception as error:
                if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                    raise
                # Not the disk but the job itself: it would fail for ever, and hold up everybody.
                await db.rollback()
                del group.jobs[future]
                if not future.done():
                    future.set_exception(error)
                return await self._write(group, rooms)
        await db.commit()
        return results

    def _set_failing(self, failing: bool) -> None:
        self.failing = failing
        self.on_failing_changed()

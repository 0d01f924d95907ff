"""Faults of the store, for a server in this process."""

import asyncio
import contextlib
import sqlite3

from tests.support.server import eventually


def disk_error(code=sqlite3.SQLITE_FULL):
    """As SQLite raises it."""
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = code
    return error


@contextlib.contextmanager
def held_commits(server):
    """No commit ends before the block does. Gives an event that is set once one has begun."""
    begun, may_end, db = asyncio.Event(), asyncio.Event(), server.writer._db
    commit = db.commit

    async def held_commit():
        begun.set()
        await may_end.wait()
        await commit()

    db.commit = held_commit
    try:
        yield begun
    finally:
        del db.commit
        may_end.set()


async def fill_disk(server):
    """Returns once the server has noticed."""
    await server.writer.flush()
    await server.writer._db.execute("PRAGMA query_only = TRUE")
    server.server.services.supervisor.run_once("Trying the disk", server.server.services.save_clock())
    await eventually(lambda: server.writer.failing)


async def free_disk(server):
    """Some seconds pass on the clock, until the server has tried again."""
    await server.writer._db.execute("PRAGMA query_only = FALSE")
    while server.writer.failing:
        await server.clock.advance(1)
        await asyncio.sleep(0.005)
    await server.writer.flush()

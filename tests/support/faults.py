"""Faults of the store, for a server in this process."""

import asyncio
import sqlite3

from tests.support.server import eventually


def disk_error(code=sqlite3.SQLITE_FULL):
    """As SQLite raises it."""
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = code
    return error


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

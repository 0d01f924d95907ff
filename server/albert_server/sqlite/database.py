"""Opening the database: one server at a time, a file that we understand, and migrations."""

from __future__ import annotations

import contextlib
import logging
import sqlite3
import struct
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from albert_server.refusal import CannotStart
from albert_shared.text import scrub

log = logging.getLogger(__name__)

Database = aiosqlite.Connection
Row = sqlite3.Row
Parameters = Sequence[Any] | Mapping[str, Any]

FILE_NAME = "king-albert.db"
_APPLICATION_ID = int.from_bytes(b"KAlb")


class FolderInUse(CannotStart):
    """Another server has this data folder."""


async def fetch_all(db: Database, sql: str, parameters: Parameters = ()) -> list[Row]:
    return list(await db.execute_fetchall(sql, parameters))


async def fetch_one(db: Database, sql: str, parameters: Parameters = ()) -> Row | None:
    return next(iter(await db.execute_fetchall(sql, parameters)), None)


async def fetch_value(db: Database, sql: str, parameters: Parameters = ()) -> Any:
    """The first column of the first row, or `None` without one."""
    row = await fetch_one(db, sql, parameters)
    return row[0] if row else None


def migrations() -> list[str]:
    """Script n takes the database from version n - 1 to n. One that has been released never changes."""
    folder = resources.files(__package__) / "migrations"
    return [script.read_text() for script in sorted(folder.iterdir(), key=lambda script: script.name)]


@contextlib.asynccontextmanager
async def open_writer(folder: Path) -> AsyncIterator[Database]:
    """The folder's only writing connection, with the schema up to date. Raises `CannotStart`."""
    path = folder / FILE_NAME
    async with contextlib.AsyncExitStack() as stack:
        with _explained(path):
            stack.enter_context(_locked(folder))
            version = await _inspect(path)
            db = await stack.enter_async_context(aiosqlite.connect(path))
            db.row_factory = Row
            await db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
            await _migrate(db, path, version)
        yield db


@contextlib.asynccontextmanager
async def open_reader(path: Path) -> AsyncIterator[Database]:
    async with aiosqlite.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True) as db:
        db.row_factory = Row
        yield db


async def back_up(db: Database, target: Path) -> None:
    """Write a consistent copy, which appears under its name only once it is whole."""
    draft = target.with_name(f"{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        async with aiosqlite.connect(draft) as copy:
            await db.backup(copy)
            await copy.executescript("PRAGMA journal_mode = DELETE;")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / "server.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise FolderInUse(f"Another server is using {folder}: stop it, or choose another --data-dir.") from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if "unsupported file format" in str(error):
            raise _corrupt(path, error) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise CannotStart(
            f"Cannot write in {path.parent} ({cause}): mend that, or choose another --data-dir."
        ) from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's own message may quote the damage
        raise _corrupt(path, error) from None


@contextlib.contextmanager
def reading_back(folder: Path) -> Iterator[None]:
    """SQLite checks its pages but not what they hold, so a changed byte first shows when a row is put to use."""
    try:
        yield
    except (sqlite3.Error, struct.error, ValueError, LookupError, TypeError) as error:
        raise _corrupt(folder / FILE_NAME, error) from None


def _corrupt(path: Path, error: Exception) -> CannotStart:
    cause = scrub(str(error).partition("\n")[0][:100])
    return CannotStart(
        f"{path} is corrupt ({cause}) and has been left as it is: restore a backup, or move it away to start anew."
    )


async def _inspect(path: Path) -> int:
    """The file's version. It is opened read-only, so that one we refuse stays untouched."""
    if not path.exists():
        return 0
    async with open_reader(path) as db:
        version: int = await fetch_value(db, "PRAGMA user_version")
        owner = await fetch_value(db, "PRAGMA application_id")
        if owner != _APPLICATION_ID and (owner or version or await fetch_value(db, "SELECT 1 FROM sqlite_master")):
            raise CannotStart(f"{path} belongs to another program: choose another --data-dir.")
        if version > len(migrations()):
            raise CannotStart(f"{path} was written by a newer release (format {version}): upgrade king-albert.")
        if (verdict := await fetch_value(db, "PRAGMA quick_check(1)")) != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    return version


async def _migrate(db: Database, path: Path, version: int) -> None:
    scripts = migrations()
    if 0 < version < len(scripts):
        backup = path.with_name(f"{path.stem}.format-{version}.db")
        await back_up(db, backup)
        log.info("Upgrading the database. The old one is kept as %s", backup)
    for number, script in enumerate(scripts[version:], version + 1):
        stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
        await db.executescript(f"BEGIN; {script}\n{stamp} COMMIT;")

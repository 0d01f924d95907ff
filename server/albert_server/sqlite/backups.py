"""Copies of the database. A copy is a draft until it is whole, and the draft of one that was killed is cleared away."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

import aiosqlite
from filelock import AsyncFileLock, FileLock, Timeout

BACKUPS = "backups"
"""The folder for them in the data folder."""
_LOCK = "backup.lock"
_NOTE = "backup.draft"
"""Holds the path of the draft that is being written, which may be anywhere."""
_DRAFT = ".part"


async def back_up(db: aiosqlite.Connection, folder: Path, target: Path) -> None:
    """Write a consistent copy of a data folder's database, which appears under its name only once it is whole."""
    draft = target.absolute().with_name(target.name + _DRAFT)
    async with AsyncFileLock(folder / _LOCK):
        _delete_drafts(folder)
        try:
            (folder / _NOTE).write_bytes(os.fsencode(draft))
            _delete(draft)
            draft.touch(mode=0o600)
            async with aiosqlite.connect(draft) as copy:
                await db.backup(copy)
                await copy.executescript("PRAGMA journal_mode = DELETE;")
            draft.replace(target)
        finally:
            _delete_drafts(folder)


def clear_drafts(folder: Path) -> None:
    """Unless a backup is being made right now."""
    with contextlib.suppress(Timeout, OSError), FileLock(folder / _LOCK, timeout=0):
        _delete_drafts(folder)


def _delete_drafts(folder: Path) -> None:
    drafts = [draft for place in (folder, folder / BACKUPS) for draft in place.glob(f"king-albert*.db{_DRAFT}")]
    with contextlib.suppress(FileNotFoundError):
        drafts.append(Path(os.fsdecode((folder / _NOTE).read_bytes())))
    with contextlib.suppress(OSError, ValueError):  # the server's sandbox may not reach it; the next backup will
        for draft in drafts:
            if draft.suffix == _DRAFT:
                _delete(draft)
        (folder / _NOTE).unlink(missing_ok=True)


def _delete(draft: Path) -> None:
    for ending in ("-journal", "-wal", "-shm", ""):
        draft.with_name(draft.name + ending).unlink(missing_ok=True)

"""Clearing ended races out of the journal. It has no index, so a sweep goes round it, a stretch each second."""

from __future__ import annotations

import json

from albert_server.sqlite.database import Database, fetch_all, fetch_value, in_one_go
from albert_server.sqlite.journal_entries import only_of
from albert_server.sqlite.writer import Writer

_BYTES_SWEPT_FOR_ONE_UNUSED = 4
"""An entry is about two and a half times the size of its action, so the sweep gains on the writing."""
_SHORTEST_STRETCH, _LONGEST_STRETCH = 50_000, 500_000
"""Bytes. The longest takes about 15 ms, and holds over 20,000 actions."""
_MOST_ROWS = 1000


class Sweep:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._last_row = self._bytes_owed = 0

    def note_unused(self, action_bytes: int) -> None:
        self._bytes_owed += _BYTES_SWEPT_FOR_ONE_UNUSED * action_bytes

    async def go_on(self) -> None:
        if owed := min(self._bytes_owed, _LONGEST_STRETCH):
            after, stretch = self._last_row, max(owed, _SHORTEST_STRETCH)
            self._last_row, swept = await self._writer.submit(lambda db: _sweep(db, after, stretch))
            # A quiet server's rows are short, so `_MOST_ROWS` may have ended the stretch early.
            self._bytes_owed -= min(swept, owed) if after or self._last_row else owed


async def _sweep(db: Database, after: int, stretch: int) -> tuple[int, int]:
    """Returns the id of the last row that it went through, or 0 if that was the end, and the bytes that it read."""
    sql = """
        SELECT id, entries, (SELECT max(id) FROM journal) AS newest FROM (
            SELECT id, sum(size) OVER (ORDER BY id) - size AS passed
            FROM (SELECT id, length(entries) AS size FROM journal WHERE id > ? ORDER BY id LIMIT ?)
        ) JOIN journal USING (id) WHERE passed < ? ORDER BY id
    """
    if not (rows := await fetch_all(db, sql, (after, _MOST_ROWS, stretch))):
        return 0, 0
    running = set(json.loads(await fetch_value(db, "SELECT json_group_array(id) FROM running_races")))
    changed = {row: kept for row, entries, _ in rows if (kept := only_of(running, entries)) != entries}
    await in_one_go(
        db.executemany("DELETE FROM journal WHERE id = ?", [(row,) for row, kept in changed.items() if not kept]),
        db.executemany(
            "UPDATE journal SET entries = ? WHERE id = ?", [(kept, row) for row, kept in changed.items() if kept]
        ),
    )
    last, _, newest = rows[-1]
    return 0 if last == newest else int(last), sum(len(entries) for _, entries, _ in rows)

"""Running races: what it takes to bring them back after a crash."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from datetime import datetime

from albert_server.live.store import Saved
from albert_server.play.outages import Outage
from albert_server.play.record import RoomRecord
from albert_server.play.terms import RaceTerms
from albert_server.sqlite.database import Database, fetch_all, fetch_value
from albert_server.sqlite.writer import Writer

WHOLE_RUN = -1
"""In place of a seat: the row is all that a practice game's player had done when it was parked."""
_SWEPT_AT_A_TIME = 10_000


class Journal:
    def __init__(self, writer: Writer, reader: Database) -> None:
        self._writer, self._reader = writer, reader
        self._swept_to = 0
        self._has_ended_races = True
        self._last_ids = {"room": 0, "race": 0}
        self._saving_ids_in = 0

    def new_room_id(self) -> int:
        return self._new_id("room")

    def new_race_id(self) -> int:
        return self._new_id("race")

    def save_room(self, record: RoomRecord) -> None:
        self._writer.save_room(record.code, record)

    def forget_room(self, record: RoomRecord) -> None:
        self._writer.save_room(record.code, None)

    def save_invite(self, invite: str, code: str) -> None:
        self._writer.submit(lambda db: db.execute("REPLACE INTO invites VALUES (?, ?)", (invite, code)))

    def append_action(self, race: int, seat: int, packed: bytes) -> None:
        self._writer.append_action(race, seat, packed)

    def start_race(self, terms: RaceTerms) -> asyncio.Future[None]:
        async def job(db: Database) -> None:
            await db.execute("INSERT INTO running_races VALUES (?, ?)", (terms.id, terms.model_dump_json()))
            await db.executemany(
                "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?)",
                [(terms.deal, each.id, terms.id) for each in terms.entrants if each.id > 0],
            )

        return self._writer.submit(job)

    def save_terms(self, terms: RaceTerms) -> None:
        row = terms.model_dump_json(), terms.id
        self._writer.submit(lambda db: db.execute("UPDATE running_races SET terms = ? WHERE id = ?", row))

    def save_outage(self, outage: Outage, oldest: float, total_seconds: float) -> None:
        async def job(db: Database) -> None:
            await db.execute("DELETE FROM outages WHERE start >= ? OR start < ?", (outage.start, oldest))
            await db.execute("INSERT INTO outages VALUES (?, ?, ?)", outage)
            await db.execute("UPDATE clock SET outage_seconds = ?", [total_seconds])

        self._writer.submit(job)

    def race_ended(self) -> None:
        """Its rows can go now, so another sweep is due after any that is under way."""
        self._has_ended_races = True

    async def save_clock(self, now: float, utc: datetime) -> None:
        """Save the clock, and sweep a stretch of the journal. With no index, rows cannot be deleted by race."""

        async def job(db: Database) -> int:
            await db.execute("UPDATE clock SET seconds = ?, utc = ?", (now, utc.isoformat()))
            if not sweeping:
                return start
            end = await fetch_value(
                db, "SELECT id FROM journal WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?", (start, _SWEPT_AT_A_TIME)
            )
            await db.execute(
                "DELETE FROM journal WHERE id > ? AND id <= ? AND race NOT IN (SELECT id FROM running_races)",
                (start, end or 2**63 - 1),
            )
            return int(end or 0)

        start, sweeping = self._swept_to, self._has_ended_races or self._swept_to > 0
        if not start:
            self._has_ended_races = False
        self._swept_to = await self._writer.submit(job)

    async def load(self) -> Saved:
        db = self._reader
        races = await fetch_all(db, "SELECT id, terms FROM running_races")
        runs: dict[int, dict[int, bytearray]] = defaultdict(lambda: defaultdict(bytearray))
        query = "SELECT race, seat, action FROM journal WHERE race IN (SELECT id FROM running_races) ORDER BY id"
        async with db.execute(query) as cursor:
            while rows := await cursor.fetchmany(10_000):
                for race, seat, action in rows:
                    if seat == WHOLE_RUN:
                        runs[race][seat := 0].clear()
                    runs[race][seat] += bytes.fromhex(action)
        [ids] = await fetch_all(db, "SELECT room, race FROM last_ids")
        self._last_ids = {name: int(ids[name]) for name in self._last_ids}
        [(seconds, utc, outage_seconds)] = await fetch_all(db, "SELECT seconds, utc, outage_seconds FROM clock")
        outages = await fetch_all(db, "SELECT start, end, is_restart FROM outages")
        return Saved(
            clock=float(seconds),
            utc=datetime.fromisoformat(utc) if utc else None,
            outages=[Outage(float(start), float(end), bool(is_restart)) for start, end, is_restart in outages],
            outage_seconds=float(outage_seconds),
            rooms=[RoomRecord.model_validate_json(row[0]) for row in await fetch_all(db, "SELECT record FROM rooms")],
            races={race: RaceTerms.model_validate_json(terms) for race, terms in races},
            runs={race: {seat: bytes(run) for seat, run in runs[race].items()} for race, _ in races},
        )

    def _new_id(self, name: str) -> int:
        """It is stored in the same batch as its first use."""
        self._last_ids[name] += 1
        if self._saving_ids_in != self._writer.open_batch:
            self._saving_ids_in = self._writer.open_batch
            self._writer.submit(
                lambda db: db.execute("UPDATE last_ids SET room = :room, race = :race", {**self._last_ids})
            )
        return self._last_ids[name]

"""Ended races: recording them, and reading them back."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from albert_server.live.store import LoggedResult, StoredRace
from albert_server.play.outcome import Outcome
from albert_server.play.policy import POLICIES
from albert_server.refusal import Refusal, unknown_race
from albert_server.sqlite import scores
from albert_server.sqlite.accounts import find_player
from albert_server.sqlite.database import Database, Row, fetch_all, fetch_value
from albert_server.sqlite.journal import Journal
from albert_server.sqlite.writer import Writer
from albert_shared.protocol.records import RaceResult, RatingChange, Standing

_LOG_ENTRIES_AT_A_TIME = 50


class Results:
    def __init__(self, writer: Writer, reader: Database, journal: Journal) -> None:
        self._writer, self._reader, self._journal = writer, reader, journal

    def record(self, outcome: Outcome, ended_at: datetime) -> asyncio.Future[RaceResult]:
        self._journal.race_ended()
        return self._writer.submit(lambda db: _record(db, outcome, ended_at))

    async def of_races(self, races: Sequence[int]) -> list[RaceResult]:
        return await read_results(self._reader, races, hidden_deal=None)

    async def logged_after(self, sequence: int) -> list[LoggedResult]:
        db = self._reader
        sql = "SELECT id, sequence, room_id FROM races WHERE sequence > ? ORDER BY sequence LIMIT ?"
        races = await fetch_all(db, sql, (sequence, _LOG_ENTRIES_AT_A_TIME))
        results = {result.id: result for result in await self.of_races([race["id"] for race in races])}
        seats = "SELECT seat, player FROM results WHERE race = ? AND player IS NOT NULL"
        return [
            LoggedResult(place, room, {row[0]: row[1] for row in await fetch_all(db, seats, [race])}, results[race])
            for race, place, room in races
        ]

    async def latest(
        self, *, player: str | None, room: str | None, page: int, size: int, hidden_deal: str | None
    ) -> list[RaceResult]:
        db = self._reader
        if player:
            source = "results JOIN races ON id = race WHERE player = :player AND (:room IS NULL OR room = :room)"
            sql = f"SELECT id FROM {source} ORDER BY results.sequence DESC"
        else:
            sql = f"SELECT id FROM races {'WHERE room = :room' if room else ''} ORDER BY sequence DESC"
        values = {"player": player and (await find_player(db, player)).id, "room": room}
        rows = await fetch_all(db, f"{sql} LIMIT {size} OFFSET {(page - 1) * size}", values)
        return await read_results(db, [row[0] for row in rows], hidden_deal)

    async def recorded(self, race: int, hidden_deal: str | None) -> StoredRace:
        found = await read_results(self._reader, [race], hidden_deal)
        if not found:
            raise unknown_race(race)
        if found[0].deal is None:
            raise Refusal("daily_secret", "That is today's daily deal: play it first, or wait until midnight UTC.")
        runs = await fetch_all(self._reader, "SELECT actions FROM runs WHERE race = ? ORDER BY seat", [race])
        return StoredRace(found[0], [row[0] for row in runs])


async def read_results(db: Database, races: Sequence[int], hidden_deal: str | None) -> list[RaceResult]:
    """These races, newest first."""
    rows = await fetch_all(
        db,
        f"""
        SELECT races.*, results.kind AS racer_kind, coalesce(players.name, results.name) AS name,
               seat, place, state, home, moves, actions, finish_ms, too_fast, rating_before, rating_after
        FROM races JOIN results ON results.race = races.id LEFT JOIN players ON players.id = results.player
        WHERE races.id IN ({", ".join(str(race) for race in races)})
        ORDER BY races.sequence DESC, place, seat
        """,
    )
    return [_result(list(standings), hidden_deal) for _, standings in groupby(rows, key=lambda row: row["id"])]


def _result(rows: list[Row], hidden_deal: str | None) -> RaceResult:
    race = rows[0]
    return RaceResult(
        id=race["id"],
        deal=None if race["deal"] == hidden_deal else race["deal"],
        kind=POLICIES[race["kind"]].kind,
        difficulty=race["difficulty"],
        strict=race["strict"],
        rated=any(row["rating_after"] is not None for row in rows),
        void=race["void"],
        ended_at=race["ended_at"],
        seconds=race["elapsed_ms"] / 1000,
        players=tuple(map(_standing, rows)),
    )


def _standing(row: Row) -> Standing:
    finished, rated = row["finish_ms"] is not None, row["rating_after"] is not None
    return Standing(
        name=row["name"],
        place=row["place"],
        finished=finished,
        home=row["home"],
        moves=row["moves"],
        seconds=row["finish_ms"] / 1000 if finished else None,
        state=row["state"],
        kind=row["racer_kind"],
        seat=row["seat"],
        actions=row["actions"],
        too_fast=row["too_fast"],
        rating=RatingChange(before=row["rating_before"], after=row["rating_after"]) if rated else None,
    )


async def _record(db: Database, outcome: Outcome, ended_at: datetime) -> RaceResult:
    terms, racers = outcome.terms, [(placing.place, placing.racer) for placing in outcome.placings]
    await db.execute("DELETE FROM running_races WHERE id = ?", [terms.id])
    sequence = await fetch_value(
        db,
        """
        INSERT INTO races (id, sequence, room, room_id, kind, deal, difficulty, strict, rated, ended_at, elapsed_ms)
        SELECT :id, coalesce(max(sequence), 0) + 1,
               :room, :room_id, :kind, :deal, :difficulty, :strict, :rated, :at, :elapsed_ms
        FROM races RETURNING sequence
        """,
        vars(terms) | {"at": ended_at.isoformat(timespec="seconds"), "elapsed_ms": outcome.elapsed_ms},
    )
    await db.executemany(
        """
        INSERT INTO results (
            race, seat, sequence, player, name, kind, place, state, home, moves, actions, finish_ms, too_fast
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        [
            (
                *(terms.id, racer.seat, sequence),
                *((racer.entrant.id, None) if racer.is_person else (None, racer.entrant.name)),
                *(racer.entrant.kind, place, racer.state, racer.best),
                *(racer.moves, racer.actions, racer.finish_ms, racer.too_fast),
            )
            for place, racer in racers
        ],
    )
    await db.executemany("INSERT INTO runs VALUES (?, ?, ?)", [(terms.id, each.seat, each.run) for _, each in racers])
    await scores.credit(db, sequence, sequence)
    return (await read_results(db, [terms.id], hidden_deal=None))[0]

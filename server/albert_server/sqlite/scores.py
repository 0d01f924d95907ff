"""The tables that follow from the results: reading races into `play.scoring`, and storing what it makes of them."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from albert_server.play.policy import POLICIES
from albert_server.play.scoring import Career, EndedRace, Scores, SeatResult
from albert_server.sqlite.database import Database, Row, fetch_all, fetch_value

_RACES_AT_A_TIME = 200

_RESULTS = """
    SELECT races.id AS race, races.kind, races.deal, races.difficulty, races.rated, races.ended_at,
           results.seat, results.player, results.place, results.home, results.moves, results.finish_ms,
           results.too_fast, attempts.race IS races.id AS is_first_attempt
    FROM races
    JOIN results ON results.race = races.id
    LEFT JOIN players ON players.id = results.player
    LEFT JOIN attempts ON attempts.deal = races.deal AND attempts.player = results.player
    WHERE NOT races.void AND players.status IS NOT 'removed' AND races.sequence BETWEEN ? AND ?
    ORDER BY races.sequence, results.seat
"""


async def credit(db: Database, first: int, last: int) -> None:
    """Count the races from one place in the sequence to another."""
    rows = await fetch_all(db, _RESULTS, (first, last))
    players = ", ".join(str(player) for player in {row["player"] for row in rows} if player)
    careers = await fetch_all(db, f"SELECT * FROM careers WHERE player IN ({players})")
    scores = Scores({row["player"]: Career(*row[1:-1]) for row in careers})
    for _, seats in groupby(rows, key=lambda row: row["race"]):
        scores.add(_ended_race(list(seats)))
    await _save(db, scores)


async def rebuild(db: Database) -> None:
    """Work everything out again from the results, leaving out void races and removed players."""
    for table in ("careers", "wins", "best_times"):
        await db.execute(f"DELETE FROM {table}")
    await db.execute("UPDATE results SET rating_before = NULL, rating_after = NULL WHERE rating_after IS NOT NULL")
    await db.execute("UPDATE attempts SET merit = NULL WHERE merit IS NOT NULL")
    for first in range(1, (await fetch_value(db, "SELECT max(sequence) FROM races") or 0) + 1, _RACES_AT_A_TIME):
        await credit(db, first, first + _RACES_AT_A_TIME - 1)


def _ended_race(rows: Sequence[Row]) -> EndedRace:
    race, kind, deal, difficulty, rated, ended_at = rows[0][:6]
    seats = [SeatResult(*row[6:]) for row in rows]
    return EndedRace(race, POLICIES[kind], deal, difficulty, rated, datetime.fromisoformat(ended_at), seats)


async def _save(db: Database, scores: Scores) -> None:
    writes: dict[str, Sequence[tuple[Any, ...]]] = {
        "INSERT OR REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)": [
            (player, *vars(career).values(), career.merit) for player, career in scores.careers.items()
        ],
        "INSERT INTO wins VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET merit = merit + excluded.merit": [
            (period, player, -wins) for (period, player), wins in scores.wins.items()
        ],
        "INSERT INTO best_times VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET merit = excluded.merit, race = excluded.race WHERE excluded.merit < merit": scores.times,
        "UPDATE attempts SET home = ?4, moves = ?5, finish_ms = ?6, merit = ?7 WHERE deal = ?1 AND player = ?2": (
            scores.attempts
        ),
        "UPDATE results SET rating_before = ?3, rating_after = ?4 WHERE race = ?1 AND seat = ?2": scores.ratings,
    }
    for sql, rows in writes.items():
        if rows:
            await db.executemany(sql, rows)

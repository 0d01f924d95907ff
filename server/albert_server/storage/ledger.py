"""What results count for: careers, ratings, wins, best times and first attempts.

A race that has just ended and a rebuild from all results go through the same `credit`, so they agree.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from albert_server.play.ratings import PROVISIONAL_RACES, Skill, rate
from albert_server.storage.database import Database, Row, fetch_all, fetch_value
from albert_shared.protocol.records import Period
from albert_shared.runs import LONGEST_RUN_MS

_PROVISIONAL_HANDICAP = 1_000_000
_RACES_AT_A_TIME = 200

# One row for each person whose result stands, in the order of rating.
_RESULTS = """
    SELECT races.id AS race, races.kind, races.deal, races.difficulty, races.rated, races.ended_at,
           results.seat, results.player, results.place, results.home, results.moves, results.finish_ms,
           results.too_fast, attempts.race IS races.id AS is_first,
           NOT EXISTS (
               SELECT 1 FROM results AS ahead LEFT JOIN players AS owner ON owner.id = ahead.player
               WHERE ahead.race = races.id AND ahead.place < results.place
                 AND NOT ahead.too_fast AND owner.status IS NOT 'removed'
           ) AS is_unbeaten
    FROM races
    JOIN results ON results.race = races.id
    JOIN players ON players.id = results.player AND players.status != 'removed'
    LEFT JOIN attempts ON attempts.deal = races.deal AND attempts.player = results.player
    WHERE NOT races.void AND races.sequence BETWEEN ? AND ?
    ORDER BY races.sequence, results.seat
"""


def periods(moment: datetime) -> dict[Period, str]:
    return {"all": "all", "month": f"{moment:%Y-%m}", "week": f"{moment:%G-W%V}"}


@dataclass
class _Career:
    races: int = 0
    finishes: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_races: int = 0
    mu: float = Skill().mu
    sigma: float = Skill().sigma

    @property
    def merit(self) -> int | None:
        """Its place on the ratings board, where a provisional rating stands below every established one."""
        if not self.rated_races:
            return None
        return _PROVISIONAL_HANDICAP * (self.rated_races < PROVISIONAL_RACES) - Skill(self.mu).rating


async def credit(db: Database, first: int, last: int) -> None:
    """Count the races from one place in the sequence to another."""
    rows = await fetch_all(db, _RESULTS, (first, last))
    players = ", ".join(str(player) for player in {row["player"] for row in rows})
    careers = await fetch_all(db, f"SELECT * FROM careers WHERE player IN ({players})")
    ledger = _Ledger({row["player"]: _Career(*row[1:-1]) for row in careers})
    for _, results in groupby(rows, key=lambda row: row["race"]):
        ledger.add(list(results))
    await ledger.save(db)


async def rebuild(db: Database) -> None:
    """Work everything out again from the results, leaving out void races and removed players."""
    for table in ("careers", "wins", "best_times"):
        await db.execute(f"DELETE FROM {table}")
    await db.execute("UPDATE results SET rating_before = NULL, rating_after = NULL WHERE rating_after IS NOT NULL")
    await db.execute("UPDATE attempts SET merit = NULL WHERE merit IS NOT NULL")
    for first in range(1, (await fetch_value(db, "SELECT max(sequence) FROM races") or 0) + 1, _RACES_AT_A_TIME):
        await credit(db, first, first + _RACES_AT_A_TIME - 1)


class _Ledger:
    def __init__(self, careers: dict[int, _Career]) -> None:
        self._careers = defaultdict(_Career, careers)
        self._wins: Counter[tuple[str, int]] = Counter()
        self._times: list[tuple[str, str, int, int, int]] = []
        self._attempts: list[tuple[int, int, int | None, int, str, int]] = []
        self._ratings: list[tuple[int, int, int, int]] = []

    def add(self, people: Sequence[Row]) -> None:
        """Count one race, given the people in it."""
        counted = [person for person in people if not person["too_fast"]]
        during = periods(datetime.fromisoformat(people[0]["ended_at"])).values()
        for person in counted:
            player, finish_ms = person["player"], person["finish_ms"]
            won = finish_ms is not None and person["is_unbeaten"] and len(people) > 1
            career = self._careers[player]
            career.races += 1
            career.finishes += finish_ms is not None
            if len(people) > 1:
                career.wins += won
                career.streak = career.streak + 1 if won else 0
                career.best_streak = max(career.best_streak, career.streak)
            if won:
                self._wins.update((period, player) for period in during)
            if not person["is_first"]:
                continue
            merit = LONGEST_RUN_MS + 52 - person["home"] if finish_ms is None else finish_ms
            self._attempts.append((person["home"], person["moves"], finish_ms, merit, person["deal"], player))
            if finish_ms is not None and person["difficulty"] and person["kind"] != "practice":
                self._times += [(each, person["difficulty"], player, finish_ms, person["race"]) for each in during]
        if people[0]["rated"]:
            self._rate([person for person in counted if person["is_first"]])

    def _rate(self, people: Sequence[Row]) -> None:
        careers = [self._careers[person["player"]] for person in people]
        skills = [Skill(career.mu, career.sigma) for career in careers]
        if not (rated := rate(skills, [person["place"] for person in people])):
            return
        for person, career, before, after in zip(people, careers, skills, rated, strict=True):
            career.mu, career.sigma = after.mu, after.sigma
            career.rated_races += 1
            self._ratings.append((before.rating, after.rating, person["race"], person["seat"]))

    async def save(self, db: Database) -> None:
        writes: dict[str, Sequence[tuple[Any, ...]]] = {
            "INSERT OR REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)": [
                (player, *vars(career).values(), career.merit) for player, career in self._careers.items()
            ],
            "INSERT INTO wins VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET merit = merit + excluded.merit": [
                (period, player, -wins) for (period, player), wins in self._wins.items()
            ],
            "INSERT INTO best_times VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET merit = excluded.merit, race = excluded.race WHERE excluded.merit < merit": self._times,
            "UPDATE attempts SET home = ?, moves = ?, finish_ms = ?, merit = ? WHERE deal = ? AND player = ?": (
                self._attempts
            ),
            "UPDATE results SET rating_before = ?, rating_after = ? WHERE race = ? AND seat = ?": self._ratings,
        }
        for sql, rows in writes.items():
            if rows:
                await db.executemany(sql, rows)

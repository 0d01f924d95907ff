"""What results count for: careers, ratings, wins, best times and first attempts.

A race that has just ended and a rebuild from all results go through the same `Scores.add`, so they agree.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from albert_server.play.policy import Policy
from albert_server.play.ratings import PROVISIONAL_RACES, Skill, rate
from albert_shared.protocol.records import Period
from albert_shared.runs import LONGEST_RUN_MS

_PROVISIONAL_HANDICAP = 1_000_000
_MU = attrgetter("mu")


class SeatResult(NamedTuple):
    seat: int
    player: int | None
    """`None` for a bot or a ghost."""
    place: int
    home: int
    moves: int
    finish_ms: int | None
    too_fast: bool
    absent: bool
    barely_played: bool
    timed_by_client: bool
    is_first_attempt: bool
    has_handicap: bool


class EndedRace(NamedTuple):
    """A race that is not void, without the seats of removed players."""

    id: int
    policy: Policy
    deal: str
    difficulty: str | None
    rated: bool
    ended_at: datetime
    sprint: bool
    played_on: bool
    seats: Sequence[SeatResult]


@dataclass
class Rating:
    rated_races: int = 0
    mu: float = Skill().mu
    sigma: float = Skill().sigma

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def merit(self) -> int | None:
        """Its place on the ratings board, where a provisional rating stands below every established one."""
        if not self.rated_races:
            return None
        return _PROVISIONAL_HANDICAP * (self.rated_races < PROVISIONAL_RACES) - self.skill.rating


@dataclass
class Career(Rating):
    """Its rating is for whole deals."""

    races: int = 0
    finishes: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


class FinishTime(NamedTuple):
    period: str
    difficulty: str
    player: int
    ms: int
    race: int


class FirstAttempt(NamedTuple):
    deal: str
    merit: int
    """Lower is better."""
    player: int
    race: int
    daily: bool
    home: int
    moves: int
    finish_ms: int | None


class NewRating(NamedTuple):
    race: int
    seat: int
    before: int
    after: int


def periods(moment: datetime) -> dict[Period, str]:
    return {"all": "all", "month": f"{moment:%Y-%m}", "week": f"{moment:%G-W%V}"}


class Scores:
    """What some races, added in the order of their ending, do to the careers of those in them and to the boards."""

    def __init__(self, careers: Mapping[int, Career], sprint_ratings: Mapping[int, Rating]) -> None:
        self.careers = defaultdict(Career, careers)
        self.sprint_ratings = defaultdict(Rating, sprint_ratings)
        self.wins: Counter[tuple[str, int]] = Counter()
        """By period and player."""
        self.times: list[FinishTime] = []
        self.attempts: list[FirstAttempt] = []
        self.ratings: list[NewRating] = []

    def add(self, race: EndedRace) -> None:
        people = {seat.player: seat for seat in race.seats if seat.player and not seat.absent}
        counted = {player: seat for player, seat in people.items() if not seat.too_fast}
        best_place = min((seat.place for seat in race.seats if not seat.too_fast), default=0)
        during = list(periods(race.ended_at).values())
        for player, seat in counted.items():
            career = self.careers[player]
            career.races += 1
            career.finishes += seat.finish_ms is not None
            if len(people) > 1:
                self._add_contest(player, during, won=seat.finish_ms is not None and seat.place == best_place)
            if seat.is_first_attempt and not seat.has_handicap:
                self._add_first_attempt(race, player, seat, during)
        if race.rated:
            rated = {player: seat for player, seat in counted.items() if seat.is_first_attempt}
            self._rate(race.id, rated, self.sprint_ratings if race.sprint else self.careers)

    def _add_contest(self, player: int, during: Sequence[str], *, won: bool) -> None:
        career = self.careers[player]
        career.wins += won
        career.streak = career.streak + 1 if won else 0
        career.best_streak = max(career.best_streak, career.streak)
        if won:
            self.wins.update((period, player) for period in during)

    def _add_first_attempt(self, race: EndedRace, player: int, seat: SeatResult, during: Sequence[str]) -> None:
        merit = LONGEST_RUN_MS + 52 - seat.home if seat.finish_ms is None else seat.finish_ms
        if not (race.sprint or race.played_on):  # a deal's board compares whole games
            is_daily = race.policy.is_daily
            self.attempts.append(
                FirstAttempt(race.deal, merit, player, race.id, is_daily, seat.home, seat.moves, seat.finish_ms)
            )
        if seat.finish_ms is not None and race.difficulty and not (race.policy.is_practice or seat.timed_by_client):
            self.times += [FinishTime(period, race.difficulty, player, seat.finish_ms, race.id) for period in during]

    def _rate(self, race: int, people: Mapping[int, SeatResult], ratings: Mapping[int, Rating]) -> None:
        """Anyone can lose rating. Without a finish, a gain takes a real attempt, and is only for beating other ones."""
        rated = _new_skills(people, ratings)
        serious = {player: seat for player, seat in people.items() if not seat.barely_played}
        earned = rated if len(serious) == len(people) else _new_skills(serious, ratings)
        for player, after in rated.items():
            rating, seat = ratings[player], people[player]
            before = rating.skill
            if seat.finish_ms is None and after.mu > before.mu:
                after = min(after, max(before, earned.get(player, before), key=_MU), key=_MU)
            rating.mu, rating.sigma = after.mu, after.sigma
            rating.rated_races += 1
            self.ratings.append(NewRating(race, seat.seat, before.rating, after.rating))


def _new_skills(people: Mapping[int, SeatResult], ratings: Mapping[int, Rating]) -> dict[int, Skill]:
    """Empty if their race says nothing."""
    skills = rate([ratings[player].skill for player in people], [seat.place for seat in people.values()])
    return dict(zip(people, skills, strict=True)) if skills else {}

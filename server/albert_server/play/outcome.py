"""How a race came out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from albert_server.play.racer import Racer
from albert_server.play.terms import RaceTerms, old_difficulty
from albert_shared.protocol.records import RaceResult, Standing


@dataclass(frozen=True)
class Placing:
    place: int
    racer: Racer
    barely_played: bool = False
    """They did not finish, and did too little for beating them, or being ahead, to show any skill."""

    @property
    def standing(self) -> Standing:
        racer = self.racer
        return Standing(
            name=racer.entrant.name,
            place=self.place,
            finished=racer.finish_ms is not None,
            home=racer.best,
            moves=racer.moves,
            seconds=None if racer.finish_ms is None else racer.finish_ms / 1000,
            state=racer.state,
            kind=racer.entrant.kind,
            seat=racer.seat,
            actions=racer.actions,
            too_fast=racer.too_fast,
            absent=racer.is_absent,
            timed_by_client=racer.entrant.timed_by_client and racer.finish_ms is not None,
            head_start=racer.entrant.head_start,
            assisted=racer.entrant.assisted,
        )


@dataclass(frozen=True)
class Outcome:
    terms: RaceTerms
    elapsed_ms: int
    placings: tuple[Placing, ...]
    """Best first."""

    def unrated_result(self, ended_at: datetime) -> RaceResult:
        """The result as far as the race itself knows it. Ratings come with recording it."""
        terms = self.terms
        return RaceResult(
            id=terms.id,
            deal=terms.deal,
            kind=terms.policy.kind,
            difficulty=old_difficulty(terms.difficulty),
            category=terms.difficulty,
            sprint=terms.sprint,
            played_on=terms.played_on,
            strict=terms.strict,
            rated=False,
            ended_at=ended_at,
            seconds=self.elapsed_ms / 1000,
            players=tuple(placing.standing for placing in self.placings),
        )


def rank(racers: Sequence[Racer]) -> list[tuple[int, Racer]]:
    """Finishers by time, then the others by the most cards they had home. Equals share a place."""

    def merit(racer: Racer) -> tuple[int, int]:
        return -racer.best, racer.finish_ms or 0

    ordered = sorted(racers, key=merit)
    merits = [merit(racer) for racer in ordered]
    return [(merits.index(merit(racer)) + 1, racer) for racer in ordered]


def points(standing: Standing, standings: Sequence[Standing]) -> int:
    """For the room's table: one for each racer who came and was beaten, and one for finishing."""
    return sum(other.place > standing.place and not other.absent for other in standings) + standing.finished

"""How a race came out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from albert_server.play.racer import Racer
from albert_server.play.terms import RaceTerms


@dataclass(frozen=True)
class Placing:
    place: int
    racer: Racer


@dataclass(frozen=True)
class Outcome:
    terms: RaceTerms
    elapsed_ms: int
    placings: tuple[Placing, ...]
    """Best first."""


def rank(racers: Sequence[Racer]) -> tuple[Placing, ...]:
    """Finishers by time, then the others by the most cards they had home. Equals share a place."""

    def merit(racer: Racer) -> tuple[int, int]:
        return -racer.best, racer.finish_ms or 0

    ordered = sorted(racers, key=merit)
    merits = [merit(racer) for racer in ordered]
    return tuple(Placing(merits.index(merit(racer)) + 1, racer) for racer in ordered)


def points(placing: Placing, placings: Sequence[Placing]) -> int:
    """For the room's table: one for each racer who was beaten, and one for finishing."""
    return sum(other.place > placing.place for other in placings) + (placing.racer.state == "finished")

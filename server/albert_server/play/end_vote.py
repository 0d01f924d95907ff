"""Ending a rated race early, which takes the consent of those who are still in it."""

from __future__ import annotations

import math

from albert_server.play.outages import Outages
from albert_server.play.race import Race

CONSENT_LASTS = 30
"""Seconds for everyone to agree. With longer, a racer could wait to agree until they lead."""


class EndVote:
    def __init__(self, outages: Outages, seat_hold: float) -> None:
        self.agreed: set[int] = set()
        """Empty unless a vote is open."""
        self._outages, self._seat_hold = outages, seat_hold
        self._opened_at = 0.0

    def agree(self, member: int, now: float) -> None:
        if not self.agreed:
            self._opened_at = now
        self.agreed.add(member)

    def lapses_at(self) -> float:
        return self._outages.after(self._opened_at, CONSENT_LASTS) if self.agreed else math.inf

    def passes_at(self, race: Race) -> float:
        """Whoever is gone cannot object. While others still race, they first get the time to come back from a blip."""
        racing = race.still_racing()
        absences = [racer.gone_since for racer in racing if racer.entrant.id not in self.agreed]
        if not self.agreed or None in absences:
            return math.inf
        patience = self._seat_hold if any(racer.gone_since is None for racer in racing) else 0
        return max((self._outages.after(since, patience) for since in absences if since is not None), default=-math.inf)

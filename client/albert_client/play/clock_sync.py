"""The race clock between the server's readings of it."""

from __future__ import annotations

import math

from albert_shared.protocol import events
from albert_shared.runs import LONGEST_RUN_MS


class ClockSync:
    """`now` is in seconds, on any steady clock that goes on while the machine sleeps."""

    def __init__(self, reading: events.RaceClock, now: float) -> None:
        self.paused, self.deadline_ms = reading.paused, reading.deadline_ms
        self._elapsed_ms: float = reading.elapsed_ms
        self._read_at = now

    def follow(self, reading: events.RaceClock, now: float) -> None:
        """A message can only be late, so of two readings the further on is the truer. Only a pause sets it back."""
        self._elapsed_ms = reading.elapsed_ms if reading.paused else max(reading.elapsed_ms, self.elapsed_ms(now))
        self.paused, self.deadline_ms, self._read_at = reading.paused, reading.deadline_ms, now

    def elapsed_ms(self, now: float) -> float:
        return self._elapsed_ms + (0 if self.paused else (now - self._read_at) * 1000)

    def stamp(self, now: float) -> int:
        """The `ms` of an action made now. It is rounded up, since it must not be shorter than the truth."""
        return min(math.ceil(self.elapsed_ms(now)), LONGEST_RUN_MS)

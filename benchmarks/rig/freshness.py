"""How old progress is when it is seen."""

from __future__ import annotations

import time
from collections import defaultdict
from typing import Any


class Stopwatch:
    """Times moves from when they were due until one viewer has seen them counted."""

    def __init__(self, ages: list[float]) -> None:
        self._unseen: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self._ages = ages

    def start(self, seat: int, moves_after: int, due: float) -> None:
        self._unseen[seat].append((moves_after, due))

    def see(self, progress: dict[str, Any]) -> None:
        for racer in progress["racers"]:
            unseen = self._unseen[racer["seat"]]
            while unseen and unseen[0][0] <= racer["moves"]:
                self._ages.append(time.monotonic() - unseen.pop(0)[1])

    def stop(self) -> int:
        """Count those that are still unseen at their age now, and say how many they were."""
        ages = [time.monotonic() - due for unseen in self._unseen.values() for _, due in unseen]
        self._unseen.clear()
        self._ages += ages
        return len(ages)

"""How long a room gathers changes before it sends the latest state.

Sending costs more than anything else that the server does, so this is where it gives way as it fills up.
"""

from __future__ import annotations

_QUICKEST = 0.12
_SLOWEST = 5.0
_CROWD = 8


class ProgressRate:
    def __init__(self) -> None:
        self.connections = 0

    def delay(self, audience: int, *, matters: bool) -> float:
        """Seconds. A card freed or sent home, or a racer's state, `matters`; a count of moves can wait."""
        if audience > _CROWD:
            return _QUICKEST  # in a large room many changes share each frame anyway
        if matters:
            return _QUICKEST + self.connections / 5000
        return min(_SLOWEST, 2 * _QUICKEST + self.connections / 500)

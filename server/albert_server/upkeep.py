"""What a server does again and again without being asked."""

from __future__ import annotations

import asyncio
import itertools
import logging
import time
from collections.abc import Coroutine
from typing import Any

from albert_server.live.lobby import Lobby
from albert_server.metrics import Metrics

log = logging.getLogger(__name__)

HEARTBEAT = 1
"""Seconds between savings of the clock, and so the most race time that a crash can give back."""
_BEATS_BETWEEN_TIDYING = 60

_LAG_PROBE = 0.25
_LAG_MEMORY = 0.8
_OVERLOADED_AT = 0.05
_FEW_CONNECTIONS = 500
"""With fewer, it is the machine that is slow, and turning people away would not help."""


class Upkeep:
    def __init__(self, lobby: Lobby, metrics: Metrics) -> None:
        self._lobby, self._metrics = lobby, metrics

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        return [self._beat(), self._watch_the_load(), self._lobby.presence.pulse.keep_taking()]

    async def _beat(self) -> None:
        lobby, services = self._lobby, self._lobby.services
        for beat in itertools.count(1):
            await services.clock.sleep(HEARTBEAT)
            lobby.listing.refresh()
            services.tempo.connections = len(lobby.presence.peers)
            tidying = beat % _BEATS_BETWEEN_TIDYING == 0
            if tidying:
                services.limits.forget_the_refilled()
            # An empty server still writes now and then, which is how it notices a failing disk.
            if lobby.rooms or tidying:
                await services.storage.journal.heartbeat(services.clock.now())

    async def _watch_the_load(self) -> None:
        """A loop that keeps running late has no time for newcomers. This is about real time, not the game's."""
        usual_lag = 0.0
        while True:
            due = time.monotonic() + _LAG_PROBE
            await asyncio.sleep(_LAG_PROBE)
            lag = max(0, time.monotonic() - due)
            self._metrics.loop_lag.observe(lag)
            # Capped, so that one long stall does not pass for lasting load.
            usual_lag = _LAG_MEMORY * usual_lag + (1 - _LAG_MEMORY) * min(lag, 2 * _OVERLOADED_AT)
            overloaded = usual_lag > _OVERLOADED_AT and len(self._lobby.presence.peers) > _FEW_CONNECTIONS
            if overloaded != self._lobby.overloaded:
                log.warning("Overloaded: turning newcomers away." if overloaded else "No longer overloaded.")
                self._lobby.overloaded = overloaded

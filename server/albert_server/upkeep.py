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
from albert_server.overload import LoadGauge

log = logging.getLogger(__name__)

HEARTBEAT = 1
"""Seconds between savings of the clock, and so the most race time that a crash can give back."""
_BEATS_BETWEEN_TIDYING = 60

_LOAD_PROBE = 0.25


class Upkeep:
    def __init__(self, lobby: Lobby, metrics: Metrics) -> None:
        self._lobby, self._metrics = lobby, metrics

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        return [self._beat(), self._watch_the_load(), self._lobby.presence.pulse.keep_taking()]

    async def _beat(self) -> None:
        lobby, services = self._lobby, self._lobby.services
        for beat in itertools.count(1):
            await services.clock.sleep(HEARTBEAT)
            lobby.pair_seekers()
            lobby.listing.refresh()
            services.tempo.connections = len(lobby.presence.peers)
            tidying = beat % _BEATS_BETWEEN_TIDYING == 0
            if tidying:
                services.limits.forget_the_refilled()
            # An empty server still writes now and then, which is how it notices a failing disk.
            if lobby.rooms or tidying:
                await services.storage.journal.heartbeat(services.clock.now())

    async def _watch_the_load(self) -> None:
        """This is about real time, not the game's."""
        lobby, writer, gauge = self._lobby, self._lobby.services.storage.writer, LoadGauge()
        while True:
            began, cpu, writer.slowest_ack = time.monotonic(), time.process_time(), 0
            await asyncio.sleep(_LOAD_PROBE)
            took = time.monotonic() - began
            self._metrics.loop_lag.observe(lag := max(0, took - _LOAD_PROBE))
            gauge.read((time.process_time() - cpu) / took, max(lag, writer.slowest_ack), len(lobby.presence.peers))
            if gauge.overloaded != lobby.overloaded:
                lobby.overloaded = gauge.overloaded
                log.warning("Overloaded: turning newcomers away." if gauge.overloaded else "No longer overloaded.")

"""`/healthz` and `/metrics`."""

from __future__ import annotations

import asyncio
import hmac
import math

from prometheus_client import generate_latest
from websockets.datastructures import Headers

from albert_server.live.services import Services
from albert_server.metrics import Metrics
from albert_server.refusal import Refusal

_PROBE_LASTS = 1
_PROBE_PATIENCE = 3


class Monitoring:
    def __init__(self, services: Services, metrics: Metrics) -> None:
        self._services, self._metrics = services, metrics
        self._probe: asyncio.Task[None] | None = None
        self._probed_at = -math.inf

    async def check_health(self) -> None:
        """Raises `Refusal` unless a write gets to the disk. Callers share one, so they need no rate limit."""
        storage, now = self._services.storage, self._services.clock.now()
        if not storage.writer.failing:
            if not self._probe or (self._probe.done() and now >= self._probed_at + _PROBE_LASTS):
                self._probe, self._probed_at = asyncio.create_task(storage.journal.heartbeat(now)), now
            if (await asyncio.wait([self._probe], timeout=_PROBE_PATIENCE))[0]:
                return self._probe.result()
        raise Refusal("storage_failing", "The server cannot write to its disk just now.")

    def read_metrics(self, address: str, headers: Headers) -> bytes:
        """In Prometheus's text format, for the bearer of the token."""
        token, failures = self._services.settings.metrics_token, self._services.limits.wrong_passwords
        if not token:
            raise Refusal("not_found", "Metrics are off: the operator turns them on with metrics_token.")
        failures.check(address)
        scheme, _, given = next(iter(headers.get_all("Authorization")), "").partition(" ")
        matches = hmac.compare_digest(given.encode(errors="replace"), token.get_secret_value().encode())
        if scheme.lower() != "bearer" or not matches:
            failures.spend(address)
            raise Refusal("wrong_token", "Send the metrics token, as 'Authorization: Bearer TOKEN'.")
        return generate_latest(self._metrics.registry)

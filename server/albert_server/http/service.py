"""All HTTP connections.

Each serves one request. A proxy may send a WebSocket's handshake down any connection that it finds still open, and
by then this one would belong to aiohttp.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from aiohttp import web

from albert_server.http.routes import Site

STALL_SECONDS = 120
"""A client may be as slow as it likes, but is cut off once nothing at all has moved for this long."""
_SHUTDOWN_PATIENCE = 0.5


class HttpService:
    """Made by `serving_http`."""

    def __init__(self, handlers: web.Server) -> None:
        self.connections: set[_Connection] = set()
        self._handlers = handlers

    def accept(self, transport: asyncio.Transport, received: bytes, on_lost: Callable[[], object]) -> None:
        """Take over a connection, which has so far sent the head of a request."""

        def forget() -> None:
            self.connections.discard(connection)
            on_lost()

        self.connections.add(connection := _Connection(transport, self._handlers(), forget))
        transport.set_protocol(connection)
        connection.data_received(received)


@contextlib.asynccontextmanager
async def serving_http(site: Site) -> AsyncIterator[HttpService]:
    runner = web.AppRunner(
        site.application(),
        access_log=None,
        auto_decompress=False,
        handler_cancellation=True,
        shutdown_timeout=_SHUTDOWN_PATIENCE,
    )
    await runner.setup()
    assert runner.server
    service = HttpService(runner.server)
    try:
        yield service
    finally:
        for connection in tuple(service.connections):
            connection.transport.abort()
        await runner.cleanup()


class _Connection(asyncio.Protocol):
    """Stands in front of aiohttp's protocol, to learn when the connection ends and to end one that has stalled."""

    def __init__(self, transport: asyncio.Transport, handler: asyncio.Protocol, on_lost: Callable[[], object]) -> None:
        self.transport, self._handler, self._on_lost = transport, handler, on_lost
        self._has_moved = False
        self._unsent = 0
        self._timer = asyncio.get_running_loop().call_later(STALL_SECONDS, self._check_progress)
        handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def eof_received(self) -> bool:
        return True  # a client that has finished sending may still be reading

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._has_moved = True
        self._handler.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        self._on_lost()
        self._handler.connection_lost(error)

    def _check_progress(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        if self._has_moved or unsent != self._unsent:
            self._has_moved, self._unsent = False, unsent
            self._timer = asyncio.get_running_loop().call_later(STALL_SECONDS, self._check_progress)
        else:
            self.transport.abort()

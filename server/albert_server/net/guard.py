"""The limits that apply below the level of messages."""

from __future__ import annotations

import contextlib
from typing import Any

from websockets.asyncio.server import ServerConnection

from albert_server.net.gate import Gate
from albert_server.refusal import Refusal


def guarded_connection(gate: Gate, unread_bytes: int) -> type[ServerConnection]:
    class GuardedConnection(ServerConnection):
        async def handshake(self, *arguments: Any, **options: Any) -> None:
            # A connection that is not open after this is closed, without a word: it may not even speak HTTP.
            with contextlib.suppress(Refusal), gate.on_the_doorstep(self):
                await super().handshake(*arguments, **options)

        def data_received(self, data: bytes) -> None:
            # websockets answers each ping by itself, however many answers are already waiting to be read.
            super().data_received(data)
            if self.transport.get_write_buffer_size() > unread_bytes:
                self.transport.abort()

    return GuardedConnection

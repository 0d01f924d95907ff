"""Noticing connections that have died without a word.

Pinging every connection, even those that are talking, would be a tenth of all the server's work at 10,000 racers.
This pings only the silent.
"""

from __future__ import annotations

import asyncio
import itertools
from collections import deque
from collections.abc import Iterator

from albert_server.websocket.connection import Connection

ROUND = 10
"""Seconds between two looks at one connection."""
GROUPS = 40
_PING_AT = 2
_GIVE_UP_AT = 4


class Keepalive:
    """Holds every open connection."""

    def __init__(self) -> None:
        # Looked at a group at a time, so that a crowd of idle spectators is not pinged all at once.
        self._groups: deque[set[Connection]] = deque(set() for _ in range(GROUPS))
        self._next_group = itertools.cycle(tuple(self._groups))

    def __iter__(self) -> Iterator[Connection]:
        return iter([connection for group in self._groups for connection in group])

    def add(self, connection: Connection) -> None:
        next(self._next_group).add(connection)

    def remove(self, connection: Connection) -> None:
        for group in self._groups:
            group.discard(connection)

    async def run(self) -> None:
        """In real time, like the network."""
        while True:
            await asyncio.sleep(ROUND / GROUPS)
            self.check_next_group()

    def check_next_group(self) -> None:
        self._groups.rotate()
        for connection in tuple(self._groups[0]):
            connection.silent_rounds += 1
            if connection.silent_rounds == _PING_AT:
                connection.ping()
            elif connection.silent_rounds >= _GIVE_UP_AT:
                connection.abort()

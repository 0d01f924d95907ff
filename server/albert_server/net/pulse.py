"""Noticing connections that have died without a word.

websockets' own keepalive runs a task for each connection and pings even those that are talking,
which at 10,000 racers is a tenth of all the server's work. This pings only the silent.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
from collections import deque

from websockets.exceptions import ConnectionClosed

from albert_server.net.peer import Peer

ROUND = 10
"""Seconds between two looks at one connection."""
GROUPS = 40
_PING_AT = 2
_GIVE_UP_AT = 4


class Pulse:
    def __init__(self) -> None:
        # Looked at a group at a time, so that a crowd of idle spectators is not pinged all at once.
        self._groups: deque[set[Peer]] = deque(set() for _ in range(GROUPS))
        self._next_group = itertools.cycle(tuple(self._groups))
        self._pings: set[asyncio.Task[None]] = set()

    def add(self, peer: Peer) -> None:
        next(self._next_group).add(peer)

    def remove(self, peer: Peer) -> None:
        for group in self._groups:
            group.discard(peer)

    async def keep_taking(self) -> None:
        """In real time, like the network."""
        while True:
            await asyncio.sleep(ROUND / GROUPS)
            self.take_next_group()

    def take_next_group(self) -> None:
        self._groups.rotate()
        for peer in self._groups[0]:
            peer.silent_rounds += 1
            if peer.silent_rounds == _PING_AT:
                self._pings.add(ping := asyncio.create_task(_ping(peer)))
                ping.add_done_callback(self._pings.discard)
            elif peer.silent_rounds >= _GIVE_UP_AT:
                peer.connection.transport.abort()


async def _ping(peer: Peer) -> None:
    with contextlib.suppress(ConnectionClosed):
        await (await peer.connection.ping())
        peer.silent_rounds = 0

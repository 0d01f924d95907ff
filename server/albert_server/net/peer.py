"""The sending side of connections."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from websockets.asyncio.server import ServerConnection, broadcast

from albert_server.metrics import Metrics
from albert_server.refusal import Refusal
from albert_server.storage.accounts import Player
from albert_server.storage.writer import Writer
from albert_shared.protocol import write_event
from albert_shared.protocol.events import Bye, Error, Event
from albert_shared.protocol.wire import write_ack

if TYPE_CHECKING:
    from albert_server.live.room import LiveRoom

CLOSE_PATIENCE = 1


class Peer:
    """One connection."""

    __slots__ = ("address", "connection", "dismissed", "owes", "player", "room", "silent_rounds")

    def __init__(self, connection: ServerConnection, address: str) -> None:
        self.connection, self.address = connection, address
        self.player: Player | None = None
        """`None` for someone who only watches."""
        self.room: LiveRoom | None = None
        self.dismissed = False
        """Told to go: nothing more that it sends is obeyed."""
        self.silent_rounds = 0
        self.owes = 0
        """Work done for it, in messages' worth, that its pace has yet to count."""

    def require_player(self) -> Player:
        if not self.player:
            raise Refusal("nameless", "Without a name you can only watch: connect again with one.")
        return self.player


class Post:
    """Sends events. It never waits for a peer, and cuts off one that falls too far behind."""

    def __init__(self, writer: Writer, metrics: Metrics, unread_bytes: int) -> None:
        self._writer, self._metrics, self._unread_bytes = writer, metrics, unread_bytes
        self._closing: set[asyncio.Task[None]] = set()

    def send(self, peers: Collection[Peer], event: Event) -> None:
        """Send once everything that led up to the event is stored."""
        if peers:
            self._writer.after_commit(self._deliver, tuple(peers), write_event(event))

    def acknowledge(self, peer: Peer, race: int, n: int) -> None:
        self._writer.after_commit(self._deliver, (peer,), write_ack(race, n))

    def send_now(self, peers: Iterable[Peer], event: Event) -> None:
        """Send ahead of what waits for the disk: only for events that promise nothing unstored."""
        self._deliver(peers, write_event(event))

    def refuse(self, peer: Peer, ref: int | None, why: Refusal) -> None:
        self.count(why)
        send = self.send_now if self._writer.failing else self.send
        send((peer,), Error(ref=ref, code=why.code, message=str(why)))

    def dismiss(self, peer: Peer, why: Refusal, *, retry: bool = False) -> None:
        """Say why, and close the connection."""
        if not peer.dismissed:
            peer.dismissed = True
            self.count(why)
            self.send_now((peer,), Bye(code=why.code, message=str(why), retry=retry))
            task = asyncio.create_task(_close(peer.connection))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

    def count(self, refusal: Refusal) -> None:
        self._metrics.refusals.labels(refusal.code).inc()

    def _deliver(self, peers: Iterable[Peer], frame: bytes) -> None:
        connections = []
        for peer in peers:
            transport = peer.connection.transport
            if transport.is_closing():
                continue
            if transport.get_write_buffer_size() <= self._unread_bytes:
                connections.append(peer.connection)
            else:
                self._metrics.refusals.labels("not_reading").inc()
                transport.abort()
        broadcast(connections, frame, text=True)


async def _close(connection: ServerConnection) -> None:
    # A close waits for the write buffer to drain, which it never does if the peer has stopped reading.
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(connection.close(), CLOSE_PATIENCE)
    connection.transport.abort()

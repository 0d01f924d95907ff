"""Bad networks and bad peers, all on loopback."""

import asyncio
import contextlib
import socket

from albert_client import StatusChanged


class Relay:
    """Stands between clients and a server, and loses what it is told to."""

    def __init__(self, port):
        self.passes_requests = self.passes_events = self.accepts = True
        self._target = port
        self._near, self._far = [], []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def cut(self, *, server_notices=True):
        """End the connections, and take no more until `mend`."""
        self.accepts = False
        for writer in self._near + self._far * server_notices:
            writer.transport.abort()

    def mend(self):
        self.passes_requests = self.passes_events = self.accepts = True

    async def _carry(self, from_client, to_client):
        if not self.accepts:
            to_client.transport.abort()
            return
        self._near.append(to_client)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._far.append(to_server)
        requests = asyncio.create_task(_pump(from_client, to_server, lambda: self.passes_requests))
        await _pump(from_server, to_client, lambda: self.passes_events)
        to_client.close()
        await requests


async def _pump(reader, writer, passes):
    with contextlib.suppress(ConnectionError):
        while chunk := await reader.read(1 << 16):
            if passes() and not writer.is_closing():
                writer.write(chunk)


def statuses(client):
    """A list that keeps up with the client's changes of status."""
    seen = []
    client.listen(lambda event: isinstance(event, StatusChanged) and seen.append(event.status))
    return seen


def heard(client, kind):
    """A list that keeps up with the client's events of one type."""
    seen = []
    client.listen(lambda event: isinstance(event, kind) and seen.append(event))
    return seen


def narrow_socket(port):
    """A connected socket that holds little, so that not reading from it soon blocks the sender."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", port))
    return narrow


def narrow_server_side(server, name):
    """The same for the server's end of a player's connection, which is returned."""
    [subscriber] = [
        subscriber
        for subscriber in server.server.lobby.presence.subscribers
        if subscriber.player and subscriber.player.name == name
    ]
    subscriber.channel.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    return subscriber.channel.transport

"""The server, put together."""

from __future__ import annotations

import asyncio
import contextlib
import errno
import socket
from collections.abc import AsyncIterator

from websockets.asyncio import server as websockets

from albert_server.admin.control import taking_orders
from albert_server.admin.office import Office
from albert_server.clock import Clock
from albert_server.dealing.dealer import Dealer
from albert_server.dealing.prover import Prover
from albert_server.live.lobby import Lobby
from albert_server.live.services import Services
from albert_server.metrics import Metrics
from albert_server.net.conversation import Conversation
from albert_server.net.gate import Gate
from albert_server.net.guard import guarded_connection
from albert_server.net.limits import Limits
from albert_server.net.peer import CLOSE_PATIENCE, Post
from albert_server.refusal import CannotStart, Refusal
from albert_server.settings import Settings
from albert_server.storage import open_storage
from albert_server.storage.database import reading_back
from albert_server.upkeep import Upkeep
from albert_server.web.site import Site
from albert_shared.protocol.events import Notice

_BACKLOG = 4096  # everybody comes back at once after a restart
_DISK_FAILING = Notice(
    code="storage_failing",
    message="The server cannot write to its disk. Play on: your moves will be confirmed as soon as it can.",
)
_DISK_BACK = Notice(code="storage_back", message="The server's disk works again, and nothing was lost.")


class Server:
    """Made by `running`."""

    def __init__(self, services: Services, metrics: Metrics) -> None:
        self.services, self.metrics = services, metrics
        self.port = services.settings.port
        self.lobby = Lobby(services)
        self.gate = Gate(services.settings, services.limits)
        self.site = Site(services, self.gate, metrics)
        self._listeners: list[websockets.Server] = []
        services.storage.writer.on_failing_changed = self._report_disk
        metrics.watch(lambda: self.gate.connections, self.lobby.rooms, services.dealer.pool)

    async def listen(self, host: str) -> websockets.Server:
        """Listen on one more address, always on the same port."""
        settings = self.services.settings
        try:
            listener = await websockets.serve(
                lambda connection: Conversation(connection, self.gate, self.lobby).run(),
                host,
                self.port,
                process_request=self.site.respond,
                create_connection=guarded_connection(self.gate, settings.unread_bytes),
                compression=None,  # it would cost 40 KiB for each connection
                max_size=settings.message_bytes,
                open_timeout=settings.hello_seconds,
                close_timeout=CLOSE_PATIENCE,
                ping_interval=None,  # `Pulse` does this for less
                server_header=None,
                backlog=_BACKLOG,
            )
        except (OSError, UnicodeError) as error:
            raise CannotStart(_why_not_listening(host, self.port, error)) from None
        self.port = listener.sockets[0].getsockname()[1]
        self._listeners = [*(each for each in self._listeners if each.is_serving() or each.connections), listener]
        return listener

    async def _stop(self) -> None:
        """Tell the clients, and wait for none of them for long."""
        self.lobby.stop()
        for listener in self._listeners:
            listener.close(close_connections=False)
        # The last acknowledgements go out with this commit.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.services.storage.journal.heartbeat(self.services.clock.now()), CLOSE_PATIENCE)
        for peer in self.lobby.presence.peers:
            self.services.post.dismiss(peer, Refusal("shutting_down", "The server is restarting."), retry=True)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_PATIENCE):
                for listener in self._listeners:
                    await listener.wait_closed()
        for listener in self._listeners:
            for connection in listener.connections:
                connection.transport.abort()

    def _report_disk(self) -> None:
        services = self.services
        services.post.send_now(
            self.lobby.presence.peers, _DISK_FAILING if services.storage.writer.failing else _DISK_BACK
        )


@contextlib.asynccontextmanager
async def running(
    settings: Settings, clock: Clock | None = None, prover: Prover | None = None
) -> AsyncIterator[Server]:
    """Recover what was stored, and serve for the length of the block. Raises `CannotStart`."""
    if not settings.data_dir:
        raise CannotStart("The server needs a data folder: set data_dir.")
    clock, metrics = clock or Clock(), Metrics()
    async with open_storage(settings.data_dir.expanduser(), clock, metrics) as storage:
        dealer = Dealer(storage.deals, prover or Prover(), settings.pool_size)
        post = Post(storage.writer, metrics, settings.unread_bytes)
        server = Server(Services(settings, clock, storage, post, Limits(settings, clock), dealer), metrics)
        with reading_back(settings.data_dir.expanduser()):
            await dealer.load()
            await server.lobby.recover()
        try:
            await server.listen(settings.host)
        except CannotStart:
            server.lobby.stop()
            raise
        chores = [
            asyncio.create_task(chore) for chore in (dealer.keep_stocked(), *Upkeep(server.lobby, metrics).chores())
        ]
        try:
            async with taking_orders(settings.data_dir.expanduser(), Office(storage, server.lobby)):
                yield server
        finally:
            for chore in chores:
                chore.cancel()
            await server._stop()
            await asyncio.wait(chores)


def _why_not_listening(host: str, port: int, error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use: stop the program that has it, or choose another with --port."
    if code == errno.EACCES:
        return f"You are not allowed to use port {port}: choose one above 1023 with --port."
    if code in (None, errno.EADDRNOTAVAIL) or isinstance(error, socket.gaierror):
        return f"{host} is not an address of this machine: use --host 0.0.0.0 for all of them."
    return f"Cannot listen on {host} port {port} ({error}): check --host and --port."

"""One WebSocket: frames in, to its session, and frames out."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import lru_cache

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from albert_server.live.lobby.lobby import Lobby
from albert_server.live.session import Session, Work

CLOSE_PATIENCE = 1
"""Seconds for a client to take its leave, after which it is cut off."""
_MOST_QUEUED = 16
_TIME_SLICE = 0.005
"""Seconds for which one connection's burst of messages may keep the others waiting."""
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


@lru_cache(maxsize=1)
def _framed(message: bytes) -> bytes:
    """With no mask and no compression, a server's frame is the same for all who get the message."""
    return Frame(Opcode.TEXT, message).serialize(mask=False)


class Connection(asyncio.Protocol):
    """It takes a transport over from the start of the handshake, and is the `Channel` of its session."""

    __slots__ = (
        *("_fragments", "_inbox", "_is_paused", "_lobby", "_on_lost", "_protocol", "_remote", "_unread_bytes", "_work"),
        *("session", "silent_rounds", "transport"),
    )

    def __init__(
        self, transport: asyncio.Transport, remote: str, lobby: Lobby, on_lost: Callable[[Connection], object]
    ) -> None:
        self.transport, self._remote, self._lobby, self._on_lost = transport, remote, lobby, on_lost
        self.session: Session | None = None
        self.silent_rounds = 0
        """How often `Keepalive` has looked since the client was last heard."""
        config = lobby.services.config
        # No compression: it would cost 40 KiB for each connection.
        self._protocol = ServerProtocol(max_size=config.message_bytes)
        self._unread_bytes = config.unread_bytes
        self._fragments = b""
        self._inbox: list[bytes] = []
        self._work: asyncio.Task[None] | None = None
        self._is_paused = False

    def send(self, frame: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._write(_framed(frame))

    def ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        self._cut_off_soon()

    def abort(self) -> None:
        if self._protocol.state is not State.CLOSED:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self.silent_rounds = 0
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                assert isinstance(event, Request)
                self._shake_hands(event)
            elif event.opcode in _DATA:
                self._fragments += event.data
                if event.fin:
                    self._inbox.append(self._fragments)
                    self._fragments = b""
        self._flush()  # answers to pings, and to a close
        self._pass_on()

    def connection_lost(self, error: Exception | None) -> None:
        self._protocol.receive_eof()
        self._inbox.clear()
        self._on_lost(self)
        if session := self.session:
            self.session = None  # it refers back to us
            session.close()

    def _shake_hands(self, request: Request) -> None:
        self._protocol.send_response(self._protocol.accept(request))
        self._flush()
        if self._protocol.state is State.OPEN:
            access, headers = self._lobby.access, request.headers
            address = access.address_of(self._remote, headers.get_all("X-Forwarded-For"))
            credentials = access.credentials.of_handshake(list(headers.raw_items()), request.path)
            self.session = Session(self._lobby, self, address, credentials)

    def _pass_on(self) -> None:
        """Give the session its messages, each once it is done with the last."""
        inbox, began = self._inbox, None
        while inbox and self.session and not self._work:
            rest = self.session.receive(inbox.pop(0))
            if inbox and not rest:
                began = began or time.monotonic()
                rest = asyncio.sleep(0) if time.monotonic() - began > _TIME_SLICE else None
            if rest:
                self._wait_for(rest)
        if (is_behind := len(inbox) > _MOST_QUEUED) != self._is_paused and not self.transport.is_closing():
            self._is_paused = is_behind
            (self.transport.pause_reading if is_behind else self.transport.resume_reading)()

    def _wait_for(self, work: Work) -> None:
        self._work = self._lobby.services.supervisor.run_once("A message", work)
        self._work.add_done_callback(self._go_on)

    def _go_on(self, work: asyncio.Task[None]) -> None:
        self._work, self.silent_rounds = None, 0
        try:
            if not work.cancelled():
                self._pass_on()
        except Exception:
            self._lobby.services.supervisor.report("A message")
            self.transport.abort()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._write(data)

    def _write(self, data: bytes) -> None:
        """Never waits for the client, and cuts off one that falls too far behind. No data means the end."""
        transport = self.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._unread_bytes:
            self._lobby.services.metrics.count_refusal("not_reading")
            transport.abort()
        elif data:
            transport.write(data)
        else:
            # Only our half: closing with input unread would reset the connection, and lose our last words.
            with contextlib.suppress(OSError):
                transport.write_eof()
            self._cut_off_soon()

    def _cut_off_soon(self) -> None:
        asyncio.get_running_loop().call_later(CLOSE_PATIENCE, self.abort)

"""Who is at the door, and whether they may come in."""

from __future__ import annotations

import base64
import contextlib
import hmac
import ipaddress
from collections import Counter
from collections.abc import Iterator

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers

from albert_server.net.limits import Limits
from albert_server.refusal import Refusal
from albert_server.settings import Settings

_IPAddress = ipaddress.IPv4Address | ipaddress.IPv6Address


class Gate:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.connections = 0
        self._settings, self._limits = settings, limits
        self._by_address: Counter[str] = Counter()

    def address_of(self, connection: ServerConnection, headers: Headers) -> str:
        """What limits count a client under: its IPv4 address or IPv6 network, seen through trusted proxies only."""
        peer = connection.remote_address
        address = _parse(peer[0] if peer else "") or ipaddress.IPv4Address(0)
        # Each proxy appends whom it heard from, so everything left of the first stranger is that stranger's word.
        forwarded = ",".join(headers.get_all("X-Forwarded-For")).split(",")
        while forwarded and any(address in network for network in self._settings.trusted_proxies):
            if not (earlier := _parse(forwarded.pop())):
                break
            address = earlier
        return str(address if address.version == 4 else ipaddress.ip_network((int(address), 128)).supernet(64))

    @contextlib.contextmanager
    def admitted(self, address: str) -> Iterator[None]:
        """Count a connection for the length of the block. Raises `Refusal` if it is one too many."""
        if self.connections >= self._settings.connections:
            raise Refusal("server_full", "The server is full: try again in a few minutes.")
        if self._by_address[address] >= self._settings.connections_per_address:
            raise Refusal("too_many_connections", "Too many connections from your address: close some.")
        self.connections += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.connections -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def check_password(self, address: str, headers: Headers, given: str | None = None) -> None:
        """The password comes in `hello`, or as a browser sends it: HTTP Basic, with any user name."""
        if not self._settings.password:
            return
        if not (given := given or _basic_password(headers)):
            raise Refusal("password_required", "This server has a password: give it with --password.")
        self._limits.failures.check(address)
        if not hmac.compare_digest(given.encode(), self._settings.password.get_secret_value().encode()):
            self._limits.failures.spend(address)
            raise Refusal("wrong_password", "That is not this server's password: ask its operator, and use --password.")


def _parse(text: str) -> _IPAddress | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return address.ipv4_mapped or address if address.version == 6 else address


def _basic_password(headers: Headers) -> str | None:
    for value in headers.get_all("Authorization"):
        scheme, _, credentials = value.partition(" ")
        if scheme.lower() == "basic":
            with contextlib.suppress(ValueError):
                return base64.b64decode(credentials).decode().partition(":")[2]
    return None

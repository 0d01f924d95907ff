"""Who is at the door, and whether they may come in."""

from __future__ import annotations

import base64
import contextlib
import hmac
import ipaddress
from collections import Counter
from collections.abc import Iterator
from unicodedata import normalize

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers

from albert_server.net.limits import Limits
from albert_server.refusal import Refusal
from albert_server.settings import Settings

_IPAddress = ipaddress.IPv4Address | ipaddress.IPv6Address
_SMALLEST_DOORSTEP = 16  # one browser alone asks for several things at once


class _Crowd:
    """Connections, counted in all and by address."""

    def __init__(self, most: int, most_each: int) -> None:
        self.size = 0
        self._most, self._most_each = most, most_each
        self._by_address: Counter[str | None] = Counter()

    @contextlib.contextmanager
    def joined(self, address: str | None) -> Iterator[None]:
        if self.size >= self._most:
            raise Refusal("server_full", "The server is full: try again in a few minutes.")
        if address and self._by_address[address] >= self._most_each:
            raise Refusal("too_many_connections", "Too many connections from your address: close some.")
        self.size += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.size -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


class Gate:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._settings, self._limits = settings, limits
        most, most_each = settings.connections, settings.connections_per_address
        self._inside = _Crowd(most, most_each)
        self._outside = _Crowd(max(most, _SMALLEST_DOORSTEP), max(most_each, _SMALLEST_DOORSTEP))

    @property
    def connections(self) -> int:
        return self._inside.size

    def address_of(self, connection: ServerConnection, headers: Headers) -> str:
        """What limits count a client under: its IPv4 address or IPv6 network, seen through trusted proxies only."""
        address = _remote(connection)
        # Each proxy appends whom it heard from, so everything left of the first stranger is that stranger's word.
        forwarded = ",".join(headers.get_all("X-Forwarded-For")).split(",")
        while forwarded and self._is_proxy(address):
            if not (earlier := _parse(forwarded.pop())):
                break
            address = earlier
        return str(address if address.version == 4 else ipaddress.ip_network((int(address), 128)).supernet(64))

    def admitted(self, address: str) -> contextlib.AbstractContextManager[None]:
        """Count a connection for the length of the block. Raises `Refusal` if it is one too many."""
        return self._inside.joined(address)

    def on_the_doorstep(self, connection: ServerConnection) -> contextlib.AbstractContextManager[None]:
        """The same for a handshake or an HTTP request. Whom a proxy speaks for is not known yet."""
        is_proxy = self._is_proxy(_remote(connection))
        return self._outside.joined(None if is_proxy else self.address_of(connection, Headers()))

    def _is_proxy(self, address: _IPAddress) -> bool:
        return any(address in network for network in self._settings.trusted_proxies)

    def check_password(self, address: str, headers: Headers, given: str | None = None) -> None:
        """The password comes in `hello`, or as a browser sends it: HTTP Basic, with any user name."""
        if not self._settings.password:
            return
        if not (given := given or _basic_password(headers)):
            raise Refusal("password_required", "This server has a password: give it with --password.")
        self._limits.wrong_passwords.check(address)
        expected = self._settings.password.get_secret_value()
        if not hmac.compare_digest(normalize("NFC", given).encode(), expected.encode()):
            self._limits.wrong_passwords.spend(address)
            raise Refusal("wrong_password", "That is not this server's password: ask its operator, and use --password.")


def _remote(connection: ServerConnection) -> _IPAddress:
    peer = connection.remote_address
    return _parse(peer[0] if peer else "") or ipaddress.IPv4Address(0)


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

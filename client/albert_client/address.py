"""Server addresses and invites, as people type and paste them."""

from __future__ import annotations

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from albert_client.errors import ClientError
from albert_shared.cards import quoted

DEFAULT_PORT = 7452

_SECURE_SCHEMES = {"ws": False, "http": False, "wss": True, "https": True}
_WRAPPING = " \t\r\n\u00a0\u200b\"'`“”‘’«»<>().,!"
_INVITE = re.compile(r"([^\s\"'`“”‘’«»<(]+)/r/ *([a-z0-9]{1,16})(?![a-z0-9])", re.IGNORECASE)
_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f:.]+")


@dataclass(frozen=True)
class Address:
    """Where a server listens. `str()` gives its `http(s)://` form."""

    host: str
    port: int
    secure: bool = False

    @staticmethod
    def parse(text: str) -> Address:
        """Read a URL, `HOST:PORT` or `HOST`. A bare public name means TLS; any other, the default port."""
        text = text.strip(_WRAPPING)
        bad = ClientError(f"{quoted(text)} is not a server address: write it like http://HOST:{DEFAULT_PORT}.")
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            host, port = url.hostname or "", url.port
            host.encode("idna")
        except ValueError:
            raise bad from None
        if not _HOST.fullmatch(host) or port == 0 or (url.scheme and url.scheme not in _SECURE_SCHEMES):
            raise bad
        if url.scheme:
            secure = _SECURE_SCHEMES[url.scheme]
            return Address(host, port or (443 if secure else 80), secure)
        secure = port == 443 or (port is None and "." in host and not host.endswith(".local") and not _as_ip(host))
        return Address(host, port or (443 if secure else DEFAULT_PORT), secure)

    @property
    def is_loopback(self) -> bool:
        return self.host == "localhost" or bool((ip := _as_ip(self.host)) and ip.is_loopback)

    @property
    def key(self) -> str:
        """The host and port that a secret belongs to. One that was made for TLS never travels without it."""
        host = "localhost" if self.host in ("127.0.0.1", "::1") else self.host
        return f"{'tls:' if self.secure else ''}{host}:{self.port}"

    @property
    def websocket_url(self) -> str:
        return "ws" + str(self).removeprefix("http")

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (443 if self.secure else 80) else f":{self.port}"
        return f"{'https' if self.secure else 'http'}://{host}{port}"


@dataclass(frozen=True)
class Invite:
    """A room's code and, unless only the code was given, its server."""

    server: Address | None
    code: str

    @staticmethod
    def parse(text: str) -> Invite:
        if found := _INVITE.search(text[:2000]):
            return Invite(Address.parse(found[1]), found[2].upper())
        code = re.sub(r"[\s-]", "", text.strip(_WRAPPING))
        if re.fullmatch(r"[A-Za-z0-9]{1,16}", code):
            return Invite(None, code.upper())
        raise ClientError(f"{quoted(text)} is not an invite: it looks like http://HOST:PORT/r/CODE, or just CODE.")


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None

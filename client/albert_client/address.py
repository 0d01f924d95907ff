"""Server addresses and invites, as people type and paste them."""

from __future__ import annotations

import html
import ipaddress
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote, urlsplit

from albert_client.errors import ClientError
from albert_shared.cards import quoted

DEFAULT_PORT = 7452

_SECURE_SCHEMES = {"ws": False, "http": False, "wss": True, "https": True}
_WRAPPING = " \t\r\n\u00a0\u200b\"'`“”‘’«»<>().,!"
_LONGEST_PASTE = 4000
_CODE_LENGTHS = {"/r/": 6, "/t/": 8}
# The server stands right before the path, so a link that a mail filter has put inside its own is still the one read.
_INVITE = re.compile(
    r"""
    (?P<server> (?:https?|wss?):// (?:[^\s/@]*@)? (?:\[[0-9a-f:.]+\]|[\w.-]+) (?::\w*)?
              | (?<![a-z0-9/:.@-]) (?:\[[0-9a-f:.]+\]|[a-z0-9][a-z0-9_.-]*) (?::[0-9]+)? )
    /+ (?: (?P<letter>[rt]) /\ * (?P<code>[a-z0-9]{1,16}) (?![a-z0-9])
         | c/ (?P<slug>[a-z0-9]+(?:-[a-z0-9]+)*)
           (?: /? (?: [?\#](?:[\w%=.+-]*&)*?invite= | (?:\?[\w%=&.+-]*)?\# )
               (?P<token>(?a:[\w-]+)) )? )
    """,
    re.IGNORECASE | re.VERBOSE,
)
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
        text = _visible(text).strip(_WRAPPING)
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
    """The code of a room or a tournament, or a club's short name; and, unless only a code was given, its server."""

    server: Address | None
    code: str
    kind: Literal["room", "tournament", "club"] = "room"
    """A code alone does not show what it is for, and counts as a room's."""
    token: str | None = field(default=None, repr=False)
    """What lets its holder into a club that is by invitation."""

    @staticmethod
    def parse(text: str) -> Invite:
        """Find the invite in what was typed, or pasted from a chat, a mail or a terminal."""
        plain = _unwrapped(text[:_LONGEST_PASTE])
        # A link's label often repeats it with no scheme or cut short, so those with a scheme are preferred.
        found = list(_INVITE.finditer(plain))
        invites = {_invite_in(each): None for each in [each for each in found if "://" in each[0]] or found}
        if len(invites) > 1:
            codes = ", ".join(each.code for each in invites)
            raise ClientError(f"That holds {len(invites)} invites ({codes}): give just one of them.")
        if invites and re.search(r"://[^\s/]*\s+$", plain[: found[0].start()]) and "://" not in found[-1][0]:
            raise ClientError(f"{quoted(text)} has a gap in its address: take that out.")
        if invites:
            return next(iter(invites))
        code = re.sub(r"[\s\u2010-\u2015-]", "", plain.strip(_WRAPPING + "*_#[]"))
        if re.fullmatch(r"[A-Za-z0-9]{1,16}", code):
            return Invite(None, code.upper())
        cause = "is an address with no code in it, so it is" if "://" in plain else "is"
        raise ClientError(f"{quoted(text)} {cause} not an invite: it looks like http://HOST:PORT/r/CODE, or just CODE.")


def _invite_in(found: re.Match[str]) -> Invite:
    server = Address.parse(found["server"])
    if found["slug"]:
        return Invite(server, found["slug"].lower(), "club", found["token"])
    return Invite(server, found["code"].upper(), "room" if found["letter"] in "rR" else "tournament")


def _visible(text: str) -> str:
    """Without colours, marks of direction and places to break a line, and with wide letters made plain."""
    text = unicodedata.normalize("NFKC", re.sub(r"\x1b\[[0-9;]*m", "", text))
    return "".join(each for each in text if unicodedata.category(each) != "Cf")


def _unwrapped(text: str) -> str:
    """With the escapes and line breaks undone that links pick up on their way."""
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    text = _visible(unquote(unquote(text)))
    return mend_links(re.sub(r"\\([/_.:?=#-])", r"\1", text))


def mend_links(text: str) -> str:
    """Join an invite that was broken over two lines."""
    line_break = r"[ \t]{0,9}(?:\r\n?|\n)[ \t>]*"
    text = re.sub(rf"(://[\w.:\[\]-]*(?:/[rtc]?/?)?){line_break}(?=[\w.:/\]-])", _join_address, text)
    return re.sub(rf"(/[rt]/)([A-Z0-9]+){line_break}([A-Z0-9]+)\b", _join_code, text)


def _join_address(broken: re.Match[str]) -> str:
    """The next line may also be a link of its own."""
    return broken[0] if re.match(r"\w+://", broken.string[broken.end() :]) else broken[1]


def _join_code(broken: re.Match[str]) -> str:
    return "".join(broken.groups()) if len(broken[2] + broken[3]) == _CODE_LENGTHS[broken[1]] else broken[0]


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None

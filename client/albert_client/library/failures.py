"""Why a server could not be reached, as a sentence with the way out."""

from __future__ import annotations

import socket
import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit

from albert_client.address import Address
from albert_client.errors import ClientError, Unreachable
from albert_client.library.proxies import Proxy
from albert_shared.text import scrub

# OpenSSL's codes.
_NOT_YET_VALID, _EXPIRED = 9, 10
_OTHER_NAME = (62, 64)


def unreachable(
    address: Address, error: BaseException, proxy: Proxy | None = None, ca_file: str | None = None
) -> Unreachable:
    """For a failure to connect."""
    cause = next((each for each in _causes(error) if isinstance(each, ssl.SSLError | socket.gaierror)), None)
    if isinstance(cause, ssl.SSLCertVerificationError):
        whose = f"{address}, or of the {proxy}," if proxy and proxy.scheme == "https" else address
        way_out = _way_to_trust(address, cause, ca_file)
        return Unreachable(f"The certificate of {whose} is not trusted ({scrub(cause.verify_message)}): {way_out}.")
    if proxy:
        return Unreachable(
            f"Cannot reach {address} through the {proxy}: check that both are running, or add {address.host} to "
            "NO_PROXY."
        )
    if isinstance(cause, ssl.SSLError):
        return Unreachable(f"{address} did not agree to TLS: check the address, or try http:// in place of https://.")
    if isinstance(cause, socket.gaierror):
        return Unreachable(f"Cannot find a machine called {address.host}: check the spelling and your network.")
    return Unreachable(f"No server answers at {address}: check the address, and that the server is running.")


def refused_by_proxy(address: Address, proxy: Proxy, answer: str) -> Unreachable:
    """`answer` is an HTTP status, or a SOCKS library's words."""
    if any(sign in answer.lower() for sign in ("407", "auth", "password")):
        return Unreachable(
            f"The {proxy} refused us for want of the right password: put USER:PASSWORD@ before its host."
        )
    return Unreachable(
        f"The {proxy} refused to connect to {address} ({scrub(answer[:80])}): check the address, ask whoever runs the "
        f"proxy, or add {address.host} to NO_PROXY."
    )


def wrong_answer(address: Address, status: int, location: str | None = None) -> Unreachable:
    """For an answer that our server never gives, and that a reverse proxy in front of it may."""
    if status in (502, 503, 504):
        return Unreachable(
            f"The proxy at {address} gets no answer from the server behind it (status {status}): try again soon, or "
            "tell its operator."
        )
    if status in (401, 403, 407):
        return Unreachable(
            f"Something in front of {address} refused us (status {status}): ask its operator, or try a browser."
        )
    if 300 <= status < 400 and (moved := _server_in(location or "")) not in (None, address):
        return Unreachable(f"{address} sends visitors on to {moved}: if that is the server you mean, use that address.")
    return not_our_server(address)


def no_websockets(address: Address) -> Unreachable:
    return Unreachable(
        f"A proxy in front of {address} does not pass WebSockets: the server's operator must "
        "forward the Upgrade and Connection headers, as deploy/nginx.conf does."
    )


def not_our_server(address: Address) -> Unreachable:
    return Unreachable(f"What answers at {address} is not a working King Albert server: check the address and port.")


def _way_to_trust(address: Address, error: ssl.SSLCertVerificationError, ca_file: str | None) -> str:
    if error.verify_code in (_NOT_YET_VALID, _EXPIRED):
        return "check this machine's clock, or ask the server's operator to renew it"
    if error.verify_code in _OTHER_NAME:
        return "use the name that it was made for, or ask the server's operator"
    if ca_file:
        return f"it was checked against {scrub(ca_file)}, so ask the server's operator for the CA that they use now"
    return f"if it comes from a private CA, run 'king-albert account trust FILE --server {address}'"


def _server_in(url: str) -> Address | None:
    try:
        return Address.parse(url) if urlsplit(url).scheme else None
    except (ValueError, ClientError):
        return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__

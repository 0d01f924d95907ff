"""The life of a user's local server: on the LAN only while it has guests to expect, and gone after its last visitor."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import math
from collections.abc import Callable

from albert_server.refusal import CannotStart
from albert_server.server import Server

log = logging.getLogger(__name__)

LINGER = 10
"""Seconds without a visitor before it exits."""
BROWSER_LINGER = 30 * 60
"""The same once a browser has come or an invite is out, since neither a page nor a guest can start it again."""
GUEST_LINGER = 120
"""Seconds for which it stays on the LAN for a browser that has dropped, or reads on after its room has closed."""
LOOPBACK = "127.0.0.1"


async def live_locally(server: Server, lan_addresses: Callable[[], list[str]]) -> None:
    """Returns when the server should exit. The first of the addresses is the one for invites."""
    clock, lobby = server.services.clock, server.lobby
    changed = asyncio.Event()
    lobby.directory.on_rooms_changed = changed.set
    listeners: dict[str, asyncio.Server] = {}
    last_company, last_guest = clock.now(), -math.inf
    while clock.now() < _time_to_exit(server, last_company):
        changed.clear()
        addresses = lan_addresses()
        lobby.public_url = server.settings.public_url or next(
            (f"http://{address}:{server.port.number}" for address in addresses), None
        )
        hosting = _has_invites_out(server) or any(live.room.policy.has_host for live in lobby.rooms.values())
        if server.site.shell.has_been_served and any(each.address != LOOPBACK for each in lobby.presence.subscribers):
            last_guest = clock.now()
        has_guests = clock.now() < max(last_guest + GUEST_LINGER, lobby.devices.expected_until)
        wanted = addresses if hosting or has_guests else []
        for address in listeners.keys() - wanted:
            listeners.pop(address).close()
        for address in wanted - listeners.keys():
            with contextlib.suppress(CannotStart):  # an interface that is going away; it is tried again
                listeners[address] = await server.port.listen(address)
        timer = clock.call_at(clock.now() + 1, changed.set)
        await changed.wait()
        timer.cancel()
        if lobby.access.sessions.size:
            last_company = clock.now()
    for live in list(lobby.rooms.values()):
        if not live.room.race:
            live.abandon()  # or a room that nobody wants would open the LAN port at every start
    log.info("Nobody is connected. Unfinished games are kept for next time.")


def _has_invites_out(server: Server) -> bool:
    """To a tournament or a club, whose maker need not stay connected."""
    return bool(server.lobby.tournaments.unfinished) or any(True for _ in server.lobby.clubs.registry)


def _time_to_exit(server: Server, last_company: float) -> float:
    linger = BROWSER_LINGER if server.site.shell.has_been_served or _has_invites_out(server) else LINGER
    return max(last_company + linger, server.site.last_visit + linger, server.lobby.devices.expected_until)

"""The life of a user's local server: on the LAN only while it hosts a room, and gone soon after its last visitor."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Callable

from albert_server.refusal import CannotStart
from albert_server.server import Server

log = logging.getLogger(__name__)

LINGER = 10
"""Seconds without a visitor before it exits."""


async def live_locally(server: Server, lan_addresses: Callable[[], list[str]]) -> None:
    """Returns when the server should exit. The first of the addresses is the one for invites."""
    clock, lobby = server.services.clock, server.lobby
    changed = asyncio.Event()
    lobby.directory.on_rooms_changed = changed.set
    listeners: dict[str, asyncio.Server] = {}
    last_company = clock.now()
    while clock.now() < max(last_company, server.site.last_visit) + LINGER:
        changed.clear()
        addresses = lan_addresses()
        lobby.public_url = server.settings.public_url or next(
            (f"http://{address}:{server.port.number}" for address in addresses), None
        )
        hosting = any(live.room.policy.has_host for live in lobby.rooms.values())
        wanted = addresses if hosting else []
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

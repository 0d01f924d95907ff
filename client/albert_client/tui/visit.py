"""The server that the player is on, and the connection to it."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from albert_client.address import Address
from albert_client.files.profile import Profile
from albert_client.launch import LaunchOptions

if TYPE_CHECKING:
    from albert_client.library.api import Api
    from albert_client.library.client import Client
    from albert_client.library.session import ClientEvent


class Visit:
    """Connects only once something needs the server, so that the first screen waits for nothing."""

    def __init__(self, outing: LaunchOptions, listener: Callable[[ClientEvent], None]) -> None:
        self.outing = _destination(outing)
        """The server, name and password to use next."""
        self.client: Client | None = None
        self.ignored: set[int] = set()
        """The members whose chat the player does not want to see."""
        self._listener = listener
        self._connection = contextlib.AsyncExitStack()
        self._one_at_a_time = asyncio.Lock()

    @property
    def place(self) -> str:
        return str(self.outing.server).removeprefix("http://") if self.outing.server else "this machine"

    def name(self) -> str:
        """The name that the player has here, or will get."""
        if self.client and self.client.name:
            return self.client.name
        profile = Profile.load()
        known = profile.server(_address(self.outing)).find(None)
        return self.outing.name or (known.name if known else profile.usual_name())

    def api(self) -> Api:
        from albert_client.library.api import Api

        if self.client:
            return self.client.records()
        return Api(self.outing.server, self.outing.name, password=self.outing.password)

    async def connect(self, outing: LaunchOptions) -> Client:
        """The connection for an outing. If a new one is needed and cannot be made, the old one is kept."""
        from albert_client.library.connecting import connect

        outing = _destination(outing)
        async with self._one_at_a_time:
            if self.client and self.client.status != "closed" and self._is_current(outing):
                return self.client
            connection = contextlib.AsyncExitStack()
            client = await connection.enter_async_context(connect(outing.server, outing.name, password=outing.password))
            client.listen(self._listener)
            old, self._connection = self._connection, connection
            self.client, self.outing = client, replace(outing, name=client.name)
            await old.aclose()
            return client

    def _is_current(self, outing: LaunchOptions) -> bool:
        return outing.server == self.outing.server and outing.name in (None, self.outing.name)

    async def close(self) -> None:
        self.client = None
        await self._connection.aclose()


def _address(outing: LaunchOptions) -> Address | None:
    return Address.parse(outing.server) if isinstance(outing.server, str) else outing.server


def _destination(outing: LaunchOptions) -> LaunchOptions:
    return LaunchOptions(_address(outing), outing.name, outing.password)

"""Connecting under a name, with the secret that the profile keeps for it."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator

from pydantic import ValidationError

from albert_client.address import Address
from albert_client.errors import ClientError, Refused
from albert_client.files.profile import Identity, Profile, UnfinishedRace
from albert_client.library.client import Client
from albert_client.library.route import Route
from albert_client.library.session import ClientEvent
from albert_shared.protocol import PROTOCOL, events
from albert_shared.protocol.requests import Hello
from albert_shared.protocol.wire import describe
from albert_shared.text import check_name


@contextlib.asynccontextmanager
async def connect(
    server: Address | str | None = None,
    name: str | None = None,
    *,
    secret: str | None = None,
    password: str | None = None,
    anonymous: bool = False,
) -> AsyncIterator[Client]:
    """Connect to a server, or to the user's local one, and stay connected for the length of the block.

    The secret for `name` comes from the user's profile, or is made up and saved there. With a `secret`
    of your own, or when `anonymous` (which can only watch), the profile is not written to.
    """
    try:
        name = None if name is None else check_name(name)
    except ValueError as error:
        raise ClientError(str(error)) from None
    route = Route.to(server, Profile.load(), password)
    if anonymous:
        client = await _open(route, None, None)
    elif secret:
        client = await _open(route, name or "Player", secret)
    else:
        client = await _sign_in(route, name)
        client.listen(_UnfinishedRaceRecorder(client, route.address))
    try:
        yield client
    finally:
        await client.close()


async def _open(route: Route, name: str | None, secret: str | None) -> Client:
    try:
        client = Client(route, Hello(protocol=PROTOCOL, name=name, secret=secret, password=route.password))
    except ValidationError as error:
        raise ClientError(f"Cannot sign in with that {describe(error)}") from None
    await client._link.open()
    return client


async def _sign_in(route: Route, name: str | None) -> Client:
    # The secret is on disk before the server hears of it: a crash in between must not orphan the name.
    with Profile.editing() as profile:
        known = profile.server(route.address)
        identity = known.find(name)
        is_new = identity is None
        if identity is None:
            identity = Identity(name=name or profile.usual_name())
            known.identities.append(identity)
    secret = identity.secret
    try:
        client = await _open(route, identity.name, secret)
    except Refused as refusal:
        if refusal.code == "name_taken" and is_new:
            with Profile.editing() as profile:
                profile.server(route.address).forget(identity)
        if refusal.code != "name_taken" or not identity.next_secret:
            raise
        client = await _open(route, identity.name, secret := identity.next_secret)
    with Profile.editing() as profile:
        known = profile.server(route.address)
        known.forget(identity)
        name = identity.name
        with contextlib.suppress(ValueError):  # the server's word goes on to other servers, so it has to be a name
            name = check_name(client.name or "")
        profile.rename(known, identity, name)
        if secret == identity.next_secret:
            identity.secret, identity.next_secret = secret, None
        known.put_first(identity)
        known.password = route.password
        held = {seat.code for seat in client.welcome.seats}
        profile.unfinished = [
            race
            for race in profile.unfinished
            if (race.server, race.name) != (known.url, identity.name) or race.code in held
        ]
    return client


class _UnfinishedRaceRecorder:
    """Notes in the profile which race we are in, so that a client that was killed can offer it again."""

    def __init__(self, client: Client, address: Address | None) -> None:
        self._client = client
        self._server = str(address) if address else None
        self._noted: UnfinishedRace | None = None

    def __call__(self, event: ClientEvent) -> None:
        room, race = self._client.room, self._client.race
        if isinstance(event, events.Left) and event.code == "left":
            self._noted = None  # the seat still waits, so the note stays
        elif room and race and race.playing and not self._noted:
            name = self._client.name or ""
            self._noted = UnfinishedRace(server=self._server, name=name, code=room.code, kind=room.kind)
            self._write(self._noted, keep=True)
        elif self._noted and not (race and (race.playing or race.unconfirmed)):
            self._write(self._noted, keep=False)
            self._noted = None

    @staticmethod
    def _write(race: UnfinishedRace, *, keep: bool) -> None:
        # A full disk is no reason to stop racing: the invite still leads back to the seat.
        with contextlib.suppress(ClientError), Profile.editing() as profile:
            others = [each for each in profile.unfinished if each != race]
            profile.unfinished = [*others, race] if keep else others

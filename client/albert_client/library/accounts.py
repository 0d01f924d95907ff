"""Moving an account between machines and addresses, renaming it, and replacing its secret."""

from __future__ import annotations

from pathlib import Path

from albert_client.address import Address
from albert_client.errors import ClientError, Refused
from albert_client.files.profile import Identity, KnownServer, Profile, new_secret
from albert_client.library.connecting import connect
from albert_client.library.route import Route
from albert_shared import account_keys
from albert_shared.protocol import requests
from albert_shared.text import check_name

Server = Address | str | None


def export_key(server: Server, name: str | None) -> str:
    """One word that holds a name and its secret."""
    identity = _identity(Profile.load(), server, name)
    return account_keys.write_key(identity.name, identity.secret)


def read_key(key: str) -> Identity:
    try:
        name, secret = account_keys.read_key(key)
        return Identity(name=check_name(name), secret=secret)
    except ValueError:
        raise ClientError("That is not an account key: copy the whole line that 'account export' prints.") from None


def copy_to(server: Server, name: str | None, destination: str) -> Identity:
    """Use an account at its server's new address too."""
    return store(destination, _identity(Profile.load(), server, name))


def store(server: Server, identity: Identity) -> Identity:
    """Make this the account that is used on a server. Any other of that name is kept, behind it."""
    with Profile.editing() as profile:
        _known(profile, server).put_first(identity)
    return identity


async def rename(server: Server, name: str | None, new_name: str, password: str | None) -> None:
    identity = _identity(Profile.load(), server, name)
    async with connect(server, identity.name, password=password) as client:
        await client._ask(requests.Rename(name=new_name))
    with Profile.editing() as profile:
        profile.rename(_known(profile, server), _identity(profile, server, client.name), new_name)


async def replace_secret(server: Server, name: str | None, password: str | None) -> None:
    async with connect(server, _identity(Profile.load(), server, name).name, password=password) as client:
        with Profile.editing() as profile:
            _identity(profile, server, client.name).next_secret = secret = new_secret()
        try:
            await client._ask(requests.ReplaceSecret(secret=secret))
        except Refused as refusal:
            # If only the answer was lost, the old secret no longer lets the client reconnect.
            if refusal.code != "name_taken":
                raise
            async with connect(server, client.name, secret=secret, password=password):
                pass
        with Profile.editing() as profile:
            identity = _identity(profile, server, client.name)
            identity.secret, identity.next_secret = secret, None


def trust(server: str, ca_file: Path) -> None:
    """Check a server's certificate against a private CA from now on."""
    path = str(ca_file.expanduser().absolute())
    Route(None, ca_file=path).tls()
    with Profile.editing() as profile:
        _known(profile, server).ca_file = path


def _known(profile: Profile, server: Server) -> KnownServer:
    return profile.server(Route.to(server, profile).address)


def _identity(profile: Profile, server: Server, name: str | None) -> Identity:
    if identity := _known(profile, server).find(name):
        return identity
    raise ClientError("You have no such account on that server: 'king-albert account list' shows those you have.")

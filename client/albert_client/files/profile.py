"""What the client remembers: names, secrets, servers, and races to go back to."""

from __future__ import annotations

import contextlib
import getpass
import secrets
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from albert_client.address import Address
from albert_client.errors import ClientError
from albert_client.files.home import home_folder, replace_file, writing_in
from albert_shared.protocol.fields import RoomKind, Secret
from albert_shared.text import check_name, name_key

FORMAT = 1
LOCAL = "local"
"""The key of the user's own local server, whose port may change."""


def new_secret() -> str:
    return secrets.token_urlsafe(32)


class _Stored(BaseModel):
    # Fields from a later release are kept, so that going back and forth loses nothing.
    model_config = ConfigDict(extra="allow", hide_input_in_errors=True)


class Identity(_Stored):
    name: str
    secret: Secret = Field(default_factory=new_secret, repr=False)
    next_secret: Secret | None = Field(default=None, repr=False)
    """Saved before the server is asked to switch to it, so that a lost answer cannot lock its owner out."""


class KnownServer(_Stored):
    url: str | None = None
    """None for the local server."""
    password: str | None = Field(default=None, repr=False)
    ca_file: str | None = None
    identities: list[Identity] = []
    """The most recently used first."""

    def find(self, name: str | None) -> Identity | None:
        """The identity of that name, or the last one used."""
        return next((each for each in self.identities if name is None or name_key(each.name) == name_key(name)), None)

    def forget(self, identity: Identity) -> None:
        self.identities = [each for each in self.identities if each.secret != identity.secret]

    def put_first(self, identity: Identity) -> None:
        self.forget(identity)
        self.identities.insert(0, identity)


class UnfinishedRace(_Stored):
    server: str | None
    name: str
    code: str
    kind: RoomKind


class Profile(_Stored):
    """The file `profile.json`. Several clients may run at once, so every change is made under a lock."""

    format: int = FORMAT
    name: str | None = None
    servers: dict[str, KnownServer] = {}
    """By host and port, the most recently used last."""
    unfinished: list[UnfinishedRace] = []
    """The most recent last."""

    @staticmethod
    def path() -> Path:
        return home_folder() / "profile.json"

    @staticmethod
    def load() -> Profile:
        path = Profile.path()
        try:
            profile = Profile.model_validate_json(path.read_text(encoding="utf-8-sig"))
        except (FileNotFoundError, NotADirectoryError):
            return Profile()
        except OSError as error:
            raise ClientError(f"Cannot read {path} ({error.strerror}): check its owner and permissions.") from None
        except (ValidationError, UnicodeDecodeError):
            raise ClientError(f"{path} is damaged: restore it from a backup, or move it away to start anew.") from None
        if profile.format > FORMAT:
            raise ClientError(f"{path} was written by a newer release: upgrade king-albert.")
        return profile

    @staticmethod
    @contextlib.contextmanager
    def editing() -> Iterator[Profile]:
        path = Profile.path()
        with writing_in(path.parent), FileLock(path.with_suffix(".lock"), timeout=10):
            profile = Profile.load()
            before = profile.model_dump_json(indent=2)
            yield profile
            if (after := profile.model_dump_json(indent=2)) != before:
                replace_file(path, after + "\n")

    def server(self, address: Address | None) -> KnownServer:
        """What is known of a server, which becomes the most recently used. `None` is the local one."""
        key = address.key if address else LOCAL
        known = self.servers[key] = self.servers.pop(key, KnownServer())
        known.url = str(address) if address else None
        return known

    def rename(self, known: KnownServer, identity: Identity, name: str) -> None:
        """Note what a server now calls an identity, which is also the name to try first on a new server."""
        for race in self.unfinished:
            if (race.server, race.name) == (known.url, identity.name):
                race.name = name
        identity.name = self.name = name

    def recent_servers(self) -> list[Address]:
        """Other people's servers that the user has played on, the most recent first."""
        return [Address.parse(each.url) for each in reversed(self.servers.values()) if each.url and each.identities]

    def usual_name(self) -> str:
        """The name used last, or else the login name."""
        try:
            return self.name or check_name(getpass.getuser())
        except (ValueError, KeyError, OSError):
            return "Player"

"""Events of the connection itself: its start and end, and the answers to requests."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from albert_shared.protocol.fields import (
    Code,
    Count,
    MemberId,
    Model,
    RoomCode,
    Word,
)
from albert_shared.text import Shown

LONGEST_LIST = 200
"""Lists of rooms, spectators and people online stop here, and come with a count."""


class HeldSeat(Model):
    """A room where the player has a race to go back to."""

    code: RoomCode
    kind: Word
    attended: bool = False
    """Another of the player's connections is in it, and joining would take its place."""
    title: Shown = ""
    paused: bool = False
    """Its clock stands still until the player is back, so there is no hurry."""


class Welcome(Model):
    """The answer to `hello`."""

    type: Literal["welcome"] = "welcome"
    protocol: Count
    id: MemberId | None
    name: Shown | None
    """The name that the secret belongs to, which may have changed since the client last saw it."""
    public_url: Shown | None = None
    """Where invites should point, if not at the address that the client dialled."""
    seats: Annotated[tuple[HeldSeat, ...], Field(max_length=LONGEST_LIST)] = ()


class Done(Model):
    """A request was carried out and stored. The events that it caused came first."""

    type: Literal["done"] = "done"
    ref: Count | None


class Error(Model):
    """A message was refused, and nothing changed."""

    type: Literal["error"] = "error"
    ref: Count | None
    code: Code
    message: Shown


class Bye(Model):
    """The server is about to close this connection."""

    type: Literal["bye"] = "bye"
    code: Code
    message: Shown
    retry: bool = False
    """Whether to connect again."""


class Notice(Model):
    """Something to tell the player."""

    type: Literal["notice"] = "notice"
    code: Code
    message: Shown

"""What an operator can ask for, and what comes back."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from albert_shared.protocol.fields import RaceId

PlayerVerb = Literal["ban", "unban", "remove", "reset-secret"]


class Rebuild(BaseModel):
    verb: Literal["rebuild"] = "rebuild"


class Void(BaseModel):
    verb: Literal["void"] = "void"
    race: RaceId
    undo: bool = False


class AboutPlayer(BaseModel):
    verb: PlayerVerb
    name: str


Order = Rebuild | Void | AboutPlayer


class Report(BaseModel):
    message: str
    """A sentence for the operator, and for the log."""
    done: bool = True
    key: str | None = None
    """An account's new key. It is shown once, and never logged."""

"""What a command sets out to do on a server, whichever interface then takes over."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from albert_client.address import Address
from albert_client.client import Client
from albert_client.profile import UnfinishedRace
from albert_shared.levels import Difficulty

Entrance = Callable[[Client], Awaitable[None]]
"""Gets a connected client into a room."""


@dataclass(frozen=True)
class Outing:
    server: Address | str | None = None
    """`None` is the local server."""
    name: str | None = None
    password: str | None = field(default=None, repr=False)
    enter: Entrance | None = None
    """`None` stops at the home screen."""
    lobby: bool = False
    """Open the lobby rather than the home screen."""

    @staticmethod
    def back_to(race: UnfinishedRace) -> Outing:
        return Outing(race.server, race.name, enter=lambda client: client.join(race.code))


def practice(deal: str | None = None, difficulty: Difficulty | None = None) -> Entrance:
    """Start a practice game or, if no particular one is asked for, go back to the last that was left unfinished."""

    async def enter(client: Client) -> None:
        waiting = [seat.code for seat in client.welcome.seats if seat.kind == "practice"]
        if waiting and not deal and not difficulty:
            await client.join(waiting[-1])
        else:
            await client.practice(deal=deal, difficulty=difficulty or "easy")

    return enter

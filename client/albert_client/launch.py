"""Which server to open a client on and which room to enter, whichever interface then takes over."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from albert_client.address import Address
from albert_client.files.profile import UnfinishedRace
from albert_shared.levels import Difficulty

if TYPE_CHECKING:
    from albert_client.library.client import Client  # slow to import, and the home screen does not wait for it

EnterRoom = Callable[["Client"], Awaitable[None]]
"""Gets a connected client into a room."""


@dataclass(frozen=True)
class LaunchOptions:
    server: Address | str | None = None
    """`None` is the local server."""
    name: str | None = None
    password: str | None = field(default=None, repr=False)
    enter: EnterRoom | None = None
    """`None` stops at the home screen."""
    lobby: bool = False
    """Open the lobby rather than the home screen."""

    @staticmethod
    def back_to(race: UnfinishedRace) -> LaunchOptions:
        return LaunchOptions(race.server, race.name, enter=lambda client: client.join(race.code))


def practice(deal: str | None = None, difficulty: Difficulty | None = None) -> EnterRoom:
    """Start a practice game or, if no particular one is asked for, go back to the last that was left unfinished."""

    async def enter(client: Client) -> None:
        waiting = [seat.code for seat in client.held_seats if seat.paused and not seat.attended]
        if waiting and not deal and not difficulty:
            await client.join(waiting[-1])
        else:
            await client.practice(deal=deal, difficulty=difficulty or "easy")

    return enter


def challenge(race: int, racer: str | None = None) -> EnterRoom:
    """Race the ghost of the run by that name, or of the winner's."""

    async def enter(client: Client) -> None:
        from albert_client.library.names import racer_in

        seat = racer_in((await client.records().replay(race)).result, racer).seat if racer else None
        await client.challenge(race, seat=seat)

    return enter

"""Clubs and tournaments."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from albert_server.play.clubs.club import Club
from albert_server.play.clubs.season import Night, SeasonRecord
from albert_server.play.record import RoomRecord
from albert_server.play.terms import Player
from albert_server.play.tournaments.record import Entrant, Heat, HeatResult, Part, TournamentRecord
from albert_shared.protocol.clubs import Champion
from albert_shared.protocol.tournaments import ListedTournament


class StoredTournament(NamedTuple):
    record: TournamentRecord
    entrants: list[Entrant]
    heats: list[Heat]
    """With the result of each that has one."""


class Tournaments(Protocol):
    async def create(self, record: TournamentRecord) -> int:
        """Returns its id."""

    def save(self, tournament: int, parts: Sequence[Part]) -> None: ...

    async def unfinished(self) -> list[str]:
        """Their codes."""

    async def load(self, code: str) -> StoredTournament | None: ...

    async def result_of(self, tournament: int, heat: Heat) -> HeatResult | None: ...

    async def listed(self, player: int | None, clubs: Collection[str] = ()) -> list[ListedTournament]:
        """The public ones, the latest that this player has made or entered, and these clubs' that have not ended."""

    async def ended_in(self, club: str) -> list[ListedTournament]:
        """The last few, the latest first."""

    async def page(self, skip: int, most: int) -> tuple[list[ListedTournament], int]:
        """Of all of them, with their number."""


class Clubs(Protocol):
    """Clubs, their empty rooms and their seasons. Reading sees only what has been committed."""

    async def load(self) -> list[Club]:
        """Those that have not been closed, the oldest first."""

    async def is_taken(self, slug: str) -> bool:
        """Also by one that has been closed."""

    def save(self, club: Club) -> None: ...

    async def players(self, wanted: Collection[int]) -> dict[int, Player]:
        """One who has been removed counts as banned."""

    async def erased_players(self) -> set[int]: ...

    def park_room(self, record: RoomRecord) -> None:
        """Keep what `RoomRecord.emptied` leaves of it."""

    async def parked_room(self, code: str) -> RoomRecord | None: ...

    async def void_races_in(self, room: str) -> set[int]: ...

    def save_night(self, club: str, season: int, night: Night) -> None:
        """A new one, or new places for one. If its season has ended, the champion follows."""

    def save_ended_season(self, club: str, season: SeasonRecord) -> None: ...

    async def stale_nights(self) -> list[str]:
        """The codes of those with a race that has been made void, or counts again, since they were saved."""

    async def nights(self, club: str, season: int) -> list[Night]:
        """In the order in which they ended."""

    async def ended_season(self, club: str, number: int) -> SeasonRecord | None: ...

    async def champions(self, club: str) -> list[Champion]:
        """The latest first."""

"""What the operator can list, close and hand over. A new kind of thing needs only an entry in `Admin`."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from albert_server.live.store import Moderation
from albert_server.play.terms import Player

PAGE = 50


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    total: int


Lister = Callable[[int], Awaitable[Table]]
"""Gives up to `PAGE` rows, after skipping so many."""


class Venue(Protocol):
    """Something with a code and an owner. Both methods return a sentence, or raise `Refusal`."""

    async def close(self, code: str) -> str: ...

    async def hand_over(self, code: str, heir: Player) -> str: ...


async def list_players(moderation: Moderation, skip: int, *, only_banned: bool) -> Table:
    accounts, total = await moderation.accounts(only_banned=only_banned, skip=skip, most=PAGE)
    rows: list[tuple[str, ...]] = [
        (
            str(player.id),
            str(races),
            f"{seen:%Y-%m-%d}" if seen else "-",
            "banned" if player.banned else "-",
            player.name,
        )
        for player, races, seen in accounts
    ]
    return Table(("id", "races", "last seen", "status", "name"), rows, total)

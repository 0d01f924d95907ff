"""Today's deal as a player is shown it: how their attempt stands, and the day's board."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from albert_client.errors import Refused
from albert_shared.protocol.records import DailyStatus, Leaderboard

if TYPE_CHECKING:
    from albert_client.library.api import Api


class Daily(NamedTuple):
    status: DailyStatus | None
    """Release 1's server has none."""
    leaderboard: Leaderboard

    @property
    def attempt(self) -> str:
        if self.status:
            return self.status.attempt
        return "used" if self.leaderboard.me else "unused"


async def read_daily(api: Api, size: int = 10) -> Daily:
    try:
        status = await api.daily()
    except Refused as refusal:
        if refusal.code != "server_too_old":
            raise
        status = None
    return Daily(status, await api.leaderboard("daily", day=status.day if status else None, size=size))

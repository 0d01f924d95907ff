"""Results, leaderboards, profiles and replays, read over HTTP."""

from __future__ import annotations

from datetime import date
from typing import Any, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError

from albert_client.address import Address
from albert_client.errors import Refused
from albert_client.files.profile import Profile
from albert_client.library.route import Route, not_our_server, unreachable
from albert_shared.levels import Difficulty
from albert_shared.protocol import events, records
from albert_shared.protocol.fields import FROM_A_SERVER

T = TypeVar("T")

_TIMEOUT = 20


class Api:
    """A server's records. No account is needed; the user's own, if there is one, finds their row on a leaderboard."""

    def __init__(
        self,
        server: Address | str | None = None,
        name: str | None = None,
        *,
        secret: str | None = None,
        password: str | None = None,
    ) -> None:
        profile = Profile.load()
        self._route = Route.to(server, profile, password)
        identity = profile.server(self._route.address).find(name)
        self.name = identity.name if identity else name
        self._secret = secret or (identity.secret if identity else None)

    async def results(
        self, *, player: str | None = None, room: str | None = None, page: int = 1, size: int = 20
    ) -> list[records.RaceResult]:
        """Ended races, newest first."""
        return await self._get(list[records.RaceResult], "results", player=player, room=room, page=page, size=size)

    async def replay(self, race: int) -> records.Replay:
        return await self._get(records.Replay, f"races/{race}")

    async def leaderboard(
        self,
        board: records.BoardName = "ratings",
        *,
        period: records.Period = "all",
        difficulty: Difficulty = "easy",
        deal: str | None = None,
        day: date | None = None,
        page: int = 1,
        size: int = 20,
    ) -> records.Leaderboard:
        """One page of a leaderboard. `period` is for wins and times, and `difficulty` for times."""
        query = {"period": period, "difficulty": difficulty, "deal": deal, "day": day, "page": page, "size": size}
        return await self._get(records.Leaderboard, f"leaderboards/{board}", me=self.name, **query)

    async def profile(self, name: str) -> records.Profile:
        """A player's record, with the head-to-head against the user."""
        return await self._get(records.Profile, "profile", name=name, me=self.name)

    async def _get(self, model: type[T], path: str, **query: Any) -> T:
        async def read(address: Address) -> T:
            response = await self._fetch(address, path, {k: str(v) for k, v in query.items() if v is not None})
            try:
                if response.is_success:
                    return TypeAdapter(model).validate_json(response.content, extra="ignore", context=FROM_A_SERVER)
                refusal = events.Error.model_validate_json(response.content, extra="ignore")
            except ValidationError:
                raise not_our_server(address) from None
            raise Refused(refusal.code, refusal.message)

        return await self._route.reach(read)

    async def _fetch(self, address: Address, path: str, query: dict[str, str]) -> httpx.Response:
        async with httpx.AsyncClient(
            verify=self._route.tls() if address.secure else False,
            trust_env=address.secure and not address.is_loopback,  # a proxy must not see a secret
            auth=("", self._route.password) if self._route.password else None,
            headers={"X-Player-Secret": self._secret} if self._secret else None,
            timeout=_TIMEOUT,
        ) as http:
            try:
                return await http.get(f"{address}/api/{path}", params=query)
            except httpx.HTTPError as error:
                raise unreachable(address, error) from None

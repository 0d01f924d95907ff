"""`GET /api/…`: results, replays, leaderboards and profiles."""

from __future__ import annotations

import math
import re
from datetime import date
from typing import Annotated, get_args

from pydantic import BaseModel, Field, ValidationError

from albert_server.live.services import Services
from albert_server.play.ratings import PROVISIONAL_RACES
from albert_server.refusal import Refusal
from albert_server.storage.boards import Ranking
from albert_server.storage.ledger import periods
from albert_shared import NotationError
from albert_shared.deals import DealNumber, deal
from albert_shared.levels import Difficulty
from albert_shared.protocol import records
from albert_shared.protocol.fields import RoomCode
from albert_shared.protocol.wire import describe
from albert_shared.runs import unpack

_Name = Annotated[str, Field(max_length=200)]
_DURING = {"all": "", "month": " this month", "week": " this week"}
_JUST_FOR_FUN = "It is just for fun, since a deal can be rehearsed under another name."


class Query(BaseModel):
    """Every parameter that any route takes."""

    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    size: Annotated[int, Field(ge=1, le=records.LONGEST_PAGE)] = 20
    player: _Name | None = None
    room: RoomCode | None = None
    name: _Name = ""
    me: _Name | None = None
    period: records.Period = "all"
    difficulty: Difficulty = "easy"
    deal: DealNumber | None = None
    day: date | None = None


class Api:
    def __init__(self, services: Services) -> None:
        self._services, self._storage = services, services.storage

    async def get(self, route: str, parameters: dict[str, str], address: str, secret: str | None) -> object:
        """The answer, as models. `secret` is the reader's own, and opens the daily deal once they have played it."""
        try:
            query = Query.model_validate(parameters)
        except ValidationError as error:
            raise Refusal("bad_request", describe(error)) from None
        match route.split("/"):
            case ["results"]:
                return await self._results(query, address, await self._hidden_deal(secret))
            case ["races", race] if re.fullmatch("[0-9]{1,15}", race):
                result, runs = await self._storage.results.recorded(int(race), await self._hidden_deal(secret))
                assert result.deal
                actions = tuple(tuple(unpack(run)) for run in runs)
                return records.Replay.model_construct(result=result, runs=actions, start=deal(result.deal))
            case ["leaderboards", board]:
                for name in get_args(records.BoardName):
                    if name == board:
                        return await self._leaderboard(name, query)
            case ["deals", number]:
                try:
                    return deal(number)
                except NotationError as error:
                    raise Refusal("bad_request", str(error)) from None
            case ["profile"]:
                return await self._storage.boards.profile(query.name, query.me, await self._hidden_deal(secret))
        raise Refusal("not_found", "There is nothing at that address.")

    async def _hidden_deal(self, secret: str | None) -> str | None:
        reader = await self._storage.accounts.owner(secret) if secret else None
        return await self._storage.deals.hidden_from(reader, self._services.clock.utc().date())

    async def _results(self, query: Query, address: str, hidden_deal: str | None) -> list[records.RaceResult]:
        room, failures = query.room and query.room.upper(), self._services.limits.wrong_codes
        if room:
            failures.check(address)
        found = await self._storage.results.latest(
            player=query.player, room=room, page=query.page, size=query.size, hidden_deal=hidden_deal
        )
        if room and not found:
            failures.spend(address)  # or this would be a way to guess codes without limit
        return found

    async def _leaderboard(self, board: records.BoardName, query: Query) -> records.Leaderboard:
        boards, day = self._storage.boards, query.day or self._services.clock.utc().date()
        ranking, title, note = await self._describe(board, query, day)
        return records.Leaderboard(
            board=board,
            title=title,
            note=note,
            page=query.page,
            pages=math.ceil(await boards.size(ranking) / query.size),
            rows=tuple(await boards.page(ranking, query.page, query.size)),
            me=await boards.row_of(ranking, query.me) if query.me else None,
            day=day if board == "daily" else None,
        )

    async def _describe(self, board: records.BoardName, query: Query, day: date) -> tuple[Ranking, str, str]:
        """A board's rows, its title, and how to get on it."""
        period, during = periods(self._services.clock.utc())[query.period], _DURING[query.period]
        match board:
            case "ratings":
                note = (
                    "Race another person on a deal that the server picks to get a rating. Until your "
                    f"{PROVISIONAL_RACES}th such race it is provisional (?), and stands below the established ones."
                )
                return Ranking.ratings(), "Ratings", note
            case "wins":
                return Ranking.wins(period), f"Wins{during}", "Finish first against another person to get a win."
            case "times":
                note = f"Finish a fresh {query.difficulty} deal, in any race but practice, to set a time."
                return Ranking.times(period, query.difficulty), f"Best times{during}: {query.difficulty}", note
            case "daily":
                ranking = Ranking.first_attempts(await self._storage.deals.daily(day), daily_only=True)
                return ranking, f"Daily deal, {day}", f"Play the daily deal to get on this board. {_JUST_FOR_FUN}"
            case "deal":
                if not query.deal:
                    raise Refusal("bad_request", "Say which deal: its board needs a deal number.")
                note = f"Your first race on this deal puts you on its board. {_JUST_FOR_FUN}"
                return Ranking.first_attempts(query.deal, daily_only=False), f"Deal {query.deal}: first attempts", note

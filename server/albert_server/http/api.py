"""`GET /api/…`: results, replays, leaderboards and profiles."""

from __future__ import annotations

import asyncio
import math
from datetime import date
from functools import cache
from typing import Annotated, Literal, cast

from aiohttp import web
from pydantic import BaseModel, Field
from pydantic_core import to_json

from albert_server.http.requests import read_query, reader_of
from albert_server.http.responses import as_json, respond
from albert_server.live.daily import daily_status
from albert_server.live.lobby.lobby import Lobby
from albert_server.live.store import Ranking
from albert_server.live.turns import Turns
from albert_server.play.ratings import PROVISIONAL_RACES
from albert_server.play.scoring import periods
from albert_server.play.terms import Player
from albert_server.refusal import Refusal
from albert_shared import NotationError
from albert_shared.deals import DealNumber, deal
from albert_shared.levels import Category
from albert_shared.openings import from_the_deal
from albert_shared.protocol import json_schema, records
from albert_shared.protocol.fields import RoomCode
from albert_shared.runs import TimedAction, unpack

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
    difficulty: Category = "easy"
    sprint: bool = False
    openings: Literal["within", "apart"] = "within"
    deal: DealNumber | None = None
    day: date | None = None


class Api:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._services, self._store = lobby, lobby.services, lobby.services.store
        self._turns = Turns()
        self._reading_results = asyncio.Semaphore(2)  # pages of full races would pile up, and stall the collector

    async def results(self, request: web.Request, address: str) -> web.Response:
        query, hidden_deal = _query(request), await self._hidden_deal(request)
        room, failures = query.room and query.room.upper(), self._services.limits.wrong_codes
        if room:
            failures.check(address)
        async with self._reading_results:
            found = await self._store.results.latest(
                player=query.player, room=room, page=query.page, size=query.size, hidden_deal=hidden_deal
            )
            written = await self._turns.collect(map(to_json, found))
        club = self._lobby.clubs.registry.of_room(room or "")
        if club and not club.shows_itself_to(await reader_of(request, self._lobby)):
            found, written = [], []
        if room and not found:
            failures.spend(address)  # or this would be a way to guess codes without limit
        return respond(_array(written), "application/json")

    async def replay(self, request: web.Request, address: str) -> web.Response:
        race = int(request.match_info["race"])
        result, runs, _, openings = await self._store.results.recorded(race, await self._hidden_deal(request))
        assert result.deal
        # A `Replay`, written out an action at a time: a race at the limits has half a million.
        is_apart = any(openings) and _query(request).openings == "apart"
        actions = map(unpack, runs) if is_apart else map(from_the_deal, openings, map(unpack, runs))
        written = [_array(await self._turns.collect(map(_action_json, run))) for run in actions]
        given = await self._turns.collect(to_json(list(map(str, opening))) for opening in openings if is_apart)
        parts = to_json(result), _array(written), to_json(deal(result.deal)), _array(given)
        return respond(b'{"result":%b,"runs":%b,"start":%b,"openings":%b}' % parts, "application/json")

    async def leaderboard(self, request: web.Request, address: str) -> web.Response:
        query, board = _query(request), cast(records.BoardName, request.match_info["board"])
        boards, day = self._store.leaderboards, query.day or self._services.clock.utc().date()
        ranking, title, note = await self._describe(board, query, day)
        return as_json(
            records.Leaderboard(
                board=board,
                title=title,
                note=note,
                page=query.page,
                pages=math.ceil(await boards.size(ranking) / query.size),
                rows=tuple(await boards.page(ranking, query.page, query.size)),
                me=await boards.row_of(ranking, query.me) if query.me else None,
                day=day if board == "daily" else None,
            )
        )

    async def profile(self, request: web.Request, address: str) -> web.Response:
        query = _query(request)
        hidden_deal = await self._hidden_deal(request)
        async with self._reading_results:
            return as_json(await self._store.leaderboards.profile(query.name, query.me, hidden_deal))

    async def suggestion(self, request: web.Request, address: str) -> web.Response:
        reader = await self._reader(request)
        return as_json((await self._store.history.form(reader.id)).suggestion() if reader else records.Suggestion())

    async def daily(self, request: web.Request, address: str) -> web.Response:
        return as_json(await daily_status(self._store, await self._reader(request), self._services.clock.utc().date()))

    async def deal(self, request: web.Request, address: str) -> web.Response:
        try:
            return as_json(deal(request.match_info["number"]))
        except NotationError as error:
            raise Refusal("bad_request", str(error)) from None

    async def schema(self, request: web.Request, address: str) -> web.Response:
        return respond(_schema(), "application/json")

    async def _hidden_deal(self, request: web.Request) -> str | None:
        """The reader's own secret opens the daily deal once they have played it."""
        return await self._store.deals.hidden_from(await self._reader(request), self._services.clock.utc().date())

    async def _reader(self, request: web.Request) -> Player | None:
        credentials = self._lobby.access.credentials.of_request(request.headers.items())
        device = await self._lobby.devices.find(credentials.secret)
        return device.player if device else None

    async def _describe(self, board: records.BoardName, query: Query, day: date) -> tuple[Ranking, str, str]:
        """A board's rows, its title, and how to get on it."""
        period, during = periods(self._services.clock.utc())[query.period], _DURING[query.period]
        match board:
            case "ratings":
                what = "sprint" if query.sprint else "deal"
                note = (
                    f"Race another person on a {what} that the server picks to get a rating. Until your "
                    f"{PROVISIONAL_RACES}th such race it is provisional (?), and stands below the established ones."
                )
                if query.sprint:
                    return Ranking("sprint_ratings"), "Sprint ratings", note
                return Ranking(board), "Ratings", note
            case "wins":
                return Ranking(board, period), f"Wins{during}", "Finish first against another person to get a win."
            case "times":
                what = "sprint" if query.difficulty == "sprint" else f"{query.difficulty} deal"
                note = f"Finish a fresh {what}, in any race but practice and with no handicap, to set a time."
                return Ranking(board, period, query.difficulty), f"Best times{during}: {query.difficulty}", note
            case "daily":
                ranking = Ranking(board, deal=await self._store.deals.daily(day))
                return ranking, f"Daily deal, {day}", f"Play the daily deal to get on this board. {_JUST_FOR_FUN}"
            case "deal":
                if not query.deal:
                    raise Refusal("bad_request", "Say which deal: its board needs a deal number.")
                note = f"Your first race on this deal puts you on its board. {_JUST_FOR_FUN}"
                return Ranking(board, deal=query.deal), f"Deal {query.deal}: first attempts", note


def _query(request: web.Request) -> Query:
    return read_query(request, Query)


@cache
def _schema() -> bytes:
    return to_json(json_schema())


def _action_json(action: TimedAction) -> bytes:
    return to_json((action.ms, action.verb, list(map(str, action.moves))))


def _array(items: list[bytes]) -> bytes:
    return b"[%b]" % b",".join(items)

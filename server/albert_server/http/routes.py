"""The table of routes, and what a request must get past on its way to one."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Awaitable, Callable
from enum import IntEnum
from functools import partial
from http import HTTPStatus
from typing import NamedTuple, get_args

from aiohttp import web
from aiohttp.typedefs import Handler

from albert_server.http import qr
from albert_server.http.accounts import AccountViews
from albert_server.http.advice import AdviceViews
from albert_server.http.api import Api
from albert_server.http.calendars import Calendars
from albert_server.http.clubs import ClubViews
from albert_server.http.monitoring import Monitoring
from albert_server.http.responses import compressed, not_found, refuse, wants_a_page
from albert_server.http.shell import CLUB, GAME, INVITE, REPLAY, TOURNAMENT, Shell
from albert_server.http.static import StaticFiles
from albert_server.http.tournaments import TournamentViews
from albert_server.live.coach import Coach
from albert_server.live.credentials import is_from_our_page
from albert_server.live.lobby.lobby import Lobby
from albert_server.refusal import Refusal, server_fault
from albert_shared.protocol.records import BoardName

View = Callable[[web.Request, str], Awaitable[web.Response]]
"""It gets the request and the client's address, and may raise `Refusal`."""

_SLUG = "{slug:[A-Za-z0-9-]{1,40}}"
_VIEWS = {
    "/": GAME,
    "/r/{code:[A-Za-z0-9]{1,16}}{slash:/?}": INVITE,
    "/r/{code:[A-Za-z0-9]{1,16}}/projector{slash:/?}": GAME,
    "/t/{code:[A-Za-z0-9]{1,16}}{slash:/?}": TOURNAMENT,
    "/t/{code:[A-Za-z0-9]{1,16}}/projector{slash:/?}": GAME,
    "/tournaments{new:(?:/new)?}{slash:/?}": GAME,
    "/clubs{new:(?:/new)?}{slash:/?}": GAME,
    f"/c/{_SLUG}{{slash:/?}}": CLUB,
    f"/c/{_SLUG}/{{part:[a-z]+}}{{slash:/?}}": CLUB,
    f"/c/{_SLUG}/seasons/{{season:[0-9]{{1,9}}}}{{slash:/?}}": CLUB,
    "/races/{race:[0-9]{1,15}}{slash:/?}": REPLAY,
    "/play/{way:[a-z]+}{slash:/?}": GAME,
    "/players/{name:[^/]+}{slash:/?}": GAME,
    "/{view:host|custom|lobby|settings|account|link|lesson|races|leaderboards|puzzles|daily|game}{slash:/?}": GAME,
}
"""The browser client's addresses. Its shell and files are the same on every server, so they need no password."""


class Guard(IntEnum):
    """Each includes the one before."""

    NONE = 0
    RATE_LIMIT = 1
    PASSWORD_FOR_FILE = 2
    PASSWORD = 3


class Route(NamedTuple):
    path: str
    view: View
    guard: Guard = Guard.PASSWORD
    method: str = "GET"


class Site:
    def __init__(self, lobby: Lobby, coach: Coach) -> None:
        self.coach = coach
        self.last_visit = -math.inf
        self._lobby, self._services, self._access = lobby, lobby.services, lobby.access
        self.files = StaticFiles()
        self.shell = Shell(self.files, self._services.config.public_url)

    def routes(self) -> list[Route]:
        api, accounts, monitoring = Api(self._lobby), AccountViews(self._lobby), Monitoring(self._services)
        advice, tournaments = AdviceViews(self._lobby, self.coach), TournamentViews(self._lobby)
        return [
            *(Route(path, partial(self.shell.serve, preview), Guard.NONE) for path, preview in _VIEWS.items()),
            Route("/static/{path:.+}", self.files.serve, Guard.NONE),
            Route("/api/results", api.results),
            Route("/api/races/{race:[0-9]{1,15}}", api.replay),
            Route(f"/api/leaderboards/{{board:{'|'.join(get_args(BoardName))}}}", api.leaderboard),
            Route("/api/profile", api.profile),
            Route("/api/daily", api.daily),
            Route("/api/suggestion", api.suggestion),
            Route("/api/puzzle", advice.puzzle),
            Route("/api/tournaments", tournaments.listed),
            Route("/api/tournaments/{code:[A-Za-z0-9]{1,16}}", tournaments.one),
            Route(
                "/api/tournaments/{code:[A-Za-z0-9]{1,16}}/standings.json",
                tournaments.as_json_file,
                Guard.PASSWORD_FOR_FILE,
            ),
            Route(
                "/api/tournaments/{code:[A-Za-z0-9]{1,16}}/standings.csv",
                tournaments.as_csv_file,
                Guard.PASSWORD_FOR_FILE,
            ),
            *self._club_routes(),
            Route("/api/deals/{number}", api.deal),
            Route("/api/schema", api.schema),
            Route("/api/session", accounts.session),
            Route("/api/session", self._storing(accounts.take_name), method="POST"),
            Route("/api/session/password", accounts.give_password, Guard.RATE_LIMIT, method="POST"),
            Route("/api/session/link", self._storing(accounts.use_link), method="POST"),
            Route("/api/links", self._storing(accounts.offer_link), method="POST"),
            Route("/api/devices", accounts.devices),
            Route("/api/devices/{device:[0-9]{1,15}}", self._storing(accounts.revoke), method="DELETE"),
            Route("/api/practice/hint", advice.hint, method="POST"),
            Route("/api/practice/rewind", advice.rewind, method="POST"),
            Route("/api/races/{race:[0-9]{1,15}}/review", advice.review),
            Route("/api/qr", partial(qr.serve, self._lobby), Guard.PASSWORD_FOR_FILE),
            Route("/healthz", monitoring.health, Guard.NONE),
            Route("/metrics", monitoring.metrics, Guard.RATE_LIMIT),
        ]

    def _club_routes(self) -> list[Route]:
        clubs, club = ClubViews(self._lobby), f"/api/clubs/{_SLUG}"
        changes = [
            ("POST", "/api/clubs", clubs.create),
            ("POST", club, clubs.change),
            ("DELETE", club, clubs.close),
            ("POST", f"{club}/join", clubs.join),
            ("POST", f"{club}/leave", clubs.leave),
            ("POST", f"{club}/members/{{member:[0-9]{{1,15}}}}", clubs.order_about_member),
            ("POST", f"{club}/invite", clubs.replace_invite),
            ("POST", f"{club}/calendar", clubs.replace_calendar),
            ("POST", f"{club}/schedule", clubs.add_entry),
            ("DELETE", f"{club}/schedule/{{entry:[0-9]{{1,15}}}}", clubs.remove_entry),
            ("POST", f"{club}/seasons/end", clubs.end_season),
        ]
        return [
            Route("/api/clubs", clubs.listed),
            Route(club, clubs.one),
            Route(f"{club}/seasons/{{season:[0-9]{{1,9}}}}", clubs.season),
            *(Route(path, self._storing(view), method=method) for method, path, view in changes),
            Route("/calendars/{token:[A-Z0-9]{1,64}}.ics", Calendars(self._lobby).serve, Guard.RATE_LIMIT),
        ]

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._answer_the_unrouted])
        application.add_routes(
            web.route(route.method, route.path, partial(self._answer, route.view, route.guard))
            for route in self.routes()
        )
        application.on_response_prepare.append(_name_no_software)
        return application

    async def _answer(self, view: View, guard: Guard, request: web.Request) -> web.StreamResponse:
        services, headers = self._services, request.headers
        self.last_visit = services.clock.now()
        address = self._access.address_of(request.remote or "", headers.getall("X-Forwarded-For", ()))
        try:
            if guard >= Guard.RATE_LIMIT:
                services.limits.requests.spend(address)
                _refuse_forgery(request)
            if guard >= Guard.PASSWORD_FOR_FILE:
                reader = self._access.credentials
                read = reader.of_request if guard is Guard.PASSWORD else reader.of_picture
                self._access.admit(address, read(headers.items()))
            return compressed(request, await view(request, address))
        except Refusal as why:
            services.metrics.count_refusal(why.code)
            return refuse(request, why)
        except Exception:
            services.supervisor.report("An HTTP request")
            return refuse(request, server_fault())

    def _storing(self, view: View) -> View:
        """For a view that writes. A caller who hangs up must not stop it between the commit and what follows."""

        async def whole(request: web.Request, address: str) -> web.Response:
            if self._services.store.commits.failing:
                raise Refusal("storage_failing", "The server cannot write to its disk just now: try again in a moment.")
            return await asyncio.shield(view(request, address))

        return whole

    @web.middleware
    async def _answer_the_unrouted(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """aiohttp's own answers would not be in our words, nor count toward the limits."""
        miss = request.match_info.http_exception
        if miss is None:
            return await handler(request)
        if not isinstance(miss, web.HTTPMethodNotAllowed) and request.method in ("GET", "HEAD"):
            if wants_a_page(request):
                return self.shell.page(request, status=HTTPStatus.NOT_FOUND)
            return await self._answer(partial(_refusing, not_found()), Guard.PASSWORD, request)
        allowed = ", ".join(sorted(miss.allowed_methods)) if isinstance(miss, web.HTTPMethodNotAllowed) else "GET, HEAD"
        why = Refusal("wrong_method", f"That address takes only {allowed}.")
        response = await self._answer(partial(_refusing, why), Guard.NONE, request)
        response.headers["Allow"] = allowed
        return response


def _refuse_forgery(request: web.Request) -> None:
    """Any site can make a browser post a form, and take the cookies in the answer, but none can add a header to it."""
    headers = request.headers
    if request.method not in ("GET", "HEAD") and not (
        is_from_our_page(headers.items()) or "X-Player-Secret" in headers
    ):
        raise Refusal("header_required", "Send your secret as X-Player-Secret.")


async def _name_no_software(request: web.Request, response: web.StreamResponse) -> None:
    del response.headers["Server"]


async def _refusing(why: Refusal, request: web.Request, address: str) -> web.Response:
    raise why

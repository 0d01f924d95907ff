"""Routes each HTTP request, and lets WebSocket handshakes through."""

from __future__ import annotations

from http import HTTPStatus
from urllib.parse import parse_qsl

from pydantic_core import to_json
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from albert_server.live.services import Services
from albert_server.net.gate import Gate
from albert_server.refusal import Refusal
from albert_server.web.api import Api
from albert_shared.protocol import json_schema
from albert_shared.protocol.events import Error

_STATUS_OF = {
    "bad_request": HTTPStatus.BAD_REQUEST,
    "password_required": HTTPStatus.UNAUTHORIZED,
    "wrong_password": HTTPStatus.UNAUTHORIZED,
    "daily_secret": HTTPStatus.FORBIDDEN,
    "wrong_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "too_many_requests": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_failures": HTTPStatus.TOO_MANY_REQUESTS,
}


class Site:
    def __init__(self, services: Services, gate: Gate) -> None:
        self.last_visit = -float("inf")
        self._services, self._gate, self._api = services, gate, Api(services)

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.method == "GET" and "websocket" in ",".join(request.headers.get_all("Upgrade")).lower():
            return None
        self.last_visit = self._services.clock.now()
        try:
            response = await self._route(request, self._gate.address_of(connection, request.headers))
        except Refusal as why:
            self._services.post.count(why)
            status = _STATUS_OF.get(why.code, HTTPStatus.NOT_FOUND)
            response = _json(Error(ref=None, code=why.code, message=str(why)), status)
            if status is HTTPStatus.UNAUTHORIZED:
                response.headers["WWW-Authenticate"] = 'Basic realm="King Albert Race", charset="UTF-8"'
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _route(self, request: Request, address: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise Refusal("wrong_method", "Everything here is read with GET.")
        path, _, query = request.path.partition("?")
        self._services.limits.requests.spend(address)
        self._gate.check_password(address, request.headers)
        if path == "/api/schema":
            return _json(json_schema())
        if path.startswith("/api/"):
            secret = next(iter(request.headers.get_all("X-Player-Secret")), None)
            return _json(await self._api.get(path.removeprefix("/api/"), dict(parse_qsl(query)), address, secret))
        raise Refusal("not_found", "There is nothing at that address.")


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    body = to_json(value)
    headers = {
        "Content-Type": "application/json",
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)

"""Routes each HTTP request, and lets WebSocket handshakes through."""

from __future__ import annotations

from http import HTTPStatus
from urllib.parse import parse_qsl

from pydantic_core import to_json
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from albert_server.live.services import Services
from albert_server.metrics import Metrics
from albert_server.net.gate import Gate
from albert_server.refusal import Refusal
from albert_server.web.api import Api
from albert_server.web.monitoring import Monitoring
from albert_server.web.pages import Document, page_at, refusal_page, static_file
from albert_shared.protocol import json_schema
from albert_shared.protocol.events import Error

_STATUS_OF = {
    "bad_request": HTTPStatus.BAD_REQUEST,
    "password_required": HTTPStatus.UNAUTHORIZED,
    "wrong_password": HTTPStatus.UNAUTHORIZED,
    "wrong_token": HTTPStatus.UNAUTHORIZED,
    "daily_secret": HTTPStatus.FORBIDDEN,
    "wrong_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "too_many_requests": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_failures": HTTPStatus.TOO_MANY_REQUESTS,
    "storage_failing": HTTPStatus.SERVICE_UNAVAILABLE,
}
_HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # a room's address is its key
    # With trusted types required and no policy allowed, a browser refuses to turn any string into markup.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
}
_ASK_FOR_PASSWORD = "This server has a password. Reload the page and give it, with any user name."


class Site:
    def __init__(self, services: Services, gate: Gate, metrics: Metrics) -> None:
        self.last_visit = -float("inf")
        self._services, self._gate = services, gate
        self._api, self._monitoring = Api(services), Monitoring(services, metrics)

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.method == "GET" and "websocket" in ",".join(request.headers.get_all("Upgrade")).lower():
            _disarm_other_sites(request.headers)
            return None
        self.last_visit = self._services.clock.now()
        try:
            response = _response(await self._route(request, self._gate.address_of(connection, request.headers)))
        except Refusal as why:
            self._services.post.count(why)
            response = _refuse(request, why)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _route(self, request: Request, address: str) -> Document:
        if request.method not in ("GET", "HEAD"):
            raise Refusal("wrong_method", "Everything here is read with GET.")
        path, _, query = request.path.partition("?")
        if path == "/healthz":
            await self._monitoring.check_health()
            return _json({"status": "ok"})
        self._services.limits.requests.spend(address)
        if path == "/metrics":
            metrics = self._monitoring.read_metrics(address, request.headers)
            return Document("text/plain; version=0.0.4; charset=utf-8", metrics)
        if file := static_file(path):
            return file
        self._gate.check_password(address, request.headers)
        if path == "/api/schema":
            return _json(json_schema())
        if path.startswith("/api/"):
            secret = next(iter(request.headers.get_all("X-Player-Secret")), None)
            return _json(await self._api.get(path.removeprefix("/api/"), dict(parse_qsl(query)), address, secret))
        if page := page_at(path, has_password=bool(self._services.settings.password)):
            return page
        raise Refusal("not_found", "There is nothing at that address.")


def _disarm_other_sites(headers: Headers) -> None:
    """A browser adds the password that it remembers to a handshake, whichever site's script began it."""
    hosts = headers.get_all("Host")
    if "Authorization" in headers and any(each.partition("://")[2] not in hosts for each in headers.get_all("Origin")):
        del headers["Authorization"]


def _refuse(request: Request, why: Refusal) -> Response:
    status = _STATUS_OF.get(why.code, HTTPStatus.NOT_FOUND)
    wants_password = why.code in ("password_required", "wrong_password")
    if "text/html" in ",".join(request.headers.get_all("Accept")) and not request.path.startswith("/api/"):
        response = _response(refusal_page(_ASK_FOR_PASSWORD if wants_password else str(why)), status)
    else:
        response = _response(_json(Error(ref=None, code=why.code, message=str(why))), status)
    if status is HTTPStatus.UNAUTHORIZED:
        challenge = 'Basic realm="King Albert Race", charset="UTF-8"' if wants_password else "Bearer"
        response.headers["WWW-Authenticate"] = challenge
    return response


def _json(value: object) -> Document:
    return Document("application/json", to_json(value))


def _response(document: Document, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {"Content-Type": document.media_type, "Content-Length": str(len(document.body))} | _HEADERS
    return Response(status.value, status.phrase, Headers(headers), document.body)

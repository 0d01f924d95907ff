"""Reading a request's query and body. What is wrong with either is a `Refusal`."""

from __future__ import annotations

from typing import Annotated, TypeVar
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from pydantic import BaseModel, Field, ValidationError

from albert_server.live.limits import BYTES_FOR_A_REQUEST
from albert_server.live.lobby.lobby import Lobby
from albert_server.refusal import Refusal
from albert_shared.protocol.records import LONGEST_PAGE
from albert_shared.protocol.tournaments import ROWS_SHOWN
from albert_shared.protocol.wire import describe

M = TypeVar("M", bound=BaseModel)


class Page(BaseModel):
    """Of a table."""

    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    size: Annotated[int, Field(ge=1, le=LONGEST_PAGE)] = ROWS_SHOWN

    @property
    def rows(self) -> slice:
        return slice((self.page - 1) * self.size, self.page * self.size)


async def reader_of(request: web.Request, lobby: Lobby, *, by_link: bool = False) -> int | None:
    """The player who asks, unless they are banned. `by_link` is for a file that a browser saves."""
    credentials = lobby.access.credentials
    read = credentials.of_link if by_link else credentials.of_request
    device = await lobby.devices.find(read(request.headers.items()).secret)
    return device.player.id if device and not device.player.banned else None


def read_query(request: web.Request, model: type[M]) -> M:
    try:
        return model.model_validate(dict(parse_qsl(request.rel_url.raw_query_string)))
    except ValidationError as error:
        raise Refusal("bad_request", describe(error)) from None


async def read_json(request: web.Request, model: type[M]) -> M:
    return parse_json(await read_bytes(request, BYTES_FOR_A_REQUEST), model)


def parse_json(body: bytes, model: type[M]) -> M:
    try:
        return model.model_validate_json(body or b"{}", strict=True)
    except ValidationError as error:
        raise Refusal("bad_request", describe(error)) from None


async def read_bytes(request: web.Request, longest: int) -> bytes:
    too_large = Refusal("too_large", f"The request is too large: it may have {longest} bytes.")
    if (request.content_length or 0) > longest:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.content.iter_any():
            body += chunk
            if len(body) > longest:
                raise too_large
    except (HttpProcessingError, web.RequestPayloadError, ConnectionError):
        raise Refusal("bad_request", "The request's body is cut short or garbled: send it again.") from None
    return bytes(body)

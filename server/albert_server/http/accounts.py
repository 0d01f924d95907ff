"""Who the caller is: the password, a name, and its devices. A browser's part of that is kept in cookies."""

from __future__ import annotations

import secrets
from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from albert_server.http.callers import credentials_of, require_device
from albert_server.http.requests import read_json
from albert_server.http.responses import as_json
from albert_server.live.credentials import is_from_our_page
from albert_server.live.devices import refuse_if_banned
from albert_server.live.lobby.lobby import Lobby
from albert_server.live.origins import is_behind_tls
from albert_server.play.terms import Player
from albert_server.refusal import Refusal
from albert_shared.account_keys import read_key
from albert_shared.protocol import records
from albert_shared.protocol.fields import LONGEST_PASSWORD, Secret
from albert_shared.text import check_name

_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
_SECRETS: TypeAdapter[str] = TypeAdapter(Secret)


class _PasswordBody(BaseModel):
    password: Annotated[str, Field(max_length=LONGEST_PASSWORD)]


class _NameBody(BaseModel):
    name: str


class _OfferBody(BaseModel):
    same_machine: bool = False


class _LinkBody(BaseModel):
    code: str


class AccountViews:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._devices, self._config = lobby, lobby.devices, lobby.services.config

    async def session(self, request: web.Request, address: str) -> web.Response:
        """It sets the cookies again, so they last for as long as they are used."""
        secret = credentials_of(request, self._lobby).secret
        if not (device := await self._devices.find(secret)):
            return self._session(request)
        self._devices.note_seen(device)
        return self._session(request, device.player, secret)

    async def give_password(self, request: web.Request, address: str) -> web.Response:
        self._lobby.access.check_password(address, (await read_json(request, _PasswordBody)).password)
        return await self.session(request, address)

    async def take_name(self, request: web.Request, address: str) -> web.Response:
        try:
            name = check_name((await read_json(request, _NameBody)).name)
        except ValueError as error:
            raise Refusal("bad_request", str(error)) from None
        credentials = credentials_of(request, self._lobby)
        if device := await self._devices.find(credentials.secret):
            refuse_if_banned(device)
            return self._session(request, await self._lobby.change_name(address, device.player, name))
        secret = _new_secret(request)
        device = await self._devices.claim(address, name, secret, credentials.label)
        return self._session(request, device.player, secret)

    async def offer_link(self, request: web.Request, address: str) -> web.Response:
        maker, offer = await require_device(request, self._lobby), await read_json(request, _OfferBody)
        return as_json(await self._devices.offer_link(maker, same_machine=offer.same_machine))

    async def use_link(self, request: web.Request, address: str) -> web.Response:
        code, credentials = (await read_json(request, _LinkBody)).code, credentials_of(request, self._lobby)
        if _keeps_cookies(request) and (secret := _secret_in_key(code)):
            return self._session(request, (await self._devices.of_key(secret)).player, secret)
        former, secret = await self._devices.find(credentials.secret), _new_secret(request)
        device = await self._devices.link(address, code, secret, credentials.label, former)
        return self._session(request, device.player, None if device is former else secret)

    async def devices(self, request: web.Request, address: str) -> web.Response:
        return as_json(await self._devices.listed_for(await require_device(request, self._lobby)))

    async def revoke(self, request: web.Request, address: str) -> web.Response:
        caller, device = await require_device(request, self._lobby), int(request.match_info["device"])
        await self._devices.revoke(caller, device)
        response = as_json({})
        if device == caller.id and _keeps_cookies(request):
            response.del_cookie(self._lobby.access.credentials.device_cookie)
        return response

    def _session(self, request: web.Request, player: Player | None = None, secret: str | None = None) -> web.Response:
        """For a caller who has got past the password. `secret` is one for its cookie."""
        response = as_json(
            records.Visitor(
                id=player.id if player else None,
                name=player.name if player else None,
                source_url=self._config.source_url,
                public_url=self._lobby.public_url,
            )
        )
        reader = self._lobby.access.credentials
        secure = is_behind_tls(request.headers.items(), self._config.public_url)
        for name, value in ((reader.device_cookie, secret), (reader.password_cookie, reader.password_proof)):
            if value and _keeps_cookies(request):
                response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)
        return response


def _keeps_cookies(request: web.Request) -> bool:
    return is_from_our_page(request.headers.items()) and "X-Player-Secret" not in request.headers


def _secret_in_key(text: str) -> str | None:
    """The key that an operator makes for a player who has lost every device stands in for a code."""
    try:
        return read_key(text)[1]
    except ValueError:
        return None


def _new_secret(request: web.Request) -> str:
    """A program makes up its own, and the server makes up a browser's."""
    if _keeps_cookies(request):
        return secrets.token_urlsafe(32)
    try:
        return _SECRETS.validate_python(request.headers["X-Player-Secret"])
    except ValidationError:
        raise Refusal("bad_secret", "A secret is 20 to 128 letters, digits, dashes and underscores.") from None

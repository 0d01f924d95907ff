"""The one page, which every view's address gets. Only what a chat app shows of a link differs between them."""

from __future__ import annotations

import html
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import web

from albert_server.http.responses import DOCUMENT_HEADERS
from albert_server.http.static import StaticFiles
from albert_server.live.origins import own_origin


class Preview(NamedTuple):
    """Fixed words: a link's preview is fetched by strangers, and tells them nothing of any room, race or player."""

    title: str
    description: str


GAME = Preview("King Albert Race", "Solitaire as a race: one deal, every card face up, and the first one home wins.")
INVITE = Preview(
    "You are invited to a solitaire race",
    "Everybody gets the same deal of King Albert, and the first one home wins. Play in your browser, with no sign-up.",
)
TOURNAMENT = Preview(
    "You are invited to a solitaire tournament",
    "Enter or follow it in your browser, with no sign-up. It runs by itself.",
)
CLUB = Preview("A solitaire club", "Race King Albert together, with regular nights and a season's table.")
REPLAY = Preview("A solitaire race, move by move", "Watch this race at King Albert again, or race its winner's ghost.")


class Shell:
    def __init__(self, files: StaticFiles, public_url: str | None) -> None:
        self.has_been_served = False
        self._files, self._public_url = files, public_url

    async def serve(self, preview: Preview, request: web.Request, address: str) -> web.Response:
        self.has_been_served = True
        return self.page(request, preview)

    def page(self, request: web.Request, preview: Preview = GAME, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
        origin = self._public_url or own_origin(request.headers.items(), None) or ""
        tags = [
            ("name", "description", preview.description),
            ("property", "og:title", preview.title),
            ("property", "og:description", preview.description),
            ("property", "og:image", f"{origin}{self._files.prefix}icons/icon-512.png"),
        ]
        markup = "\n".join(f'<meta {key}="{name}" content="{html.escape(text)}">' for key, name, text in tags)
        page = self._files.shell.replace("<!-- preview -->", markup)
        headers = DOCUMENT_HEADERS | {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        return web.Response(text=page, content_type="text/html", status=status, headers=headers)

"""Scripts, styles and pictures: read and compressed once, and sent again only to a browser whose copy is stale."""

from __future__ import annotations

import gzip
import hashlib
import re
from functools import cache
from http import HTTPStatus
from importlib import resources
from typing import NamedTuple

from aiohttp import web

from albert_server.http.responses import not_found, respond

_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


class _File(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes
    digest: str


async def serve(request: web.Request, address: str) -> web.Response:
    if not (file := _files().get(request.match_info["name"])):
        raise not_found()
    if any(tag.value == file.digest for tag in request.if_none_match or ()):
        response = respond(b"", file.media_type, HTTPStatus.NOT_MODIFIED)
    elif _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
        response = respond(file.gzipped, file.media_type)
        response.headers["Content-Encoding"] = "gzip"
    else:
        response = respond(file.plain, file.media_type)
    response.headers.update({"Cache-Control": "no-cache", "ETag": f'W/"{file.digest}"', "Vary": "Accept-Encoding"})
    return response


@cache
def _files() -> dict[str, _File]:
    """By name, so that no request's path ever reaches the file system."""
    return {
        file.name: _prepare(media_type, file.read_bytes())
        for file in (resources.files(__package__) / "files").iterdir()
        if (media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    }


def _prepare(media_type: str, content: bytes) -> _File:
    digest = hashlib.sha256(content).hexdigest()[:20]
    return _File(f"{media_type}; charset=utf-8", content, gzip.compress(content, mtime=0), digest)

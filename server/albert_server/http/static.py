"""The browser client's files.

The shell asks for them under `/static/VERSION/`, where VERSION changes with any of them. A browser keeps them for
good, and never mixes two releases.
"""

from __future__ import annotations

import gzip
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from importlib import resources
from importlib.resources.abc import Traversable

from aiohttp import web

from albert_server.http.responses import DATA_HEADERS, not_found, takes_gzip

_MEDIA_TYPES = {
    "css": "text/css; charset=utf-8",
    "js": "text/javascript",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webp": "image/webp",
    "webmanifest": "application/manifest+json",
}

# A script keeps its lines, so that a fault's line number is true of the source. A test holds that nothing else changes.
_COMMENT = re.compile(rb"(?:^ *)?/\*.*?\*/|(?:^ *|(?<=;) )//[^\n]*", re.DOTALL | re.MULTILINE)
_SPARE_SPACES = {
    _MEDIA_TYPES["js"]: re.compile(
        rb"""( "(?:\\.|[^"\\])*" | `(?:[^`\\$\n]|\$\{[^`{}"\n]*\})*` | /(?=[ ])  # kept: strings, a division,
               | ['`/].* )  # and all after what may open a pattern or a template that is not plain
           | ^[ ]+ | (?<=[=,:;?<>|&*{}()\]])[ ] | [ ](?=[=!?:<>|&*{}(\["])
           | (?<![+-])[ ](?=[+-]) | (?<=[+-])[ ](?![+-])""",
        re.MULTILINE | re.VERBOSE,
    ),
    _MEDIA_TYPES["css"]: re.compile(rb'("[^"]*")|^\s+|(?<=[:,]) |(?<=[;{}])\s+| (?={)', re.MULTILINE),
}
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";\n', re.MULTILINE)


@dataclass
class _File:
    media_type: str
    source: bytes

    @cached_property
    def content(self) -> bytes:
        """Without comments and spare spaces, scripts and styles are a quarter smaller even when compressed."""
        if not (spaces := _SPARE_SPACES.get(self.media_type)):
            return self.source
        return spaces.sub(rb"\1", _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), self.source))

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class StaticFiles:
    """All are read at the start, so no request's path reaches the file system, and an upgrade on disk changes none."""

    def __init__(self) -> None:
        root = resources.files("albert_web")
        self._files = dict(_read(root))
        digest = hashlib.sha256()
        for path, file in sorted(self._files.items()):
            digest.update(f"{path} {len(file.source)}\n".encode() + file.source)
        self.version = digest.hexdigest()[:10]
        self.prefix = f"/static/{self.version}/"
        self.shell = (root / "index.html").read_text(encoding="utf-8").replace("/static/", self.prefix)

    async def serve(self, request: web.Request, address: str) -> web.Response:
        asked = request.match_info["path"]
        path = asked.removeprefix(f"{self.version}/")
        if not (file := self._files.get(path)):
            raise not_found()
        # A picture in SVG can be opened as a document. Other files would only carry the policy's weight.
        headers = {"Content-Type": file.media_type, "Vary": "Accept-Encoding"}
        headers |= DATA_HEADERS if path.endswith(".svg") else {}
        if path != asked:
            headers["Cache-Control"] = "max-age=31536000, immutable"
        else:
            headers |= {"Cache-Control": "no-cache", "ETag": f'W/"{self.version}"'}
            if any(tag.value == self.version for tag in request.if_none_match or ()):
                return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
        if takes_gzip(request) and len(file.gzipped) < len(file.content):
            return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.content, headers=headers)


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, _File]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif entry.is_file() and (media_type := _MEDIA_TYPES.get(entry.name.rpartition(".")[2])):
            yield prefix + entry.name, _File(media_type, _with_imports(folder, entry.name))


def _with_imports(folder: Traversable, name: str) -> bytes:
    """A stylesheet holds those that it imports from its own folder, which spares each a request and its headers."""
    source = (folder / name).read_bytes()
    if not name.endswith(".css"):
        return source
    return _IMPORT.sub(lambda line: _with_imports(folder, line[1].decode()), source)

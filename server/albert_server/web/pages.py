"""The pages and their files. They are the same for every room and race: a script fetches the rest."""

from __future__ import annotations

import html
import re
from functools import cache
from importlib import resources
from string import Template
from typing import NamedTuple

_FOLDER = resources.files(__package__)
_ROUTES = {"/": "home", "/r/[A-Za-z0-9]{1,16}/?": "room", "/races/[0-9]{1,15}/?": "race"}
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Document(NamedTuple):
    media_type: str
    body: bytes


def page_at(path: str, *, has_password: bool) -> Document | None:
    for route, name in _ROUTES.items():
        if re.fullmatch(route, path):
            return _framed(name, password="yes" if has_password else "no")
    return None


def refusal_page(message: str) -> Document:
    return _framed("refusal", password="no", message=html.escape(message))


def static_file(path: str) -> Document | None:
    return _static_files().get(path)


def _framed(name: str, **values: str) -> Document:
    page = _template("frame").substitute(values, page=name, content=_template(name).substitute(values))
    return Document("text/html; charset=utf-8", page.encode())


@cache
def _template(name: str) -> Template:
    return Template((_FOLDER / "pages" / f"{name}.html").read_text(encoding="utf-8"))


@cache
def _static_files() -> dict[str, Document]:
    """By address, so that no request's path ever reaches the file system."""
    return {
        f"/static/{file.name}": Document(f"{media_type}; charset=utf-8", file.read_bytes())
        for file in (_FOLDER / "static").iterdir()
        if (media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    }

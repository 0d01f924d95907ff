"""The pages. They are the same for every room and race: a script fetches the rest."""

from __future__ import annotations

import html
from functools import cache
from importlib import resources
from string import Template


def without_a_view() -> dict[str, str]:
    """The pages, by address, that the browser client has no view for."""
    views = (resources.files("albert_web") / "shell" / "routes.js").read_text(encoding="utf-8")
    pages = {
        "/^\\/$/": ("/", "home"),
        "/^\\/r\\/": ("/r/{code:[A-Za-z0-9]{1,16}}{slash:/?}", "room"),
        "/^\\/races\\/": ("/races/{race:[0-9]{1,15}}{slash:/?}", "race"),
    }
    return dict(page for pattern, page in pages.items() if pattern not in views)


def page(name: str, *, has_password: bool) -> bytes:
    return _framed(name, password="yes" if has_password else "no")


def refusal_page(message: str) -> bytes:
    return _framed("refusal", password="no", message=html.escape(message))


def _framed(name: str, **values: str) -> bytes:
    return _template("frame").substitute(values, page=name, content=_template(name).substitute(values)).encode()


@cache
def _template(name: str) -> Template:
    return Template((resources.files(__package__) / "templates" / f"{name}.html").read_text(encoding="utf-8"))

"""Settings that are typed as `NAME=VALUE`. Their values stay text, for whoever knows what they mean."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable

from albert_client.errors import ClientError


def choices_in(words: Iterable[str]) -> dict[str, object]:
    """A setting without a value is turned on."""
    pairs = (word.partition("=") for word in words)
    return {name.lower().replace("-", "_"): value if equals else "on" for name, equals, value in pairs}


def read_choices(text: str) -> dict[str, object]:
    """`rounds=5 sprint name="Friday Cup"`."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""
    try:
        return choices_in(lexer)
    except ValueError:
        raise ClientError('A quotation mark is not closed: write it like name="Friday Cup".') from None


def read_name_and_choices(text: str) -> tuple[str, dict[str, object]]:
    """A name may have spaces, so the settings begin with the first word that has a value."""
    name, *rest = re.split(r" (?=[\w-]+=)", text, maxsplit=1)
    return name, read_choices("".join(rest))

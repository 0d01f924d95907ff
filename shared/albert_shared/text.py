"""Names, chat and other text that crosses the network and must stay text on a terminal."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

LONGEST_NAME = 20
LONGEST_TITLE = 40
LONGEST_CHAT = 300

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these
_BLANK_GLYPHS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
# Variation selectors, and the code points that Unicode reserves for more characters that draw nothing.
_IGNORABLE = re.compile("[\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]")
_MOST_MARKS_IN_A_ROW = 4


def _is_harmful(character: str) -> bool:
    """Controls, bidi overrides, line breaks and lone surrogates."""
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS


def scrub(text: str) -> str:
    """`text` with everything that could steer a terminal replaced by a question mark."""
    return text if text.isprintable() else "".join("?" if _is_harmful(each) else each for each in text)


def name_key(name: str) -> str:
    """What two names share when they differ only in case, spacing or Unicode form."""
    if _is_plain(name):
        return name.lower().replace(" ", "")
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    # Composed again only now: something invisible may have stood between a letter and its accent.
    return unicodedata.normalize("NFKC", "".join(each for each in folded if not _is_invisible(each)))


def _is_plain(text: str) -> bool:
    """Most text is, and need not be looked at a character at a time."""
    return text.isascii() and text.isprintable()


def _is_invisible(character: str) -> bool:
    return character.isspace() or character in _JOINERS + _BLANK_GLYPHS or bool(_IGNORABLE.match(character))


def _tidy(text: str, what: str, longest: int) -> str:
    if not _is_plain(text) and any(map(_is_harmful, text.replace("\t", " "))):
        raise ValueError(f"{what} cannot hold control characters.")
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not 1 <= len(text) <= longest or not name_key(text):
        raise ValueError(f"{what} is 1 to {longest} characters long.")
    if not _is_plain(text) and _piles_up_marks(text):
        raise ValueError(f"{what} cannot pile up accents.")
    return text


def _piles_up_marks(text: str) -> bool:
    runs = groupby(text, key=lambda each: unicodedata.category(each).startswith("M"))
    return any(are_marks and len(list(run)) > _MOST_MARKS_IN_A_ROW for are_marks, run in runs)


def check_name(text: str) -> str:
    """A player's name, tidied. Raises `ValueError` with the reason if it cannot be one."""
    name = _tidy(text, "A name", LONGEST_NAME)
    if not set(name).isdisjoint(_BLANK_GLYPHS):
        raise ValueError("A name cannot hold invisible characters.")
    if name_key(name).endswith(("(bot)", "(ghost)")):
        raise ValueError("Only the server's own racers have names that end in (bot) or (ghost).")
    return name


def check_title(text: str) -> str:
    """The name of a tournament or a club, tidied. Raises `ValueError` with the reason if it cannot be one."""
    return _tidy(text, "A name", LONGEST_TITLE)


def check_chat(text: str) -> str:
    """A chat line, tidied. Raises `ValueError` with the reason if it cannot be one."""
    return _tidy(text, "A chat line", LONGEST_CHAT)


Name = Annotated[str, StringConstraints(max_length=8 * LONGEST_NAME), AfterValidator(check_name)]
Title = Annotated[str, StringConstraints(max_length=8 * LONGEST_TITLE), AfterValidator(check_title)]
ChatLine = Annotated[str, StringConstraints(max_length=2 * LONGEST_CHAT), AfterValidator(check_chat)]

Shown = Annotated[str, StringConstraints(max_length=1000), AfterValidator(scrub)]
"""Any text from a server. It is scrubbed on arrival, so a hostile one cannot reach the terminal."""

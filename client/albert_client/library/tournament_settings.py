"""A tournament's settings, as an organiser types them."""

from __future__ import annotations

import contextlib
import re
from datetime import datetime, time, timedelta

from pydantic import ValidationError

from albert_client.errors import ClientError
from albert_client.library.room_settings import UNSET, describe_setting, read_seconds, room_settings
from albert_shared.cards import quoted
from albert_shared.protocol.tournaments import TournamentSettings

RACE_SETTINGS = (
    *("difficulty", "sprint", "time_limit", "grace", "everyone_finishes"),
    *("strict", "assist", "open_boards", "rated"),
)
_OWN_SETTINGS = (
    "name",
    "starts_at",
    "players",
    "rounds",
    "cuts",
    "best_of",
    "minutes",
    "break_seconds",
    "bots",
    "public",
)
_SETTINGS = (*_OWN_SETTINGS, *RACE_SETTINGS)
_TYPED_AS = {"start": "starts_at", "break": "break_seconds", "title": "name"}
ONLY_FOR = {"rounds": "series", "cuts": "series", "best_of": "knockout", "minutes": "arena"}
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME_OF_DAY = re.compile(r"(?:([a-z]{3,9}) +)?([01]?[0-9]|2[0-3]):([0-5][0-9])")


def tournament_settings(format_name: str, /, **choices: object) -> TournamentSettings:
    """Settings with only these fields given, those of its races among them. Text is read as people write it."""
    format_ = format_name.lower()
    if format_ not in ONLY_FOR.values():
        raise ClientError(f"{quoted(format_name)} is not a format: choose series, knockout or arena.")
    choices = {_TYPED_AS.get(name, name): value for name, value in choices.items()}
    for name in choices:
        if name not in _SETTINGS:
            known = ", ".join(map(_as_typed, _SETTINGS))
            raise ClientError(f"A tournament has no setting {quoted(name)}: choose from {known}.")
        if ONLY_FOR.get(name, format_) != format_:
            raise ClientError(f"Only the {ONLY_FOR[name]} format has the setting {_as_typed(name)}: leave it out.")
    race = room_settings(**{name: value for name, value in choices.items() if name in RACE_SETTINGS})
    if race.assist and race.strict:
        raise ClientError("The assist goes back by undoing, which a strict race forbids: leave one of them out.")
    own = {name: read_setting(name, value) for name, value in choices.items() if name in _OWN_SETTINGS}
    try:
        return TournamentSettings.model_validate({"format": format_, "race": race, **own})
    except ValidationError as error:
        raise ClientError(describe_setting(error)) from None


def choices_of(settings: TournamentSettings) -> dict[str, object]:
    """Every choice that `tournament_settings` knows, as these have it. Only some go with their format."""
    return {name: getattr(settings.race if name in RACE_SETTINGS else settings, name) for name in _SETTINGS}


def read_setting(name: str, value: object) -> object:
    """One of a tournament's own settings."""
    if not isinstance(value, str):
        return value
    if name == "name":
        return value.strip() or None
    text = value.strip().lower()
    if name == "cuts":
        return () if text in ("", *UNSET) else tuple(_number(each) for each in text.replace(",", " ").split())
    if name in ("starts_at", "players", "break_seconds", "bots") and text in ("", *UNSET):
        return None
    if name == "starts_at":
        return read_start(text)
    if name == "break_seconds":
        return int(text) if re.fullmatch("[0-9]{1,6}", text) else read_seconds(text)
    return _number(text) if name in ("players", "rounds", "best_of", "minutes") else text


def read_start(text: str) -> datetime:
    """`in 10m`, or what `read_time` reads. Without an offset, it is in this machine's zone."""
    now = datetime.now().astimezone()
    if text.lower().startswith(("in ", "+")):
        return now + timedelta(seconds=read_seconds(text.lower().removeprefix("in ").removeprefix("+")))
    start = read_time(text, now.replace(tzinfo=None)).astimezone()
    if start < now:
        raise ClientError(f"{quoted(text)} has passed: give a time to come.")
    return start


def read_time(text: str, now: datetime) -> datetime:
    """`19:30` or `fri 19:30`, the next after the wall clock's `now`; or a date and a time, `2027-01-05 19:30`."""
    if found := _TIME_OF_DAY.fullmatch(text.strip().lower()):
        day, hour = found[1] or "", time(int(found[2]), int(found[3]))
        for ahead in range(8):
            moment = datetime.combine(now.date() + timedelta(ahead), hour)
            word = {0: "today", 1: "tomorrow"}.get(ahead)
            if moment > now and (day == word or _DAYS[moment.weekday()].startswith(day)):
                return moment
    elif re.match(r"2[0-9]{3}-[0-9-]{5}[ tT][0-9]", text.strip()):
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(text.strip().upper())
    raise ClientError(
        f"{quoted(text)} is not a coming time of day: write it like 19:30, fri 19:30 or {now:%Y-%m-%d} 19:30."
    )


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise ClientError(f"{quoted(text)} is not a number.")
    return int(text)


def _as_typed(name: str) -> str:
    return next((typed for typed, field in _TYPED_AS.items() if field == name), name).replace("_", "-")

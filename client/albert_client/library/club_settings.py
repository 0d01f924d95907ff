"""A club's address, settings and schedule, as people type them."""

from __future__ import annotations

import contextlib
import os
import re
from datetime import date, datetime
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from albert_client.address import Invite
from albert_client.errors import ClientError
from albert_client.library.room_settings import describe_setting
from albert_client.library.tournament_settings import (
    ONLY_FOR,
    RACE_SETTINGS,
    choices_of,
    read_time,
    tournament_settings,
)
from albert_shared.cards import quoted
from albert_shared.protocol.clubs import ClubChange, NewClub, NewScheduleEntry, ScheduleEntry
from albert_shared.protocol.fields import Model

M = TypeVar("M", bound=Model)

_CHANGEABLE = ("at", "zone", "repeat", "counts", "format", "title", *ONLY_FOR, "break", "bots", *RACE_SETTINGS)
_SLUG = re.compile("[a-z0-9]+(-[a-z0-9]+)*")


def club_invite(text: str) -> Invite:
    """A club's invite or address, or only its short name."""
    if _SLUG.fullmatch(slug := text.strip().lower()):
        return Invite(None, slug, "club")
    if "/c/" in text.lower() and (invite := Invite.parse(text)).kind == "club":
        return invite
    raise ClientError(f"{quoted(text)} is not a club's address: it looks like http://HOST:PORT/c/NAME, or just NAME.")


def new_club(**choices: object) -> NewClub:
    if (slug := choices.get("slug")) and not (_SLUG.fullmatch(str(slug)) and 3 <= len(str(slug)) <= 40):
        raise ClientError("A club's address has 3 to 40 small letters and digits, and hyphens between: tuesday-club")
    return _read(NewClub, choices)


def club_change(**choices: object) -> ClubChange:
    if not (change := _read(ClubChange, choices)).model_dump(exclude_none=True):
        raise ClientError("Say what to change: its name, whether it is open, or a season's nights or best nights.")
    return change


def schedule_entry(format_name: str, /, **choices: object) -> NewScheduleEntry:
    """`at`, `zone`, `repeat` and `counts` say when, and the rest are a tournament's settings."""
    at, zone = choices.pop("at", None) or choices.pop("start", None), str(choices.pop("zone", None) or own_zone())
    if not at:
        raise ClientError("Say when it first starts, like tue 19:30 or 2027-01-05 19:30.")
    first = read_time(str(at), datetime.now(read_zone(zone)).replace(tzinfo=None))
    if first.tzinfo:
        raise ClientError("Give the time without an offset: the zone says which clocks show it.")
    own: dict[str, object] = {name: choices.pop(name) for name in ("repeat", "counts", "replaces") if name in choices}
    return _read(
        NewScheduleEntry, {"at": first, "zone": zone, "settings": tournament_settings(format_name, **choices), **own}
    )


def changed_entry(entry: ScheduleEntry, /, **choices: object) -> NewScheduleEntry:
    """What is not among the choices stays as it is. A time without a day keeps the day of its next night."""
    if not choices:
        raise ClientError("Say what to change, like at=20:00, repeat=fortnightly or rounds=5.")
    if unknown := [name for name in choices if name not in (*_CHANGEABLE, "name", "break_seconds")]:
        known = ", ".join(_CHANGEABLE).replace("_", "-")
        raise ClientError(f"An entry has no setting {quoted(unknown[0])}: choose from {known}.")
    format_, now = str(choices.pop("format", entry.settings.format)), entry_choices(entry)
    at = str(choices.get("at") or now["at"]).strip()
    if re.fullmatch("([01]?[0-9]|2[0-3]):[0-5][0-9]", at):
        at = f"{_next_day(entry)} {at.zfill(5)}"
    kept = {name: value for name, value in now.items() if ONLY_FOR.get(name, format_.lower()) == format_.lower()}
    return schedule_entry(format_, **kept | choices | {"at": at, "replaces": entry.id})


def entry_choices(entry: ScheduleEntry) -> dict[str, object]:
    """What `schedule_entry` takes to make the same entry, from its next night on."""
    when = {"at": f"{_next_day(entry)} {entry.at:%H:%M}", "zone": entry.zone, "repeat": entry.repeat}
    return choices_of(entry.settings) | when | {"counts": entry.counts}


def read_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ClientError(f"{quoted(name)} is not a time zone: write it like Europe/London.") from None


def own_zone() -> str:
    """The name of this machine's zone, or UTC where the system does not tell it."""
    for name in (os.environ.get("TZ", "").lstrip(":"), str(Path("/etc/localtime").resolve())):
        with contextlib.suppress(ClientError):
            return read_zone(name.rpartition("zoneinfo/")[2]).key
    return "UTC"


def _next_day(entry: ScheduleEntry) -> date:
    return (entry.next_at.astimezone(read_zone(entry.zone)) if entry.next_at else entry.at).date()


def _read(model: type[M], choices: dict[str, object]) -> M:
    known = [name for name in model.model_fields if name != "key"]
    if unknown := [name for name in choices if name not in known]:
        raise ClientError(
            f"A club has no setting {quoted(unknown[0])}: choose from {', '.join(known).replace('_', '-')}."
        )
    try:
        return model.model_validate({name: value for name, value in choices.items() if value is not None})
    except ValidationError as error:
        raise ClientError(describe_setting(error)) from None

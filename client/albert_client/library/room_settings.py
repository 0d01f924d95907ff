"""A room's settings, as a host types them."""

from __future__ import annotations

import re

from pydantic import ValidationError

from albert_client.errors import ClientError
from albert_shared.cards import NotationError, quoted
from albert_shared.deals import parse_deal_number
from albert_shared.protocol import RoomSettings
from albert_shared.protocol.wire import describe

UNSET = ("none", "auto", "off", "no", "default", "random")
_IN_SECONDS = ("time_limit", "grace", "break_seconds")
_OPTIONAL = ("players", "deal", "time_limit", "grace")
_DURATION = re.compile(r"(?:(\d{1,5})h)?(?:(\d{1,5})(?:m(?:in)?|:))?(?:(\d{1,6})(?:s(?:ec)?)?)?")


def room_settings(**choices: object) -> RoomSettings:
    """Settings with only these fields given. Text is read as people write it: `15m`, `off`, `#00617`."""
    if unknown := sorted(choices.keys() - RoomSettings.model_fields.keys()):
        known = ", ".join(RoomSettings.model_fields).replace("_", "-")
        raise ClientError(f"There is no setting {quoted(unknown[0])}: choose from {known}.")
    try:
        return RoomSettings.model_validate({name: _read(name, value) for name, value in choices.items()})
    except ValidationError as error:
        raise ClientError(describe_setting(error)) from None
    except NotationError as error:
        raise ClientError(str(error)) from None


def describe_setting(error: ValidationError) -> str:
    """With the setting named as people type it."""
    field, _, reason = describe(error).partition(": Input should ")
    if not reason:
        return describe(error)
    unit = " seconds." if field in _IN_SECONDS and reason[-2].isdigit() else "."
    reason = reason.replace("less than or equal to", "at most").replace("greater than or equal to", "at least")
    return f"The setting {field.removesuffix('_seconds').replace('_', '-')} must {reason.removesuffix('.')}{unit}"


def _read(name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = value.strip().lower()
    if name in _OPTIONAL and text in UNSET:
        return None
    if name == "deal":
        return parse_deal_number(text)
    return read_seconds(text) if name in ("time_limit", "grace") else text


def read_seconds(text: str) -> int:
    found = _DURATION.fullmatch(text.replace(" ", ""))
    if not found or not text or (text.isdigit() and int(found[3])):  # a bare 15 could be minutes or seconds
        raise ClientError(f"{quoted(text)} is not a length of time: write it like 15m, 90s or 12:30.")
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return (hours * 60 + minutes) * 60 + seconds

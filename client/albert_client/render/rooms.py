"""A room's settings and handicaps in words."""

from __future__ import annotations

from albert_client.render.words import readable
from albert_shared.protocol import RoomSettings
from albert_shared.protocol.events import ListedRoom, Member, Racer, RoomState
from albert_shared.protocol.records import Standing
from albert_shared.wording import clock_text

_DOORS = {"ask": ", the host admits newcomers", "locked": ", locked"}


def describe_handicap(racer: Member | Racer | Standing) -> str:
    """What a seat is given, to follow "has". Empty if it is given nothing."""
    given = {f"a head start of {racer.head_start}%": racer.head_start, "the assist": racer.assisted}
    return " and ".join(what for what, holds in given.items() if holds)


def handicap_marks(racer: Member | Racer | Standing) -> list[str]:
    """The same, short enough for a table."""
    return [mark for mark, holds in ((f"+{racer.head_start}%", racer.head_start), ("assist", racer.assisted)) if holds]


def is_rated(room: RoomState | ListedRoom) -> bool:
    """Whether the room's next race can count for ratings."""
    has_handicaps = isinstance(room, RoomState) and any(map(describe_handicap, room.members))
    return room.settings.rated and not (room.deal_chosen or room.settings.assist or has_handicaps)


def describe_settings(room: RoomState | ListedRoom) -> str:
    race = describe_race_settings(room.settings, rated=is_rated(room), deal_chosen=room.deal_chosen)
    if isinstance(room, RoomState) and (room.tournament or room.duel or room.club):
        return race
    return f"{race}, {'public' if room.settings.public else 'private'}" + _DOORS.get(room.door, "")


def describe_race_settings(settings: RoomSettings, *, rated: bool, deal_chosen: bool = False) -> str:
    shuffle = "unproved shuffle" if settings.difficulty == "any" else f"{settings.difficulty} deal"
    parts = [
        settings.sprint and "sprint",
        "chosen deal" if deal_chosen else not settings.sprint and shuffle,
        f"{clock_text(settings.time_limit)} limit" if settings.time_limit else "untimed",
        "everyone finishes"
        if settings.everyone_finishes
        else settings.grace is not None and f"{clock_text(settings.grace)} grace",
        "rated" if rated else "unrated",
        settings.assist and "assist for all",
        settings.strict and "strict",
        settings.open_boards and "open boards",
    ]
    return ", ".join(part for part in parts if part)


def describe_listed(room: ListedRoom) -> str:
    seats = f"{room.seated} of {room.settings.seats} seats"
    return f"{room.code}: hosted by {room.host or 'nobody'}, {readable(room.phase)}, {seats}, {describe_settings(room)}"

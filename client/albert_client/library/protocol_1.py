"""Talking to a server of release 1, which speaks protocol 1: it knows fewer fields, and refuses any other."""

from __future__ import annotations

from typing import Any

from pydantic_core import to_json

from albert_client.errors import server_too_old
from albert_shared.protocol import events, requests
from albert_shared.protocol.fields import Permission
from albert_shared.protocol.requests import Request

_TITLES = {
    "quick": "Quick match",
    "solo": "Race",
    "practice": "Practice",
    "daily": "Daily deal",
    "challenge": "Ghost race",
}
_LATER_REQUESTS = {
    "handicaps": requests.Handicap | requests.EvenOut,
    "tournaments": requests.TournamentRequest,
    "duels": requests.AboutDuels,
    "way to lock a room or admit newcomers": requests.SetDoor | requests.Admit,
    "way to replace an invite": requests.ReplaceInvite,
}
_LATER_OPTIONS = {
    "sprint": "sprints",
    "assist": "assist",
    "opening": "playing on from a position",
    "everyone_finishes": "'everyone finishes'",
}
_UNKNOWN_FIELDS: dict[str, Any] = dict.fromkeys(("key", "ms", "players", *_LATER_OPTIONS), True) | {
    "settings": set(_LATER_OPTIONS)
}


def check(question: requests.Question) -> None:
    """Raise `Refused` if it asks for something that came after release 1."""
    for what, kinds in _LATER_REQUESTS.items():
        if isinstance(question, kinds):
            raise server_too_old(what)
    options = vars(question.settings if isinstance(question, requests.Host | requests.Configure) else question)
    for name, what in _LATER_OPTIONS.items():
        if options.get(name):
            raise server_too_old(what)
    if options.get("difficulty") == "gentle":
        raise server_too_old("gentle deals")


def write_request(request: Request) -> bytes:
    fields = request.model_dump(mode="json", exclude_unset=True, exclude=_UNKNOWN_FIELDS)
    return to_json({"type": request.type} | fields)


class Upgrader:
    """Fills in protocol 2's fields for one connection. Release 1's kinds of room are closed, so they tell all."""

    def __init__(self) -> None:
        self._me: int | None = None
        self._kind = ""

    def upgrade(self, event: events.Event) -> events.Event:
        match event:
            case events.Welcome():
                self._me = event.id
                return event.model_copy(update={"seats": tuple(map(_upgrade_seat, event.seats))})
            case events.RoomState():
                self._kind = event.kind
                return _upgrade_room(event, self._me)
            case events.RaceState():
                return event.model_copy(update={"hide_deal": event.rated or self._kind == "daily"})
        return event


def _title(kind: str, code: str) -> str:
    return _TITLES.get(kind, f"Room {code}")


def _upgrade_seat(seat: events.HeldSeat) -> events.HeldSeat:
    return seat.model_copy(update={"title": _title(seat.kind, seat.code), "paused": seat.kind == "practice"})


def _upgrade_room(room: events.RoomState, me: int | None) -> events.RoomState:
    """Such a server does not send the room again when we finish, so `may` leaves aside whether we are racing."""
    has_host, has_company = room.kind == "hosted", room.kind in ("hosted", "quick")
    is_alone = room.kind == "quick" and len(room.members) == 1
    is_seated, is_host = any(member.id == me for member in room.members), has_host and room.host == me
    is_waiting, is_racing = room.phase == "waiting", room.phase == "racing"
    may: dict[Permission, bool] = {
        "join": has_company and me is not None and not is_seated,
        "spectate": has_host and is_seated and not is_host and is_waiting,
        "ready": is_seated and room.kind != "daily",
        "say": has_company and me is not None,
        "invite": has_host,
        "pause": room.kind == "practice" and is_racing,
        "hint": room.kind == "practice" and is_racing,
        "end_race": is_racing and (is_host or bool(room.agreed_to_end)),
        "start": is_host and is_waiting,
        "configure": is_host,
        "add_bot": is_host or (is_alone and is_seated),
        "kick": is_host,
        "mute": is_host,
        "hand_over": is_host,
        "reset_points": is_host,
    }
    return room.model_copy(
        update={
            "title": _title(room.kind, room.code),
            "may": tuple(permission for permission, holds in may.items() if holds),
            "has_company": has_company,
            "has_host": has_host,
            "seeking": is_alone and is_waiting and room.members[0].ready,
        }
    )

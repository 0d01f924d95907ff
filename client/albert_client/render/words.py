"""Times, settings and results in words."""

from __future__ import annotations

from albert_shared.protocol import RoomSettings
from albert_shared.protocol.events import ListedRoom, RoomState
from albert_shared.protocol.records import RaceResult, RatingChange, Standing


def clock_text(seconds: float) -> str:
    """`4:07`, or `1:04:07`."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def finish_time(seconds: float) -> str:
    """`4:07.25`: close races are decided by the hundredths."""
    return f"{clock_text(seconds)}.{round(seconds * 1000) % 1000 // 10:02}"


def describe_settings(room: RoomState | ListedRoom) -> str:
    settings: RoomSettings = room.settings
    shuffle = "unproved shuffle" if settings.difficulty == "any" else f"{settings.difficulty} deal"
    parts = [
        "chosen deal" if room.deal_chosen else shuffle,
        f"{clock_text(settings.time_limit)} limit" if settings.time_limit else "untimed",
        settings.grace is not None and f"{clock_text(settings.grace)} grace",
        "rated" if settings.rated and not room.deal_chosen else "unrated",
        settings.strict and "strict",
        settings.open_boards and "open boards",
        "public" if settings.public else "private",
    ]
    return ", ".join(part for part in parts if part)


def describe_listed(room: ListedRoom) -> str:
    seats = f"{room.seated} of {room.settings.seats} seats"
    return f"{room.code}: hosted by {room.host or 'nobody'}, {room.phase}, {seats}, {describe_settings(room)}"


def describe_race(result: RaceResult) -> str:
    parts = [
        f"deal {result.deal}" if result.deal else "today's daily deal",
        result.difficulty,
        result.strict and "strict",
        "void" if result.void else "rated" if result.rated else "unrated",
    ]
    return f"Race {result.id}: {', '.join(part for part in parts if part)}"


def describe_standing(standing: Standing) -> str:
    """A finishing time, or why there is none."""
    if standing.seconds is not None:
        return finish_time(standing.seconds) + (" (too fast to count)" if standing.too_fast else "")
    return {"resigned": "resigned", "lost": "no move left"}.get(standing.state, "unfinished")


def describe_rating(change: RatingChange) -> str:
    return f"{change.after} ({change.after - change.before:+})"

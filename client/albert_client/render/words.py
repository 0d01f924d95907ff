"""Times, settings and results in words."""

from __future__ import annotations

import re
from collections.abc import Iterable

from albert_shared.protocol import RoomSettings
from albert_shared.protocol.events import ListedRoom, RoomState
from albert_shared.protocol.records import RaceResult, RatingChange, Standing

RECORDED_RACERS = ("bot", "ghost")
"""Their whole run is known from the start, and is what ranks them, however early the race ends."""
_ENDINGS = {"racing": "unfinished", "lost": "no move left"}


def in_words(value: str) -> str:
    """A value from one of the protocol's open sets, which may be one that we have never heard of."""
    return value.replace("_", " ")


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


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
    return f"{room.code}: hosted by {room.host or 'nobody'}, {in_words(room.phase)}, {seats}, {describe_settings(room)}"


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
        mark = " (too fast to count)" if standing.too_fast else " (own clock)" if standing.timed_by_client else ""
        return finish_time(standing.seconds) + mark
    return "absent" if standing.absent else _ENDINGS.get(standing.state) or in_words(standing.state)


def explain_marks(standings: Iterable[Standing]) -> list[str]:
    """What a reader needs to know about these rows of a result, each thing once."""
    notes = []
    for each in standings:
        if each.absent:
            notes.append("Absent: made no move, so it is unrated for them and nobody gains from it.")
        elif each.timed_by_client:
            notes.append("Own clock: finished in a server outage. The place counts, the time does not.")
        elif each.kind in RECORDED_RACERS:
            notes.append("Bots and ghosts are ranked by their whole run: nobody has to wait for them.")
    return list(dict.fromkeys(notes))


def describe_outcome(result: RaceResult, mine: Standing | None) -> str:
    """Who won, and how the reader did."""
    players = result.players
    if mine and mine.seconds is not None and mine.place == 1:
        return f"{'You win!' if len(players) > 1 else 'Solved!'} All home in {finish_time(mine.seconds)}."
    outcome = "Nobody finished."
    if winner := next((each for each in players if each.seconds is not None), None):
        outcome = f"{winner.name} won in {finish_time(winner.seconds or 0)}."
    if not mine:
        return outcome
    if mine.absent:
        return f"{outcome} You made no move." if len(players) > 1 else "You made no move."
    if len(players) == 1:
        return f"You got {mine.home} of 52 cards home."
    is_tied = sum(each.place == mine.place for each in players) > 1
    return f"{outcome} You {'tied for' if is_tied else 'came'} {ordinal(mine.place)} of {len(players)}."


def describe_rating(change: RatingChange) -> str:
    return f"{change.after} ({change.after - change.before:+})"


def how_to_scan(invite: str) -> str:
    if re.match(r"https?://(localhost|127\.0\.0\.1|\[::1])[:/]", invite):
        return "No phone can open this address: connect to the server by its address on the network."
    return "Scan this with a phone's camera, to join in its browser."

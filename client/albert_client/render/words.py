"""Times, settings and results in words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain, repeat

from albert_shared.protocol import RoomSettings
from albert_shared.protocol.events import ListedRoom, Member, Racer, RoomState, Splits
from albert_shared.protocol.records import RaceResult, RatingChange, Standing
from albert_shared.wording import clock_text as clock_text
from albert_shared.wording import counted as counted

RECORDED_RACERS = ("bot", "ghost")
"""Their whole run is known from the start, and is what ranks them, however early the race ends."""
_DOORS = {"ask": ", the host admits newcomers", "locked": ", locked"}
_ENDINGS = {"racing": "unfinished", "lost": "no move left"}


def in_words(value: str) -> str:
    """A value from one of the protocol's open sets, which may be one that we have never heard of."""
    return value.replace("_", " ")


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def percent(share: float) -> str:
    return f"{round(100 * share)}%"


def finish_time(seconds: float) -> str:
    """`4:07.25`: close races are decided by the hundredths."""
    return f"{clock_text(seconds)}.{round(seconds * 1000) % 1000 // 10:02}"


def gap_text(seconds: float) -> str:
    """How one time stands to another: `0:04 ahead`, `1:10 behind`."""
    if not round(seconds):
        return "level"
    return f"{clock_text(round(abs(seconds)))} {'behind' if seconds > 0 else 'ahead'}"


def describe_help(racer: Member | Racer | Standing) -> str:
    """What a seat is given, to follow "has". Empty if it is given nothing."""
    given = {f"a head start of {racer.head_start}%": racer.head_start, "the assist": racer.assisted}
    return " and ".join(what for what, holds in given.items() if holds)


def help_marks(racer: Member | Racer | Standing) -> list[str]:
    """The same, short enough for a table."""
    return [mark for mark, holds in ((f"+{racer.head_start}%", racer.head_start), ("assist", racer.assisted)) if holds]


def is_rated(room: RoomState | ListedRoom) -> bool:
    """Whether the room's next race can count for ratings."""
    has_handicaps = isinstance(room, RoomState) and any(map(describe_help, room.members))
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
    return f"{room.code}: hosted by {room.host or 'nobody'}, {in_words(room.phase)}, {seats}, {describe_settings(room)}"


def describe_race(result: RaceResult) -> str:
    parts = [
        f"deal {result.deal}" if result.deal else "today's daily deal",
        "sprint" if result.sprint else result.category or result.difficulty,
        result.played_on and "played on",
        result.strict and "strict",
        "void" if result.void else "rated" if result.rated else "unrated",
    ]
    return f"Race {result.id}: {', '.join(part for part in parts if part)}"


def describe_standing(standing: Standing) -> str:
    """A finishing time, or why there is none, with its marks."""
    if standing.seconds is not None:
        return with_marks(finish_time(standing.seconds), standing)
    return with_marks(
        "absent" if standing.absent else _ENDINGS.get(standing.state) or in_words(standing.state), standing
    )


def with_marks(text: str, standing: Standing) -> str:
    timing = ["too fast to count"] if standing.too_fast else ["own clock"] if standing.timed_by_client else []
    marks = [*timing, *help_marks(standing), *(["best"] if standing.personal_best else [])]
    return f"{text} ({', '.join(marks)})" if marks else text


def explain_marks(standings: Iterable[Standing]) -> list[str]:
    """What a reader needs to know about these rows of a result, each thing once."""
    notes = []
    for each in standings:
        if each.absent:
            notes.append("Absent: made no move, so it is unrated for them and nobody gains from it.")
        elif each.timed_by_client:
            notes.append("Own clock: finished in a server outage. The place counts, the time does not.")
        elif help_marks(each):
            notes.append("A head start (+%) or the assist makes the race unrated, and sets no best time.")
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


def describe_best(result: RaceResult, mine: Standing | None) -> str:
    """The news of a personal best, if it was one."""
    if not (mine and mine.personal_best and mine.seconds is not None):
        return ""
    kind = "a sprint" if result.sprint else "any deal" if result.category == "any" else f"{result.category} deals"
    if mine.previous_best is None:
        return f"Personal best for {kind}: {finish_time(mine.seconds)}, your first time to beat."
    return f"Personal best for {kind}: {finish_time(mine.seconds)}, down from {finish_time(mine.previous_best)}!"


def describe_splits(splits: Splits) -> list[str]:
    """Each split that has been passed, against the best run's."""
    gaps = [f" ({gap_text((own - best) / 1000)})" for own, best in zip(splits.own, splits.best, strict=False)]
    return [clock_text(ms / 1000) + gap for ms, gap in zip(splits.own, chain(gaps, repeat("")), strict=False)]


def describe_rating(change: RatingChange) -> str:
    return f"{change.after} ({change.after - change.before:+})"


def how_to_scan(invite: str) -> str:
    if re.match(r"https?://(localhost|127\.0\.0\.1|\[::1])[:/]", invite):
        return "No phone can open this address: connect to the server by its address on the network."
    return "Scan this with a phone's camera, to join in its browser."

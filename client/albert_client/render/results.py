"""Results, personal bests and splits in words."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, repeat

from albert_client.render.rooms import handicap_marks
from albert_client.render.words import finish_time, gap_text, ordinal, readable
from albert_shared.protocol.events import Splits
from albert_shared.protocol.records import RaceResult, RatingChange, Standing
from albert_shared.wording import clock_text

RECORDED_RACERS = ("bot", "ghost")
"""Their whole run is known from the start, and is what ranks them, however early the race ends."""
_ENDINGS = {"racing": "unfinished", "lost": "no move left"}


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
        "absent" if standing.absent else _ENDINGS.get(standing.state) or readable(standing.state), standing
    )


def with_marks(text: str, standing: Standing) -> str:
    timing = ["too fast to count"] if standing.too_fast else ["own clock"] if standing.timed_by_client else []
    marks = [*timing, *handicap_marks(standing), *(["best"] if standing.personal_best else [])]
    return f"{text} ({', '.join(marks)})" if marks else text


def explain_marks(standings: Iterable[Standing]) -> list[str]:
    """What a reader needs to know about these rows of a result, each thing once."""
    notes = []
    for each in standings:
        if each.absent:
            notes.append("Absent: made no move, so it is unrated for them and nobody gains from it.")
        elif each.timed_by_client:
            notes.append("Own clock: finished in a server outage. The place counts, the time does not.")
        elif handicap_marks(each):
            notes.append("A head start (+%) or the assist sets no best time, and the race is unrated.")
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


def announce_splits(splits: Splits) -> list[str]:
    return [f"Split {number} of 3: {split}" for number, split in enumerate(describe_splits(splits), 1)]


def describe_rating(change: RatingChange) -> str:
    return f"{change.after} ({change.after - change.before:+})"

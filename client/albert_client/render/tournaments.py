"""Tournaments in words and tables."""

from __future__ import annotations

import math
from collections.abc import Sequence
from datetime import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from albert_client.render.rooms import describe_race_settings
from albert_client.render.tables import add_row, new_table
from albert_client.render.words import finish_time, ordinal, readable
from albert_shared.protocol.events import TournamentEntry
from albert_shared.protocol.tournaments import (
    ListedTournament,
    Match,
    RaceScore,
    Row,
    RunningHeat,
    Tournament,
    TournamentSettings,
)
from albert_shared.wording import clock_text, counted

FORMATS = {
    "series": "Everybody on the same deal, for some rounds",
    "knockout": "A seeded bracket: lose a match, and you are out",
    "arena": "Heats for a set time: come and go at will",
}
_STATES = {"in": "", "unchecked": "not checked in", "paused": "sitting out"}
_SCORES_SHOWN = 6
_HOUR = 3600


def local_time(moment: datetime) -> str:
    """In the reader's zone."""
    local = moment.astimezone()
    year = f" {local.year}" * (local.year != datetime.now().astimezone().year)
    return f"{local:%a} {local.day} {local:%b}{year} {local:%H:%M} {local.tzname()}"


def describe_format(settings: TournamentSettings) -> str:
    if settings.format == "knockout":
        return "knockout" + f", best of {settings.best_of}" * (settings.best_of > 1)
    if settings.format == "arena":
        return f"arena of {counted(settings.minutes, 'minute')}"
    cuts = f", cut to {' and then '.join(map(str, settings.cuts))}" * bool(settings.cuts)
    return f"series of {counted(settings.rounds, 'round')}{cuts}"


def describe_terms(tournament: Tournament) -> str:
    settings = tournament.settings
    parts = [
        describe_format(settings).capitalize(),
        describe_race_settings(settings.race, rated=settings.race.rated and not settings.race.assist),
        settings.bots and f"{settings.bots} bots fill empty places",
    ]
    return f"{'; '.join(filter(None, parts))}. Organised by {tournament.organiser}."


def describe_stage(tournament: Tournament, age: float = 0) -> str:
    """Where it stands and what comes next, `age` seconds after the server said so."""

    def left(ms: int) -> str:
        return clock_text(math.ceil(max(0, ms / 1000 - age * (not tournament.paused))))

    parts = [f"{tournament.stage}."]
    if tournament.state == "open" and tournament.starts_at:
        is_soon = tournament.next_in_ms is not None and tournament.next_in_ms / 1000 - age < _HOUR
        soon = f", in {left(tournament.next_in_ms or 0)}" * is_soon
        parts.append(f"Starts {local_time(tournament.starts_at)}{soon}.")
    elif tournament.next_in_ms is not None:
        parts.append(f"Next race in {left(tournament.next_in_ms)}.")
    if tournament.ends_in_ms is not None:
        parts.append(f"{left(tournament.ends_in_ms)} left.")
    return " ".join(parts)


def describe_entry(tournament: Tournament, entry: TournamentEntry | None) -> str:
    """The reader's own part in it."""
    if not entry or not (row := entry.row):
        return "" if tournament.state == "ended" else "You have not entered."
    if row.state == "removed":
        return "The organiser has removed you."
    if tournament.state == "open":
        if row.state != "unchecked":
            return "You have entered, and will be called to your race."
        if "check_in" in entry.may:
            return "Check in now, or be online at the start, to be in the draw."
        return "You have entered. Be online at the start, or check in during the last ten minutes."
    if tournament.cancelled:
        return ""
    points = f", with {counted(row.points, 'point')}" * (tournament.format != "knockout")
    place = f"{ordinal(row.place)} of {tournament.entrants}{points}"
    if tournament.state == "ended":
        if not tournament.podium:
            return "Nobody raced, so there is no winner."
        return f"You won{points}!" if row.place == 1 else f"You came {place}."
    notes = {"paused": " You are sitting out.", "out": " You are out.", "left": " You have withdrawn."}
    note = notes.get(row.state) or " Your next points are doubled." * row.on_streak
    return f"You are still in.{note}" if tournament.format == "knockout" and not note else f"You are {place}.{note}"


def describe_score(score: RaceScore, format_: str) -> str:
    place = ordinal(score.place) if score.place else "no place"
    points = f", {counted(score.points, 'point')}{' (doubled)' * score.doubled}" * (format_ != "knockout")
    return f"{'Heat' if format_ == 'arena' else 'Round'} {score.round}, race {score.race}: {place}{points}"


def describe_heat(heat: RunningHeat) -> str:
    more = heat.racers - len(heat.names)
    return f"{heat.title}: {', '.join(heat.names)}" + f" and {more} more" * (more > 0)


def describe_match(match: Match, *, is_first_round: bool) -> str:
    one, other = (f"{side.name} ({side.seed})" if side else None for side in match.sides)
    if is_first_round and not (one and other):
        return f"{one or other} has a bye"
    text = f"{one or 'somebody'} against {other or 'somebody'}" if one or other else "Not known yet"
    if match.races:
        text += f", {'-'.join(str(side.wins) for side in match.sides if side)}"
    if winner := next((side for side in match.sides if side and side.member == match.winner), None):
        text += f", won by {winner.name}"
    return text + ", racing now" * bool(match.room) + ", with a void race" * match.has_void


def describe_bracket(tournament: Tournament, only: int | None = None) -> str:
    """A line for each match, or `only` for the furthest that one entrant has reached."""
    lines = [
        f"{each.title}: {describe_match(match, is_first_round=at == 0)}" + _races_of(match)
        for at, each in enumerate(tournament.bracket)
        for match in each.matches
        if any(side and only in (None, side.member) for side in match.sides)
    ]
    if only is not None:
        return "".join(lines[-1:])
    return "\n".join(lines) or "Only a knockout that has started has a bracket."


def _races_of(match: Match) -> str:
    return f" (race {', '.join(map(str, match.races))})." if match.races else "."


def entrants_table(tournament: Tournament, rows: Sequence[Row], me: int | None = None) -> RenderableType:
    if not rows:
        return Text("Nobody has entered yet." if tournament.state == "open" else "Nobody entered.")
    cells = [_cells(tournament, row) for row in rows]
    headings = [heading for heading in cells[0] if any(each[heading] != "" for each in cells)]
    table = new_table(*headings, wordy=("Name", "Note"))
    for row, each in zip(rows, cells, strict=True):
        add_row(table, *(each[heading] for heading in headings), bold=row.member == me)
    return table


def standings_view(tournament: Tournament, me: int | None = None) -> RenderableType:
    more = tournament.entrants - len(tournament.rows)
    return Group(
        Text(f"{tournament.name}: {describe_stage(tournament)}", "bold"),
        entrants_table(tournament, tournament.rows, me),
        *([Text(f"And {more} more.", "dim")] if more > 0 else []),
    )


def tournaments_table(listed: Sequence[ListedTournament]) -> RenderableType:
    if not listed:
        return Text("There is no public tournament, and you have none of your own.")
    table = new_table(
        "Code", "Name", "Format", "State", "Start", "In", wordy=("Code", "Name", "Format", "State", "Start")
    )
    for each in listed:
        start = f"{each.starts_at.astimezone():%d %b %H:%M}" if each.starts_at else "-"
        state = "cancelled" if each.cancelled else readable(each.state)
        add_row(table, each.code, each.name, readable(each.format), state, start, each.entrants)
    return table


def _cells(tournament: Tournament, row: Row) -> dict[str, object]:
    note = _STATES.get(row.state, readable(row.state)) or "streak" * row.on_streak
    if tournament.state == "ended" and row.state in ("in", "paused"):
        note = ""
    cells: dict[str, object] = {"#": row.place, "Name": row.name}
    rating = "-" if row.rating is None else row.rating
    if tournament.state == "open":
        return cells | {"Rating": rating, "Note": note}
    time = finish_time(row.seconds) if row.finishes else "-"
    if tournament.format == "knockout":
        races = len(row.scores) or "-"
        return cells | {"Entry rating": rating, "Races": races, "Won": row.wins, "Time": time, "Note": note}
    latest = " ".join(str(score.points) if score.place else "-" for score in row.scores[-_SCORES_SHOWN:])
    latest = ".. " * (len(row.scores) > _SCORES_SHOWN) + latest
    return cells | {"Points": row.points, "By race": latest, "Won": row.wins, "Time": time, "Note": note}

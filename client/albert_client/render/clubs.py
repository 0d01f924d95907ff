"""Clubs in words and tables."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from albert_client.render.tables import add_row, new_table
from albert_client.render.tournaments import describe_format, local_time, tournaments_table
from albert_client.render.words import ordinal, readable
from albert_shared.protocol.clubs import Club, ClubMember, ListedClub, MemberAction, NightScore, ScheduleEntry, Season
from albert_shared.wording import counted

MEMBER_ACTIONS: dict[MemberAction, tuple[str, str]] = {
    "promote": ("Make an organiser", "is an organiser now"),
    "demote": ("Make a plain member", "is a plain member now"),
    "hand_over": ("Hand the club over", "owns the club now"),
    "remove": ("Remove", "is removed"),
    "readmit": ("Readmit", "is readmitted"),
}
"""Each as an order, and as news."""
_SCORES_SHOWN = 10


def describe_club(club: Club) -> str:
    role = {"owner": "You own it.", "organiser": "You are an organiser.", "member": "You are a member."}
    in_room = f" {club.in_room} in its room." * bool(club.in_room)
    size = f"{'Open' if club.open else 'Private'}, with {counted(club.member_count, 'member')}."
    return f"{size} {role.get(club.role or '', 'You are not a member.')}{in_room}"


def describe_next(club: Club) -> str:
    if club.tournaments and club.tournaments[0].state == "running":
        return f"{club.tournaments[0].name} is under way."
    return f"Next: {local_time(club.next_at)}." if club.next_at else "Nothing is scheduled." * bool(club.season)


def describe_season(season: Season) -> str:
    played = "ended after " + counted(len(season.nights), "night")
    played = played if season.state == "ended" else f"{len(season.nights)} of {season.season_nights} nights played"
    return f"Season {season.number}: {played}, and a player's best {season.best_nights} count."


def describe_night(score: NightScore) -> str:
    dropped = "" if score.counts else ", dropped"
    return f"Night {score.night}: {ordinal(score.place)}, {counted(score.points, 'point')}{dropped}"


def describe_schedule_entry(entry: ScheduleEntry) -> str:
    upcoming = f" Next: {local_time(entry.next_at)}." if entry.next_at else ""
    counts = "" if entry.counts else ", outside the season"
    return f"{entry.name}: {describe_format(entry.settings)}{counts}. {entry.when}.{upcoming}"


def describe_schedule(club: Club) -> str:
    return "\n".join(f"{each.id}. {describe_schedule_entry(each)}" for each in club.schedule) or "Nothing is scheduled."


def describe_champions(club: Club) -> list[str]:
    return [
        f"Champion of season {each.season}: {each.name}, {counted(each.points, 'point')}" for each in club.champions
    ]


def clubs_table(clubs: Sequence[ListedClub]) -> RenderableType:
    if not clubs:
        return Text("There is no open club, and you are in none.")
    table = new_table("Address", "Name", "Members", "You", "Next", wordy=("Address", "Name", "You", "Next"))
    for each in clubs:
        upcoming = f"{each.next_at.astimezone():%a %d %b %H:%M}" if each.next_at else "-"
        add_row(table, each.slug, each.name, each.member_count, readable(each.role or "-"), upcoming)
    return table


def members_table(members: Sequence[ClubMember]) -> RenderableType:
    table = new_table("Name", "Role", "Now", wordy=("Name", "Role", "Now"))
    for each in members:
        add_row(table, each.name, readable(each.role), "online" * each.online)
    return table


def season_table(season: Season, me: str | None = None) -> RenderableType:
    """A night that does not count is in brackets."""
    if not season.rows:
        return Text("No night of this season has been played.")
    table = new_table("#", "Name", "Points", "Won", "By night")
    for row in season.rows:
        scores = [str(each.points) if each.counts else f"({each.points})" for each in row.scores]
        by_night = ".. " * (len(scores) > _SCORES_SHOWN) + " ".join(scores[-_SCORES_SHOWN:])
        add_row(table, row.place, row.name, row.points, row.wins, by_night, bold=row.name == me)
    return table


def season_view(season: Season, me: str | None = None) -> RenderableType:
    nights = [
        f"Night {each.night}: {each.name} ({each.tournament}), {local_time(each.started_at)}, "
        f"won by {each.winner or 'nobody'}"
        for each in season.nights
    ]
    notes = [Text(each, "dim") for each in (*nights, *season.rules)]
    return Group(Text(describe_season(season), "bold"), season_table(season, me), *notes)


def club_view(club: Club, me: str | None = None) -> RenderableType:
    """All of it but its members, and its links, which must not be wrapped."""
    parts: list[RenderableType] = [Text(f"{club.name}. {describe_club(club)} {describe_next(club)}".rstrip(), "bold")]
    parts += [Text(f"Schedule {each.id}. {describe_schedule_entry(each)}") for each in club.schedule]
    if club.tournaments or club.recent:
        parts.append(tournaments_table([*club.tournaments, *club.recent]))
    if club.season:
        parts += [Text(describe_season(club.season), "bold"), season_table(club.season, me)]
    return Group(*parts, *map(Text, describe_champions(club)))


def describe_links(club: Club, link_to: Callable[[str], str]) -> list[str]:
    links = {"Invite": club.invite, "Your calendar": club.calendar}
    return [f"{label}: {link_to(path)}" for label, path in links.items() if path]

"""Line mode's commands for finding a game, and for reading the records."""

from __future__ import annotations

import re
from typing import Any, get_args

from albert_client import launch
from albert_client.address import Invite
from albert_client.errors import ClientError
from albert_client.library.room_settings import room_settings
from albert_client.line.clubs import show_club
from albert_client.line.commands import Commands, game_options
from albert_client.line.context import LineContext
from albert_client.line.daily import play_or_show
from albert_client.render.rooms import describe_listed
from albert_client.render.tables import leaderboard_table, profile_view, results_table
from albert_shared.deals import parse_deal_number
from albert_shared.levels import Difficulty
from albert_shared.protocol import RoomSettings
from albert_shared.protocol.records import BoardName, Period

commands = Commands("Anywhere")

_LEADERBOARD_WORDS = {
    word: option
    for option, words in (("board", BoardName), ("period", Period), ("difficulty", Difficulty))
    for word in get_args(words)
}


@commands.add("rooms", "lobby")
async def rooms(context: LineContext, _: str) -> None:
    """List the public rooms and who is online, and from then on tell of new rooms."""
    await context.client.follow_lobby()
    if not (lobby := context.client.lobby):
        return
    for room in lobby.rooms:
        context.say(describe_listed(room))
    if not lobby.rooms:
        context.say("No public room is open: 'host public' opens one, and 'quick' finds you an opponent.")
    context.say(f"{lobby.online_count} online: {', '.join(lobby.online)}")
    if lobby.seeking:
        context.say(f"{lobby.seeking} waiting for a quick match.")
    if lobby.seeking_sprint:
        context.say(f"{lobby.seeking_sprint} waiting for a quick sprint.")


@commands.add("join CODE")
async def join(context: LineContext, text: str) -> None:
    """Take a seat in a room on this server, enter a tournament, or join a club."""
    await launch.join(invite := Invite.parse(text))(context.client)
    if invite.kind == "club":
        await show_club(context, invite)


@commands.add("spectate CODE")
async def spectate(context: LineContext, text: str) -> None:
    """Watch a room without taking a seat."""
    await launch.join(invite := Invite.parse(text), watch=True)(context.client)
    if invite.kind == "club":
        await show_club(context, invite)


@commands.add("host [public] [sprint]")
async def host(context: LineContext, text: str) -> None:
    """Open a room."""
    words = set(text.lower().split())
    if not words <= {"public", "private", "sprint"} or {"public", "private"} <= words:
        raise ClientError("Type 'host' or 'host public', with 'sprint' if you like, and change the rest with 'set'.")
    await context.client.host(RoomSettings(public="public" in words, sprint="sprint" in words))


@commands.add("quick [sprint]")
async def quick(context: LineContext, text: str) -> None:
    """Race the next player who comes."""
    if text.lower() not in ("", "sprint"):
        raise ClientError("Type it like this: quick, or quick sprint")
    await context.client.quick_match(sprint=bool(text))


@commands.add("daily")
async def daily(context: LineContext, _: str) -> None:
    """Make your one attempt at today's deal, or afterwards see the standings."""
    await play_or_show(context)


@commands.add("solo [DIFFICULTY|DEAL]")
async def solo(context: LineContext, text: str) -> None:
    """Race the clock. Add 'sprint' or 'assist' for those, here and for 'practice' and 'bot'."""
    rest, options = game_options(text)
    deal, difficulty = _which_deal(rest)
    await context.client.solo(deal=deal, difficulty=difficulty or "easy", sprint=options.sprint, assist=options.assist)


@commands.add("practice [DIFFICULTY|DEAL]")
async def practice(context: LineContext, text: str) -> None:
    """Play alone, with hints."""
    rest, options = game_options(text)
    await launch.practice(*_which_deal(rest), sprint=options.sprint, assist=options.assist)(context.client)


@commands.add("challenge RACE [NAME]")
async def challenge(context: LineContext, text: str) -> None:
    """Race the ghost of a finished run."""
    if not (found := re.fullmatch(r"#?([1-9][0-9]{0,14})(?: (.+))?", text)):
        raise ClientError("Give the number of a race, as 'results' lists them: challenge 12")
    await launch.challenge(int(found[1]), found[2])(context.client)


@commands.add("leaderboard [WORDS]")
async def leaderboard(context: LineContext, text: str) -> None:
    """Such as: ratings sprint; wins week; times hard month; daily; deal 617; wins page 2."""
    choices: dict[str, Any] = {}
    words = iter(text.lower().split())
    for word in words:
        if word == "page" and re.fullmatch("[0-9]{1,6}", page := next(words, "")):
            choices["page"] = int(page)
        elif word == "deal":
            choices |= {"board": "deal", "deal": parse_deal_number(next(words, ""))}
        elif word == "sprint":
            choices["sprint"] = True
        elif word in _LEADERBOARD_WORDS:
            choices[_LEADERBOARD_WORDS[word]] = word
        else:
            raise ClientError(
                f"A leaderboard takes these words: {', '.join(_LEADERBOARD_WORDS)}, sprint, and page with a number."
            )
    if "difficulty" in choices:
        choices.setdefault("board", "times")
    if choices.get("sprint") and choices.get("board", "ratings") not in ("ratings", "times"):
        raise ClientError("Sprints have their own ratings and times, and no other board.")
    context.show(leaderboard_table(await context.client.records().leaderboard(**choices)))


@commands.add("results [NAME]")
async def results(context: LineContext, name: str) -> None:
    """List the latest races: one player's, or else this room's or everybody's."""
    room = context.client.room
    code = room.code if room and room.races and not name else None
    context.show(results_table(await context.client.records().results(player=name or None, room=code), name or None))


@commands.add("profile [NAME]")
async def profile(context: LineContext, name: str) -> None:
    """Show a player's record."""
    context.show(profile_view(await context.client.records().profile(name or context.client.name or "")))


def _which_deal(text: str) -> tuple[str | None, Difficulty | None]:
    if not text:
        return None, None
    if text.isalpha():
        return None, room_settings(difficulty=text).difficulty
    return parse_deal_number(text), None

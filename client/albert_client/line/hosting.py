"""Line mode's commands for a room's host."""

from __future__ import annotations

import re
from typing import get_args

from albert_client import launch
from albert_client.errors import ClientError
from albert_client.library.names import find_named
from albert_client.library.room_settings import room_settings
from albert_client.line.commands import Commands, game_options
from albert_client.line.context import LineContext
from albert_shared.levels import BOT_LEVELS, Difficulty
from albert_shared.protocol.fields import DoorState

commands = Commands("As its host")
_HANDICAP = re.compile(r"none|off|assist(?: \+?(?P<after>[0-9]{1,3})%?)?|\+?(?P<before>[0-9]{1,3})%?(?: assist)?")


@commands.add("start")
async def start(context: LineContext, _: str) -> None:
    """Start with those who are ready. The others watch."""
    await context.client.start()


@commands.add("set SETTING VALUE")
async def configure(context: LineContext, text: str) -> None:
    """Such as: difficulty gentle; sprint on; everyone-finishes on; time-limit 5m. A wrong name lists them all."""
    name, _, value = text.partition(" ")
    await context.client.configure(room_settings(**{name.lower().replace("-", "_"): value}))


@commands.add("bot [LEVEL]")
async def bot(context: LineContext, text: str) -> None:
    """Add a bot: page, knight, queen or king. Outside a room, race one. With no level, one that suits you."""
    client, (wanted, options) = context.client, game_options(text)
    level = next((level for level in BOT_LEVELS if level == wanted), None)
    if wanted and not level:
        raise ClientError(f"A bot's level is one of {', '.join(BOT_LEVELS)}.")
    is_in_company = client.room and client.room.has_company
    if is_in_company and any(options):
        raise ClientError("In a room, a bot races as the others do: 'set sprint on' and 'set assist on' change that.")
    difficulty: Difficulty = "easy"
    if not level:
        level, difficulty = await launch.suggested(client)
    if is_in_company:
        await client.add_bot(level)
    else:
        await client.solo(bots=[level], difficulty=difficulty, sprint=options.sprint, assist=options.assist)


@commands.add("handicap NAME HELP")
async def handicap(context: LineContext, text: str) -> None:
    """Help a seat with a head start, the assist, both or neither: Ann 30; Ann assist; Ann 30 assist; Ann none."""
    words = text.split()
    # A name may have spaces and digits, so the longest that fits is meant.
    for cut in range(len(words) - 1, 0, -1):
        member = find_named(context.room.members, " ".join(words[:cut]))
        if member and (given := _HANDICAP.fullmatch(" ".join(words[cut:]).lower())):
            head_start = int(given["before"] or given["after"] or 0)
            await context.client.handicap(member.name, head_start=head_start, assist="assist" in given[0])
            return
    raise ClientError("Type a seated player's name, and then a percentage, 'assist' or 'none': handicap Ann 30 assist")


@commands.add("even")
async def even_out(context: LineContext, _: str) -> None:
    """Set everybody's handicap from ratings and recent times."""
    await context.client.even_out()


@commands.add("end")
async def end(context: LineContext, _: str) -> None:
    """End the race now. If it is rated, all who are still racing must type this too."""
    await context.client.end_race()


@commands.add("kick NAME")
async def kick(context: LineContext, name: str) -> None:
    """Remove a player or a bot."""
    await context.client.kick(name)


@commands.add("mute NAME")
async def mute(context: LineContext, name: str) -> None:
    """Silence someone for the whole room."""
    await context.client.mute(name)


@commands.add("unmute NAME")
async def unmute(context: LineContext, name: str) -> None:
    """Let them chat again."""
    await context.client.mute(name, muted=False)


@commands.add("handover NAME")
async def hand_over(context: LineContext, name: str) -> None:
    """Make someone else the host."""
    await context.client.hand_over(name)


@commands.add("door STATE")
async def door(context: LineContext, text: str) -> None:
    """What becomes of newcomers: open (they walk in), ask (you admit each) or locked."""
    if not (state := next((each for each in get_args(DoorState) if each == text.lower()), None)):
        raise ClientError("Type it like this: door open, door ask or door locked")
    await context.client.set_door(state)


@commands.add("admit NAME")
async def admit(context: LineContext, name: str) -> None:
    """Let in somebody who is waiting."""
    await context.client.admit(name)


@commands.add("refuse NAME")
async def refuse(context: LineContext, name: str) -> None:
    """Turn them away."""
    await context.client.admit(name, admitted=False)
    context.say(f"{name} is turned away.")


@commands.add("newinvite")
async def replace_invite(context: LineContext, _: str) -> None:
    """Replace the invite. The old one stops working."""
    await context.client.replace_invite()


@commands.add("reset")
async def reset(context: LineContext, _: str) -> None:
    """Clear the points table."""
    await context.client.reset_points()

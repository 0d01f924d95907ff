"""Line mode's commands for a room, and for its host."""

from __future__ import annotations

import re
from typing import get_args

from albert_client import launch
from albert_client.errors import ClientError
from albert_client.library.names import find_named
from albert_client.library.room_settings import room_settings
from albert_client.line.commands import Commands, game_options
from albert_client.line.context import LineContext
from albert_client.render.duels import describe_duel
from albert_client.render.qr import how_to_scan, qr_text
from albert_client.render.rooms import describe_handicap, describe_settings
from albert_client.render.tables import points_table
from albert_shared.levels import BOT_LEVELS, Difficulty
from albert_shared.protocol.events import Member
from albert_shared.protocol.fields import DoorState

commands = Commands("In a room")
host_commands = Commands("As its host")

_HANDICAP = re.compile(r"none|off|assist(?: \+?(?P<after>[0-9]{1,3})%?)?|\+?(?P<before>[0-9]{1,3})%?(?: assist)?")


@commands.add("ready", "rematch")
async def ready(context: LineContext, _: str) -> None:
    """Ready for the next race. 'rematch' is the same."""
    await context.client.ready()


@commands.add("next")
async def next_opponent(context: LineContext, _: str) -> None:
    """After a quick match whose opponent has left, look for another."""
    if "next_opponent" not in context.room.may:
        raise ClientError("That is for when your opponent has left a quick match: 'quick' starts a new one.")
    await context.client.ready()


@commands.add("unready")
async def unready(context: LineContext, _: str) -> None:
    """Not ready after all."""
    await context.client.ready(False)


@commands.add("say TEXT")
async def say(context: LineContext, text: str) -> None:
    """Chat."""
    await context.client.say(text)


@commands.add("ignore NAME")
async def ignore(context: LineContext, name: str) -> None:
    """Hide someone's chat from yourself, or show it again."""
    member = context.client.member(name)
    context.ignored ^= {member.id}
    context.say(f"Chat from {member.name} is {'hidden' if member.id in context.ignored else 'shown again'}.")


@commands.add("who", "room")
async def who(context: LineContext, _: str) -> None:
    """Show the room: its invite, settings and people."""
    room = context.room

    def describe(member: Member) -> str:
        marks = {
            "host": room.has_host and member.id == room.host,
            "ready": member.ready,
            "away": not member.connected,
            "muted": member.muted,
            f"with {describe_handicap(member)}": bool(describe_handicap(member)),
        }
        return ", ".join([member.name, *(mark for mark, holds in marks.items() if holds)])

    if "invite" in room.may:
        context.say(f"Invite: {context.client.invite}")
    context.say(f"Settings: {describe_settings(room)}. {len(room.members)} of {room.settings.seats} seats are taken.")
    for member in room.members:
        context.say(describe(member))
    if room.duel:
        context.say(describe_duel(room.duel))
    if room.waiting:
        context.say(f"Waiting to come in: {', '.join(each.name for each in room.waiting)}")
    if room.watching:
        context.say(
            f"{room.watching} watching: {', '.join(each.name for each in room.spectators) or 'on the web page'}"
        )


@commands.add("qr")
async def qr(context: LineContext, _: str) -> None:
    """Draw the invite as a QR code, for a phone to scan."""
    client = context.client
    is_in_tournament = client.tournament and not (client.room and "invite" in client.room.may)
    invite = client.tournament_invite if is_in_tournament else "invite" in context.room.may and client.invite
    if not invite:
        raise ClientError("This game has no invite: 'host' a room to play with friends.")
    print(qr_text(invite))
    context.say(f"{how_to_scan(invite)} {invite}")


@commands.add("points")
async def points(context: LineContext, _: str) -> None:
    """Show the room's points table."""
    context.show(points_table(context.room))


@commands.add("leave")
async def leave(context: LineContext, _: str) -> None:
    """Leave the room."""
    await context.client.leave()


@host_commands.add("start")
async def start(context: LineContext, _: str) -> None:
    """Start with those who are ready. The others watch."""
    await context.client.start()


@host_commands.add("set SETTING VALUE")
async def configure(context: LineContext, text: str) -> None:
    """Such as: difficulty gentle; sprint on; everyone-finishes on; time-limit 5m. A wrong name lists them all."""
    name, _, value = text.partition(" ")
    await context.client.configure(room_settings(**{name.lower().replace("-", "_"): value}))


@host_commands.add("bot [LEVEL]")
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


@host_commands.add("handicap NAME HELP")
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


@host_commands.add("even")
async def even_out(context: LineContext, _: str) -> None:
    """Set everybody's handicap from ratings and recent times."""
    await context.client.even_out()


@host_commands.add("end")
async def end(context: LineContext, _: str) -> None:
    """End the race now. If it is rated, all who are still racing must type this too."""
    await context.client.end_race()


@host_commands.add("kick NAME")
async def kick(context: LineContext, name: str) -> None:
    """Remove a player or a bot."""
    await context.client.kick(name)


@host_commands.add("mute NAME")
async def mute(context: LineContext, name: str) -> None:
    """Silence someone for the whole room."""
    await context.client.mute(name)


@host_commands.add("unmute NAME")
async def unmute(context: LineContext, name: str) -> None:
    """Let them chat again."""
    await context.client.mute(name, muted=False)


@host_commands.add("handover NAME")
async def hand_over(context: LineContext, name: str) -> None:
    """Make someone else the host."""
    await context.client.hand_over(name)


@host_commands.add("door STATE")
async def door(context: LineContext, text: str) -> None:
    """What becomes of newcomers: open (they walk in), ask (you admit each) or locked."""
    if not (state := next((each for each in get_args(DoorState) if each == text.lower()), None)):
        raise ClientError("Type it like this: door open, door ask or door locked")
    await context.client.set_door(state)


@host_commands.add("admit NAME")
async def admit(context: LineContext, name: str) -> None:
    """Let in somebody who is waiting."""
    await context.client.admit(name)


@host_commands.add("refuse NAME")
async def refuse(context: LineContext, name: str) -> None:
    """Turn them away."""
    await context.client.admit(name, admitted=False)
    context.say(f"{name} is turned away.")


@host_commands.add("newinvite")
async def replace_invite(context: LineContext, _: str) -> None:
    """Replace the invite. The old one stops working."""
    await context.client.replace_invite()


@host_commands.add("reset")
async def reset(context: LineContext, _: str) -> None:
    """Clear the points table."""
    await context.client.reset_points()

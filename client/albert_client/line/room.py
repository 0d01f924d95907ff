"""Line mode's commands for everybody in a room."""

from __future__ import annotations

from albert_client.errors import ClientError
from albert_client.line.commands import Commands
from albert_client.line.context import LineContext
from albert_client.render.duels import describe_duel
from albert_client.render.qr import how_to_scan, qr_text
from albert_client.render.rooms import describe_handicap, describe_settings
from albert_client.render.tables import points_table
from albert_shared.protocol.events import Member

commands = Commands("In a room")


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

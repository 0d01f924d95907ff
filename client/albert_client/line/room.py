"""Line mode's commands for a room, and for its host."""

from __future__ import annotations

from albert_client.errors import ClientError
from albert_client.library.room_settings import room_settings
from albert_client.line.desk import Commands, Desk
from albert_client.render.tables import points_table
from albert_client.render.words import describe_settings
from albert_shared.levels import BOT_LEVELS
from albert_shared.protocol.events import Member

commands = Commands("In a room")
host_commands = Commands("As its host")


@commands.add("ready", "rematch")
async def ready(desk: Desk, _: str) -> None:
    """Ready for the next race. 'rematch' is the same."""
    await desk.client.ready()


@commands.add("unready")
async def unready(desk: Desk, _: str) -> None:
    """Not ready after all."""
    await desk.client.ready(False)


@commands.add("say TEXT")
async def say(desk: Desk, text: str) -> None:
    """Chat."""
    await desk.client.say(text)


@commands.add("ignore NAME")
async def ignore(desk: Desk, name: str) -> None:
    """Hide someone's chat from yourself, or show it again."""
    member = desk.client.member(name)
    desk.ignored ^= {member.id}
    desk.say(f"Chat from {member.name} is {'hidden' if member.id in desk.ignored else 'shown again'}.")


@commands.add("who", "room")
async def who(desk: Desk, _: str) -> None:
    """Show the room: its invite, settings and people."""
    room = desk.room

    def describe(member: Member) -> str:
        marks = {
            "host": member.id == room.host,
            "ready": member.ready,
            "away": not member.connected,
            "muted": member.muted,
        }
        return ", ".join([member.name, *(mark for mark, holds in marks.items() if holds)])

    if room.kind == "hosted":
        desk.say(f"Invite: {desk.client.invite}")
    desk.say(f"Settings: {describe_settings(room)}. {len(room.members)} of {room.settings.seats} seats are taken.")
    for member in room.members:
        desk.say(describe(member))
    if room.watching:
        desk.say(f"{room.watching} watching: {', '.join(each.name for each in room.spectators) or 'on the web page'}")


@commands.add("points")
async def points(desk: Desk, _: str) -> None:
    """Show the room's points table."""
    desk.show(points_table(desk.room))


@commands.add("leave")
async def leave(desk: Desk, _: str) -> None:
    """Leave the room."""
    await desk.client.leave()


@host_commands.add("start")
async def start(desk: Desk, _: str) -> None:
    """Start with those who are ready. The others watch."""
    await desk.client.start()


@host_commands.add("set SETTING VALUE")
async def configure(desk: Desk, text: str) -> None:
    """Change seats, players, difficulty, deal, time-limit, grace, strict, open-boards, rated or public."""
    name, _, value = text.partition(" ")
    await desk.client.configure(room_settings(**{name.lower().replace("-", "_"): value}))


@host_commands.add("bot [LEVEL]")
async def bot(desk: Desk, text: str) -> None:
    """Add a bot: page, knight, queen or king. Outside a room, race one."""
    level = next((level for level in BOT_LEVELS if level == (text.lower() or BOT_LEVELS[0])), None)
    if not level:
        raise ClientError(f"A bot's level is one of {', '.join(BOT_LEVELS)}.")
    room = desk.client.room
    await (desk.client.add_bot(level) if room and room.kind in ("hosted", "quick") else desk.client.solo(bots=[level]))


@host_commands.add("end")
async def end(desk: Desk, _: str) -> None:
    """End the race now. If it is rated, all who are still racing must type this too."""
    await desk.client.end_race()


@host_commands.add("kick NAME")
async def kick(desk: Desk, name: str) -> None:
    """Remove a player or a bot."""
    await desk.client.kick(name)


@host_commands.add("mute NAME")
async def mute(desk: Desk, name: str) -> None:
    """Silence someone for the whole room."""
    await desk.client.mute(name)


@host_commands.add("unmute NAME")
async def unmute(desk: Desk, name: str) -> None:
    """Let them chat again."""
    await desk.client.mute(name, muted=False)


@host_commands.add("handover NAME")
async def hand_over(desk: Desk, name: str) -> None:
    """Make someone else the host."""
    await desk.client.hand_over(name)


@host_commands.add("reset")
async def reset(desk: Desk, _: str) -> None:
    """Clear the points table."""
    await desk.client.reset_points()

"""The host's say in who comes into a room."""

from __future__ import annotations

from functools import partial

from albert_client.tui.room_context import RoomContext
from albert_client.tui.screens.dialogs import Choice, confirm
from albert_client.tui.widgets.buttons import Command
from albert_shared.protocol.events import Member
from albert_shared.protocol.fields import DoorState

_DOORS: dict[DoorState, tuple[str, str]] = {
    "open": ("Open", "anybody with the invite walks in"),
    "ask": ("Ask me", "you admit newcomers one by one"),
    "locked": ("Locked", "no newcomer gets in"),
}


def door_menu(context: RoomContext) -> None:
    ui, client = context.ui, context.client
    choices = [
        Command(door[0], label, partial(ui.attempt, partial(client.set_door, door)), note)
        for door, (label, note) in _DOORS.items()
    ]
    if context.may("replace_invite"):
        text = "The old one stops working. Those who are here stay."
        replace = partial(confirm, ui, "Replace the invite?", text, partial(ui.attempt, client.replace_invite))
        choices.append(Command("r", "Replace the invite", replace, "if it has got around"))
    now = next((note for door, (_, note) in _DOORS.items() if door == context.room.door), context.room.door)
    ui.show(Choice(ui, "The door", choices, f"Now {now}. Those who are inside can always come back."))


def admit_menu(context: RoomContext, member: Member) -> None:
    ui, admit = context.ui, context.client.admit
    choices = [
        Command("a", "Admit", partial(ui.attempt, partial(admit, member))),
        Command("r", "Refuse", partial(ui.attempt, partial(admit, member, False))),
    ]
    ui.show(Choice(ui, f"{member.name} asks to come in", choices))

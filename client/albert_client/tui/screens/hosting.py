"""What can be done about a room and the people in it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from albert_client import launch
from albert_client.errors import ClientError
from albert_client.render.canvas import Canvas
from albert_client.render.tables import points_table
from albert_client.render.words import describe_help
from albert_client.tui.duels.challenging import challenge
from albert_client.tui.room_context import RoomContext
from albert_client.tui.screens.dialogs import Choice, confirm
from albert_client.tui.screens.form import Form, Question
from albert_client.tui.screens.records import ProfileScreen
from albert_client.tui.screens.room_settings import ASSIST, BOTS, settings_form
from albert_client.tui.screens.screen import Screen
from albert_client.tui.ui import Work
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.pager import Pager
from albert_shared.protocol.events import Member
from albert_shared.protocol.fields import LONGEST_HEAD_START, RoomSettings


def _read_head_start(text: str) -> int:
    digits = text.removesuffix("%").strip() or "0"
    if not (digits.isdecimal() and int(digits) <= LONGEST_HEAD_START):
        raise ClientError(f"A head start is from 0 to {LONGEST_HEAD_START} percent.")
    return int(digits)


_HEAD_START = Question(
    "head_start",
    "Head start",
    "The share of the stuck cards that is already freed, along a winning line. Step, or type a number.",
    {0: "none"} | {share: f"{share}%" for share in range(10, LONGEST_HEAD_START + 1, 10)},
    _read_head_start,
    "{}%".format,
)


def _request(context: RoomContext, work: Work) -> Callable[[], object]:
    return partial(context.ui.attempt, work)


def add_bot(context: RoomContext) -> None:
    choices = [
        Command(str(number), level.title(), _request(context, partial(context.client.add_bot, level)), note)
        for number, (level, note) in enumerate(BOTS.items(), 1)
    ]
    dialog = Choice(context.ui, "Which bot?", choices)

    async def suggest() -> None:
        dialog.text = f"Going by your last races, try the {(await launch.suggested(context.client))[0]}."

    context.ui.show(dialog)
    if context.room.seeking:
        context.ui.attempt(suggest, dialog)


def set_handicap(context: RoomContext, member: Member) -> None:
    def save(values: dict[str, Any]) -> None:
        context.ui.attempt(partial(context.client.handicap, member, **values))

    values = {"head_start": member.head_start, "assist": member.assisted}
    questions = (_HEAD_START, ASSIST) if member.kind == "person" else (_HEAD_START,)
    text = "From the next race on. Everyone sees it, and the race is unrated."
    context.ui.show(Form(context.ui, f"Handicap for {member.name}", questions, values, save, text=text))


def handicap_menu(context: RoomContext, member: Member | None) -> None:
    """`member` is the one who is chosen in the room's list."""
    ui, client = context.ui, context.client

    async def clear() -> None:
        for each in filter(describe_help, context.room.members):
            await client.handicap(each)

    choices = [Command("e", "Even out", _request(context, client.even_out), "from ratings and recent times")]
    if member and member in context.room.members:
        choices.append(Command("s", "Set one", partial(set_handicap, context, member), f"for {member.name}"))
    if any(map(describe_help, context.room.members)):
        choices.append(Command("x", "Take all away", _request(context, clear)))
    ui.show(Choice(ui, "Handicaps", choices, "A head start or the assist, for a close race."))


def configure(context: RoomContext) -> None:
    def save(changes: RoomSettings) -> None:
        if changes.model_fields_set:
            context.ui.attempt(partial(context.client.configure, changes))

    room = context.room
    context.ui.show(settings_form(context.ui, "Room settings", room.settings, save, deal_chosen=room.deal_chosen))


def end_race(context: RoomContext, otherwise: Callable[[str], None] | None = None) -> None:
    text = "Everyone is ranked as they stand."
    if context.client.race and context.client.race.rated:
        text += " This race is rated, so it ends once all who are still racing agree."
    confirm(context.ui, "End the race now?", text, _request(context, context.client.end_race), otherwise)


def confirm_leaving(context: RoomContext) -> None:
    choices = [Command("l", "Leave", context.leave), Command("escape", "Stay", lambda: None)]
    context.ui.show(Choice(context.ui, "Leave the room?", choices))


def member_menu(context: RoomContext, member: Member) -> None:
    ui, client, name = context.ui, context.client, member.name
    ignored = ui.session.ignored
    is_person, is_other = member.kind == "person", member.id != client.welcome.id
    is_other_person = is_other and is_person
    kick = _request(context, partial(client.kick, member))
    offered = {
        Command("p", "Profile", lambda: ui.show(ProfileScreen(ui, name))): is_person,
        Command("u", "Challenge to a duel", partial(challenge, ui, name)): is_other_person,
        Command(
            "i",
            "Show their chat" if member.id in ignored else "Hide their chat",
            partial(ignored.symmetric_difference_update, {member.id}),
            "for you only",
        ): is_other_person,
        Command(
            "m",
            "Unmute" if member.muted else "Mute",
            _request(context, partial(client.mute, member, not member.muted)),
            "for everyone",
        ): is_other_person and context.may("mute"),
        Command("a", "Handicap", partial(set_handicap, context, member), "a head start, or the assist"): (
            context.may("handicap") and member in context.room.members
        ),
        Command("h", "Make host", _request(context, partial(client.hand_over, member))): is_other_person
        and context.may("hand_over"),
        Command("k", "Kick", partial(confirm, ui, f"Kick {name}?", "They cannot come back to this room.", kick)): (
            is_other_person and context.may("kick")
        ),
        Command("k", "Remove", kick): not is_person and context.may("kick"),
    }
    if choices := [command for command, applies in offered.items() if applies]:
        ui.show(Choice(ui, name, choices))


class PointsScreen(Screen):
    """The room's table across its races, with those who have left."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context.ui)
        self._context, self._pager = context, Pager()

    def commands(self) -> list[Command]:
        reset = _request(self._context, self._context.client.reset_points)
        ask = partial(confirm, self.ui, "Reset the points?", "Everyone goes back to zero.", reset)
        return [*([Command("x", "reset", ask)] if self._context.may("reset_points") else []), *super().commands()]

    def press(self, key: str) -> None:
        if not self._pager.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Points", self._context.title)
        self._pager.draw(canvas, body.centre(50, body.height), points_table(self._context.room))

"""What can be done about a room and the people in it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from albert_client.render.canvas import Canvas
from albert_client.render.tables import points_table
from albert_client.tui.screens.dialogs import Choice, confirm
from albert_client.tui.screens.records import ProfileScreen
from albert_client.tui.screens.room_settings import BOTS, settings_form
from albert_client.tui.screens.screen import Screen
from albert_client.tui.stage import Work
from albert_client.tui.stay import Stay
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.pager import Pager
from albert_shared.protocol.events import Member
from albert_shared.protocol.fields import RoomSettings


def _request(stay: Stay, work: Work) -> Callable[[], object]:
    return partial(stay.stage.attempt, work)


def add_bot(stay: Stay) -> None:
    choices = [
        Command(str(number), level.title(), _request(stay, partial(stay.client.add_bot, level)), note)
        for number, (level, note) in enumerate(BOTS.items(), 1)
    ]
    stay.stage.show(Choice(stay.stage, "Which bot?", choices))


def configure(stay: Stay) -> None:
    def save(changes: RoomSettings) -> None:
        if changes.model_fields_set:
            stay.stage.attempt(partial(stay.client.configure, changes))

    room = stay.room
    stay.stage.show(settings_form(stay.stage, "Room settings", room.settings, save, deal_chosen=room.deal_chosen))


def end_race(stay: Stay, otherwise: Callable[[str], None] | None = None) -> None:
    text = "Everyone is ranked as they stand."
    if stay.client.race and stay.client.race.rated:
        text += " This race is rated, so it ends once all who are still racing agree."
    confirm(stay.stage, "End the race now?", text, _request(stay, stay.client.end_race), otherwise)


def confirm_leaving(stay: Stay) -> None:
    choices = [Command("l", "Leave", stay.leave), Command("escape", "Stay", lambda: None)]
    stay.stage.show(Choice(stay.stage, "Leave the room?", choices))


def member_menu(stay: Stay, member: Member) -> None:
    stage, client, name = stay.stage, stay.client, member.name
    ignored = stage.visit.ignored
    is_person, is_other = member.kind == "person", member.id != client.welcome.id
    has_power = stay.is_host and is_other
    kick = _request(stay, partial(client.kick, name))
    offered = {
        Command("p", "Profile", lambda: stage.show(ProfileScreen(stage, name))): is_person,
        Command(
            "i",
            "Show their chat" if member.id in ignored else "Hide their chat",
            partial(ignored.symmetric_difference_update, {member.id}),
            "for you only",
        ): is_person and is_other,
        Command(
            "m",
            "Unmute" if member.muted else "Mute",
            _request(stay, partial(client.mute, name, not member.muted)),
            "for everyone",
        ): has_power and is_person,
        Command("h", "Make host", _request(stay, partial(client.hand_over, name))): has_power and is_person,
        Command("k", "Kick", partial(confirm, stage, f"Kick {name}?", "They cannot come back to this room.", kick)): (
            has_power and is_person
        ),
        Command("k", "Remove", kick): has_power and not is_person,
    }
    if choices := [command for command, applies in offered.items() if applies]:
        stage.show(Choice(stage, name, choices))


class PointsScreen(Screen):
    """The room's table across its races, with those who have left."""

    def __init__(self, stay: Stay) -> None:
        super().__init__(stay.stage)
        self._stay, self._pager = stay, Pager()

    def commands(self) -> list[Command]:
        reset = _request(self._stay, self._stay.client.reset_points)
        ask = partial(confirm, self.stage, "Reset the points?", "Everyone goes back to zero.", reset)
        return [*([Command("x", "reset", ask)] if self._stay.is_host else []), *super().commands()]

    def press(self, key: str) -> None:
        if not self._pager.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Points", self._stay.title)
        self._pager.draw(canvas, body.centre(50, body.height), points_table(self._stay.room))

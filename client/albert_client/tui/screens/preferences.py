"""Changing one's name, server and settings."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from albert_client.address import Address
from albert_client.errors import ClientError
from albert_client.files.profile import Profile
from albert_client.launch import LaunchOptions
from albert_client.tui.screens.dialogs import Choice, Prompt
from albert_client.tui.screens.entering import ConnectingScreen, enter, sign_in
from albert_client.tui.screens.form import YES_NO, Form, Question
from albert_client.tui.settings import CHOICES, Settings
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.field import Field
from albert_shared.text import LONGEST_NAME, check_name

_MOST_SERVERS = 7
_QUESTIONS = (
    Question("autoplay", "Autoplay", "Cards go home by themselves once no column can need them.", YES_NO),
    Question(
        "theme", "Theme", "Auto follows the terminal, if it says.", {each: str(each) for each in CHOICES["theme"]}
    ),
    Question(
        "symbols", "Symbols", "ASCII spells the suits C, d, h and S.", {each: str(each) for each in CHOICES["symbols"]}
    ),
    Question("bell", "Bell", "Ring when a countdown starts and when time runs short.", YES_NO),
)


def change_name(ui: Ui) -> None:
    def ask(title: str, text: str, *, keep_record: bool) -> None:
        accept = partial(_rename if keep_record else _play_as, ui)
        ui.show(Prompt(ui, title, text, lambda typed: accept(check_name(typed)), Field(longest=LONGEST_NAME)))

    rename = partial(ask, "Change my name", "Your rating and results go with you.", keep_record=True)
    switch = partial(ask, "Play as someone else", "A new name starts afresh. You can switch back.", keep_record=False)
    choices = [Command("n", "Change my name", rename), Command("p", "Play as someone else", switch)]
    ui.show(Choice(ui, f"You are {ui.session.name()}", choices))


def _play_as(ui: Ui, name: str) -> None:
    enter(ui, None, replace(ui.session.options, name=name))


def _rename(ui: Ui, name: str) -> None:
    async def rename() -> None:
        from albert_client.library import accounts

        await sign_in(ui, ui.session.options)
        options = ui.session.options
        await ui.session.close()  # a name has one connection at a time
        await accounts.rename(options.server, options.name, name, options.password)
        ui.session.options = replace(options, name=name)

    ui.show(ConnectingScreen(ui, rename))


def change_server(ui: Ui) -> None:
    def go(address: Address | None) -> None:
        async def remember(_: object) -> None:
            with Profile.editing() as profile:
                profile.home_server = str(address) if address else None

        enter(ui, remember, LaunchOptions(address))

    text = "Its address, like https://albert.example.org or 192.168.1.20:7452."
    another = Prompt(ui, "Another server", text, lambda typed: go(Address.parse(typed)))
    recent = Profile.load().recent_servers()[:_MOST_SERVERS]
    choices = [
        Command("m", "This machine", partial(go, None)),
        *(Command(str(number), str(address), partial(go, address)) for number, address in enumerate(recent, 1)),
        Command("a", "Another server…", partial(ui.show, another)),
    ]
    ui.show(Choice(ui, "Where to play", choices))


def change_settings(ui: Ui) -> None:
    def save(values: dict[str, Any]) -> None:
        try:
            for name, value in values.items():
                if value != getattr(ui.settings, name):
                    ui.change_setting(name, value)
        except ClientError as error:
            ui.say(str(error), "bad")

    text = f"Keys are changed in {Settings.path()}"
    ui.show(Form(ui, "Settings", _QUESTIONS, vars(ui.settings), save, text=text))

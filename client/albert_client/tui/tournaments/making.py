"""The form in which an organiser makes a tournament."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from albert_client.library.tournament_settings import ONLY_FOR, RACE_SETTINGS, read_setting, tournament_settings
from albert_client.render.tournaments import FORMATS, local_time
from albert_client.tui.screens.dialogs import Choice
from albert_client.tui.screens.entering import sign_in
from albert_client.tui.screens.form import YES_NO, Form, Question
from albert_client.tui.screens.room_settings import BOTS, race_questions
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_shared.protocol.tournaments import TournamentSettings
from albert_shared.wording import clock_text


def _typed(name: str, label: str, note: str, choices: Mapping[Any, str], word: Callable[[Any], str] = str) -> Question:
    return Question(name, label, note, choices, partial(read_setting, name), word)


def _numbers(*numbers: int) -> dict[int | None, str]:
    return {number: str(number) for number in numbers}


NAME = _typed("name", "Name", "Type one, or leave it to the server.", {None: "none"})
_START = (
    _typed(
        "starts_at",
        "Starts at",
        "Type a time like 19:30, fri 19:30, 2027-01-05 19:30 or in 10m. It is in your own zone.",
        {None: "no set time"},
        local_time,
    ),
    _typed(
        "players",
        "Starts with",
        "Once so many have entered. With neither this nor a time, you start it by hand.",
        {None: "no set number"} | {count: f"{count} entrants" for count in (2, 4, 8, 12, 16, 32)},
        "{} entrants".format,
    ),
)
_PLAY = (
    _typed("rounds", "Rounds", "Step, or type a number up to 20.", _numbers(1, 2, 3, 4, 5, 6, 8, 10)),
    _typed(
        "cuts",
        "Cuts",
        "How many go on to each of the last rounds: 8 4 ends with a round of 8 and a final of 4.",
        {(): "none", (2,): "2", (4,): "4", (8, 4): "8 4"},
        lambda cuts: " ".join(map(str, cuts)),
    ),
    Question("best_of", "Best of", "Races in each match.", _numbers(1, 3, 5, 7)),
    _typed("minutes", "Minutes", "How long heats go on being called.", _numbers(10, 15, 20, 30, 45, 60, 90)),
    _typed(
        "break_seconds",
        "Break",
        "Between races, with the standings. Step, or type a time like 90s or 2m.",
        {None: "the usual"} | {seconds: clock_text(seconds) for seconds in (15, 30, 60, 120, 300)},
        clock_text,
    ),
    Question(
        "bots",
        "Bots",
        "Up to eight fill empty places at the start. They are never rated.",
        {None: "none"} | {level: level for level in BOTS},
    ),
)
_LISTED = Question("public", "Listed", "Anyone on the server can find it. Otherwise they need the invite.", YES_NO)


def new_tournament(ui: Ui) -> None:
    def ask(format_: str) -> None:
        questions = [NAME, *_START, *play_questions(format_), _LISTED]

        async def submit(values: dict[str, Any]) -> None:
            settings = tournament_settings(format_, **values)
            await (await sign_in(ui, ui.session.options)).new_tournament(settings)

        ui.show(Form(ui, f"New {format_}", questions, usual_values(format_), submit, verb="make it"))

    choose_format(ui, "New tournament", ask)


def choose_format(ui: Ui, title: str, then: Callable[[str], object]) -> None:
    choices = [Command(name[0], name.title(), partial(then, name), note) for name, note in FORMATS.items()]
    ui.show(Choice(ui, title, choices))


def play_questions(format_: str) -> Sequence[Question]:
    """How a tournament of that format is played, whenever it starts."""
    own = [each for each in _PLAY if ONLY_FOR.get(each.name, format_) == format_]
    return [*own, *race_questions(RACE_SETTINGS, may_be_untimed=False)]


def usual_values(format_: str) -> dict[str, Any]:
    usual = TournamentSettings()
    return dict(usual.race) | dict(usual) | {"sprint": format_ == "arena"}

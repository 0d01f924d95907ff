"""The lesson, and the offer of it before a first game."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from albert_client.files.home import home_folder
from albert_client.render.canvas import Canvas
from albert_client.tui.board.controls import Remark
from albert_client.tui.board.lesson import STEPS, Lesson
from albert_client.tui.screens.dialogs import Choice
from albert_client.tui.screens.screen import Screen
from albert_client.tui.ui import Ui
from albert_client.tui.view import Pointer
from albert_client.tui.widgets.buttons import Command, draw_buttons
from albert_client.tui.widgets.tabletop import draw_tabletop, point_at_tabletop


def _marker() -> Path:
    return home_folder() / "lesson-offered"


def is_newcomer() -> bool:
    with contextlib.suppress(OSError):
        return not _marker().exists()
    return False


def _remember_offer() -> None:
    # In a folder that cannot be written to, being asked again is the least of the troubles.
    with contextlib.suppress(OSError):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _marker().touch()


def offer_lesson(ui: Ui, play: Callable[[], None]) -> None:
    """Start a game, but if it is the player's first, ask whether to take the lesson before it."""
    if not is_newcomer():
        play()
        return
    _remember_offer()
    choices = [
        Command("p", "Play now", play),
        Command("t", "Take the lesson first", lambda: ui.show(LessonScreen(ui, play)), "two minutes"),
    ]
    ui.show(Choice(ui, "Your first game?", choices, "Press ? at any time for the keys and the rules."))


class LessonScreen(Screen):
    has_board = True

    def __init__(self, ui: Ui, then: Callable[[], None] | None = None) -> None:
        super().__init__(ui)
        self.lesson, self._then = Lesson(ui.settings.keys), then

    def opened(self) -> None:
        _remember_offer()

    def commands(self) -> list[Command]:
        keys = self.ui.settings.keys
        ending = "skip" if self.lesson.step.task else "start my game" if self._then else "done"
        return [
            *([Command("enter", "go on", partial(self.press, "enter"))] if self.lesson.step.task == "next" else []),
            *(Command(keys[name], name, partial(self.press, keys[name])) for name in ("undo", "find")),
            Command("escape", ending, self._finish),
        ]

    def press(self, key: str) -> None:
        lesson = self.lesson
        is_done = key == "enter" and not lesson.step.task and lesson.controls.cursor is None
        if is_done or (not lesson.press(key) and key == "escape"):
            self._finish()

    def point(self, pointer: Pointer, target: object) -> None:
        point_at_tabletop(self.lesson.controls, pointer, target)

    def draw(self, canvas: Canvas) -> None:
        lesson, look = self.lesson, canvas.look
        self.draw_title(canvas, "Lesson", f"deal {lesson.deal}")
        advice = Remark(lesson.instruction) if lesson.instruction else None
        side = draw_tabletop(canvas, lesson.controls, advice, lesson.tips).beside
        canvas.heading(side.x, side.y, side.width, f"Step {lesson.number} of {len(STEPS)}")
        below = canvas.paragraph(side.inset(top=2), lesson.step.text)
        if lesson.step.task == "next" and lesson.controls.remark:  # what was found has the instruction's place
            canvas.paragraph(side._replace(y=below + 1), lesson.instruction, look.good)
        if not lesson.step.task:
            text = f"Press Enter to {'start your game' if self._then else 'finish'}, or play on here."
            canvas.paragraph(side._replace(y=below + 1), text, look.good)
        draw_buttons(canvas, side, [*self.commands(), self.help_command()])

    def _finish(self) -> None:
        self.close()
        if self._then:
            self._then()

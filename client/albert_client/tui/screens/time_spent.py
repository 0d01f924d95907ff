"""Where the time of a race went."""

from __future__ import annotations

from functools import cached_property

from rich.console import RenderableType

from albert_client.render.canvas import Canvas
from albert_client.render.tables import time_view
from albert_client.replays.recorded_race import RecordedRace
from albert_client.tui.screens.screen import Screen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.pager import Pager


class TimeSpentScreen(Screen):
    def __init__(self, ui: Ui, race: RecordedRace, seat: int) -> None:
        super().__init__(ui)
        self._race, self._seat, self._pager = race, seat, Pager()

    @cached_property
    def _view(self) -> RenderableType:
        return time_view(*self._race.time_spent(self._seat))

    def press(self, key: str) -> None:
        if not self._pager.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        whose = f"{self._race.racers[self._seat].name} in race {self._race.result.id}"
        body = self.draw_frame(canvas, "Where the time went", whose)
        self._pager.draw(canvas, body.centre(76, body.height), self._view)

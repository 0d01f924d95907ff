"""A room's points table."""

from __future__ import annotations

from functools import partial

from albert_client.render.canvas import Canvas
from albert_client.render.tables import points_table
from albert_client.tui.room_context import RoomContext
from albert_client.tui.screens.dialogs import confirm
from albert_client.tui.screens.screen import Screen
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.pager import Pager


class PointsScreen(Screen):
    """The room's table across its races, with those who have left."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context.ui)
        self._context, self._pager = context, Pager()

    def commands(self) -> list[Command]:
        reset = partial(self.ui.attempt, self._context.client.reset_points)
        ask = partial(confirm, self.ui, "Reset the points?", "Everyone goes back to zero.", reset)
        return [*([Command("x", "reset", ask)] if self._context.may("reset_points") else []), *super().commands()]

    def press(self, key: str) -> None:
        if not self._pager.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Points", self._context.title)
        self._pager.draw(canvas, body.centre(50, body.height), points_table(self._context.room))

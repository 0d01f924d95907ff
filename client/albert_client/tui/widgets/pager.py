"""More lines than fit, to scroll through."""

from __future__ import annotations

from rich.console import RenderableType

from albert_client.render.canvas import Canvas, Rect, lines_of


class Pager:
    def __init__(self) -> None:
        self._first = 0
        self._page = 1

    def press(self, key: str) -> bool:
        steps = {"up": -1, "wheel_up": -1, "down": 1, "wheel_down": 1, "pageup": -self._page, "pagedown": self._page}
        self._first = max(0, self._first + steps.get(key, 0))
        return key in steps

    def draw(self, canvas: Canvas, area: Rect, content: RenderableType) -> None:
        lines = lines_of(content, area.width)
        self._page = area.height
        self._first = max(0, min(self._first, len(lines) - area.height))
        canvas.paste(area, lines[self._first :])
        if self._first + area.height < len(lines):
            canvas.put_right(area.right, area.bottom, "↓ more", canvas.look.accent)

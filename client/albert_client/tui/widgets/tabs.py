"""A row of headings, one of them open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from albert_client.render.canvas import Canvas, Rect

TAB_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


def draw_tabs(
    canvas: Canvas, x: int, y: int, labels: Sequence[str], current: int, open_tab: Callable[[int], None]
) -> None:
    for index, label in enumerate(labels):
        end = canvas.put(x, y, f" {label} ", canvas.look.chosen if index == current else canvas.look.muted)
        canvas.mark(Rect(x, y, end - x), partial(open_tab, index))
        x = end + 1

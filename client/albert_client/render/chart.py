"""Everyone's share of the stuck cards freed, over the time of a race."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from albert_client.render.canvas import Canvas, Rect
from albert_client.render.words import clock_text, percent
from albert_shared.cards import DECK

_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then by row
_AXIS = 5
_LONGEST_LABEL = 14


class Point(NamedTuple):
    """How a racer stood from that moment on."""

    seconds: float
    freed: float
    home: int


class Line(NamedTuple):
    name: str
    points: Sequence[Point]
    """The first is at zero seconds."""
    until: float

    def at(self, seconds: float) -> Point:
        return self.points[bisect_right(self.points, seconds, key=lambda point: point.seconds) - 1]


def _row(share: float, rows: int) -> int:
    return round((1 - share) * (rows - 1))


def draw_chart(canvas: Canvas, area: Rect, lines: Sequence[Line], featured: Sequence[int]) -> None:
    """Draw every line, with colours and names for the first few that are `featured`.

    The first of those has its cards home shaded in under it.
    """
    look = canvas.look
    styles = dict(zip(featured, (look.accent, look.info, look.good, look.bad), strict=False))
    label_width = min(_LONGEST_LABEL, max((cell_len(lines[at].name) for at in styles), default=0)) + 3
    plot = Rect(area.x + _AXIS, area.y, area.width - _AXIS - label_width, area.height - 2)
    seconds = max((line.until for line in lines), default=0) or 1
    _draw_axes(canvas, plot, seconds)
    for at in featured[:1]:
        _draw_home(canvas, plot, lines[at], seconds)
    signs = dict(zip(styles, "*o+x", strict=False))
    for at in (*(at for at in range(len(lines)) if at not in styles), *reversed(styles)):
        # Without colour, dots of braille all look alike.
        sign = signs.get(at, ".") if look.ascii_only or look.colourless else None
        _draw_line(canvas, plot, lines[at], seconds, styles.get(at, look.faint), sign)
    free_rows = list(range(plot.y, plot.bottom))
    for at, style in list(styles.items())[: plot.height]:
        level = plot.y + _row(lines[at].points[-1].freed, plot.height)
        free_rows.remove(y := min(free_rows, key=lambda y: abs(y - level)))
        sign = signs[at] if look.ascii_only or look.colourless else "•"
        canvas.put(plot.right + 1, y, f"{sign} {lines[at].name}", style, limit=label_width - 1)


def _draw_axes(canvas: Canvas, plot: Rect, seconds: float) -> None:
    look = canvas.look
    for y in range(plot.y, plot.bottom):
        canvas.put(plot.x - 1, y, "│", look.faint)
    for share in (0, 0.5, 1):
        canvas.put_right(plot.x - 1, plot.y + _row(share, plot.height), percent(share), look.muted)
    canvas.put(plot.x + 1, plot.y, "stuck cards freed, ░ cards home", look.muted, limit=plot.width - 1)
    canvas.put(plot.x - 1, plot.bottom, "└" + "─" * plot.width, look.faint)
    canvas.put(plot.x, plot.bottom + 1, clock_text(0), look.muted)
    canvas.put_centred(plot, plot.bottom + 1, clock_text(seconds / 2), look.muted)
    canvas.put_right(plot.right, plot.bottom + 1, clock_text(seconds), look.muted)


def _draw_home(canvas: Canvas, plot: Rect, line: Line, seconds: float) -> None:
    for x in range(round(line.until / seconds * (plot.width - 1)) + 1):
        point = line.at(x * seconds / (plot.width - 1))
        rows = round(min(point.home / len(DECK), point.freed) * plot.height)
        canvas.fill(Rect(plot.x + x, plot.bottom - rows, 1, rows), canvas.look.faint, "░")


def _draw_line(canvas: Canvas, plot: Rect, line: Line, seconds: float, style: Style, sign: str | None) -> None:
    across, down = 2 * plot.width, 4 * plot.height
    cells: dict[tuple[int, int], int] = {}
    previous = _row(line.points[0].freed, down)
    last = round(line.until / seconds * (across - 1))
    for x in range(last + 1):
        level = _row(line.at(line.until if x == last else x * seconds / (across - 1)).freed, down)
        for y in range(min(level, previous), max(level, previous) + 1):
            cells[x // 2, y // 4] = cells.get((x // 2, y // 4), 0) | _DOT_BITS[x % 2][y % 4]
        previous = level
    for (x, y), dots in cells.items():
        canvas.put(plot.x + x, plot.y + y, sign or chr(_BRAILLE + dots), style)

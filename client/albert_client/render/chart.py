"""Everyone's cards home over the time of a race."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from albert_client.render.canvas import Canvas, Rect
from albert_client.render.words import clock_text
from albert_shared.cards import KING

_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then by row
_AXIS = 3
_LONGEST_LABEL = 14


class Line(NamedTuple):
    name: str
    points: Sequence[tuple[float, int]]
    """Seconds, and the cards home from then on. It starts at zero seconds."""
    until: float


class _Scale(NamedTuple):
    seconds: float
    cards: int

    def row(self, cards: int, rows: int) -> int:
        return round((1 - cards / self.cards) * (rows - 1))


def draw_chart(canvas: Canvas, area: Rect, lines: Sequence[Line], featured: Sequence[int]) -> None:
    """Draw every line, with colours and names for the first few that are `featured`."""
    look = canvas.look
    styles = dict(zip(featured, (look.accent, look.info, look.good, look.bad), strict=False))
    label_width = min(_LONGEST_LABEL, max((cell_len(lines[at].name) for at in styles), default=0)) + 3
    plot = Rect(area.x + _AXIS, area.y, area.width - _AXIS - label_width, area.height - 2)
    seconds = max((line.until for line in lines), default=0) or 1
    most = max((home for line in lines for _, home in line.points), default=0)
    scale = _Scale(seconds, 2 * KING if most <= 2 * KING else 4 * KING)
    _draw_axes(canvas, plot, scale)
    signs = dict(zip(styles, "*o+x", strict=False))
    for at in (*(at for at in range(len(lines)) if at not in styles), *reversed(styles)):
        # Without colour, dots of braille all look alike.
        sign = signs.get(at, ".") if look.ascii_only or look.colourless else None
        _draw_line(canvas, plot, lines[at], scale, styles.get(at, look.faint), sign)
    free_rows = list(range(plot.y, plot.bottom))
    for at, style in list(styles.items())[: plot.height]:
        level = plot.y + scale.row(lines[at].points[-1][1], plot.height)
        free_rows.remove(y := min(free_rows, key=lambda y: abs(y - level)))
        sign = signs[at] if look.ascii_only or look.colourless else "•"
        canvas.put(plot.right + 1, y, f"{sign} {lines[at].name}", style, limit=label_width - 1)


def _draw_axes(canvas: Canvas, plot: Rect, scale: _Scale) -> None:
    look = canvas.look
    for y in range(plot.y, plot.bottom):
        canvas.put(plot.x - 1, y, "│", look.faint)
    for cards in (0, scale.cards // 2, scale.cards):
        canvas.put_right(plot.x - 1, plot.y + scale.row(cards, plot.height), str(cards), look.muted)
    canvas.put(plot.x - 1, plot.bottom, "└" + "─" * plot.width, look.faint)
    canvas.put(plot.x, plot.bottom + 1, clock_text(0), look.muted)
    canvas.put_centred(plot, plot.bottom + 1, clock_text(scale.seconds / 2), look.muted)
    canvas.put_right(plot.right, plot.bottom + 1, clock_text(scale.seconds), look.muted)


def _draw_line(canvas: Canvas, plot: Rect, line: Line, scale: _Scale, style: Style, sign: str | None) -> None:
    across, down = 2 * plot.width, 4 * plot.height
    times = [time for time, _ in line.points]
    cells: dict[tuple[int, int], int] = {}
    previous = down - 1
    last = round(line.until / scale.seconds * (across - 1))
    for x in range(last + 1):
        moment = line.until if x == last else x * scale.seconds / (across - 1)
        level = scale.row(line.points[bisect_right(times, moment) - 1][1], down)
        for y in range(min(level, previous), max(level, previous) + 1):
            cells[x // 2, y // 4] = cells.get((x // 2, y // 4), 0) | _DOT_BITS[x % 2][y % 4]
        previous = level
    for (x, y), dots in cells.items():
        canvas.put(plot.x + x, plot.y + y, sign or chr(_BRAILLE + dots), style)

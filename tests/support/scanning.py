"""Reading QR codes as a phone would, with a scanner that shares nothing with the code that draws them."""

import re

import zxingcpp
from rich.terminal_theme import DEFAULT_TERMINAL_THEME

_SCALE = 4
_INKED_HALVES = {" ": (0, 0), "▄": (0, 1), "▀": (1, 0), "█": (1, 1), "#": (1, 1)}


def scan(rows):
    """The text in a picture of grey levels, if it has a dark code on a light ground."""
    pixels = b"".join(bytes(level for level in row for _ in range(_SCALE)) * _SCALE for row in rows)
    picture = memoryview(pixels).cast("B", (len(rows) * _SCALE, len(rows[0]) * _SCALE))
    found = zxingcpp.read_barcode(picture, try_invert=False)
    return found and found.text


def scan_cells(lines):
    """Each of a terminal's cells is its character, the grey level of its ink, and that of its background."""
    return scan(
        [
            [ink if _INKED_HALVES.get(character, (0, 0))[half] else ground for character, ink, ground in line]
            for line in lines
            for half in (0, 1)
        ]
    )


def scan_canvas(canvas):
    """On a dark terminal."""

    def level(colour, otherwise):
        return sum(colour.get_truecolor(DEFAULT_TERMINAL_THEME)) // 3 if colour else otherwise

    def cell(character, style):
        levels = level(style.color, 230), level(style.bgcolor, 0)
        return character, *(reversed(levels) if style.reverse else levels)

    return scan_cells([list(map(cell, *row)) for row in canvas.rows])


def scan_printed(text, *, ink=255):
    """Text without colours, on a dark terminal unless the ink is."""
    lines = text.splitlines()
    width = max(map(len, lines))
    return scan_cells([[(character, ink, 255 - ink) for character in line.ljust(width)] for line in lines])


def scan_svg(svg):
    """For a picture whose dark squares are one path of level strokes."""
    size = int(re.search(r'viewBox="0 0 (\d+) ', svg)[1])
    rows, x, y = [[255] * size for _ in range(size)], 0, 0
    for verb, across, down in re.findall(r"([Mmh])(-?\d+)(?: (\d+))?", re.search(r'stroke="#000" d="(.*?)"', svg)[1]):
        if verb == "h":
            rows[y][x : x + int(across)] = [0] * int(across)
        x, y = x + int(across), y + int(down or 0)
    return scan(rows)

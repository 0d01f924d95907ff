"""What one whole escape sequence means, by xterm's control sequences and kitty's keyboard protocol."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass

from albert_client.tui.view import Pointer


@dataclass(frozen=True)
class Pasted:
    text: str


@dataclass(frozen=True)
class CanSynchronise:
    """The terminal can hold a frame back until it is whole."""


Input = str | Pointer | Pasted | CanSynchronise
"""A string is a key: a printable one as its character, and any other by name."""

_SHIFT, _ALT, _CTRL, _CAPS_LOCK, _NUM_LOCK = 1, 2, 4, 64, 128
_PRESS, _REPEAT = 1, 2
_MOUSE_MODIFIERS, _MOTION = 4 | 8 | 16, 32
_LEFT, _RIGHT, _NO_BUTTON = 0, 2, 3
_WHEEL = {64: "wheel_up", 65: "wheel_down"}

_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab"}
_BY_LETTER |= {letter: f"f{number}" for number, letter in enumerate("PQRS", 1)}
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_BY_NUMBER |= {code: f"f{number}" for number, code in enumerate((*range(11, 16), *range(17, 22), 23, 24), 1)}
_XTERM_KEYPAD = dict(zip("pqrstuvwxyjklmnoXM", (*"0123456789*+,-./=", "enter"), strict=True))
_KEYPAD_MOVES = ("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete")
_KITTY_KEYPAD = dict(enumerate((*"0123456789./*-+", "enter", "=", ",", *_KEYPAD_MOVES), 57399))
_CONTROLS = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 127: "backspace"}
_ON_THE_C_KEY = "сψבؤزㅊแ"
"""In Cyrillic, Greek, Hebrew, Arabic, Persian, Korean and Thai, for terminals that do not say which key it was."""

_SGR_MOUSE = re.compile(r"<(\d+);(-?\d+);(-?\d+)([Mm])")
_URXVT_MOUSE = re.compile(r"(\d+);(\d+);(\d+)M")
_KEY = re.compile(r"([\d:;]*)([A-Za-z~])")


def read_character(character: str) -> list[Input]:
    """A key that came as itself, or as a control code."""
    code = ord(character)
    if code in _CONTROLS:
        return [_CONTROLS[code]]
    if 1 <= code <= 26:
        return [f"ctrl+{chr(code + 96)}"]
    if character.isspace() and code >= 32:
        return ["space"]  # with AltGr or an input method, the space bar gives other spaces
    return [character] if character.isprintable() else []


def read_csi(body: str) -> list[Input]:
    """What follows `ESC [`. Reports, releases and keys that we have no name for give nothing."""
    if mouse := _SGR_MOUSE.fullmatch(body):
        return read_mouse(int(mouse[1]), int(mouse[2]), int(mouse[3]), is_release=mouse[4] == "m")
    if mouse := _URXVT_MOUSE.fullmatch(body):
        return read_mouse(int(mouse[1]) - 32, int(mouse[2]), int(mouse[3]))
    if body in ("?2026;1$y", "?2026;2$y"):
        return [CanSynchronise()]
    if re.fullmatch(r"\[[A-E]", body):  # the Linux console
        return [f"f{ord(body[1]) - 64}"]
    if not (key := _KEY.fullmatch(body)):
        return []
    fields = [[int(part or 0) for part in field.split(":")] for field in key[1].split(";")]
    codes, state, text = (*fields, [0], [0])[:3]
    if len(fields) > 3 or (*state, 0)[1] not in (0, _PRESS, _REPEAT):
        return []
    modifiers = max(state[0] - 1, 0)
    if key[2] == "u":
        return _read_code(codes, modifiers, text)
    if key[2] == "~" and codes == [27]:  # xterm's modifyOtherKeys
        return _read_code(text, modifiers, [])
    if key[2] == "~":
        return _modified(_BY_NUMBER.get(codes[0]), modifiers)
    # `R` is F3 in some terminals, but also ends a report of the cursor's position.
    return _modified(_BY_LETTER.get(key[2]), modifiers) if codes[0] <= 1 and key[2] != "R" else []


def read_ss3(body: str) -> list[Input]:
    """What follows `ESC O`."""
    return _modified(_BY_LETTER.get(body) or _XTERM_KEYPAD.get(body), 0)


def read_mouse(button: int, column: int, row: int, *, is_release: bool = False) -> list[Input]:
    """Columns and rows count from 1. The older encodings do not say which button was released."""
    button, x, y = button & ~_MOUSE_MODIFIERS, column - 1, row - 1
    if button == (_LEFT if is_release else _NO_BUTTON):
        return [Pointer("release", x, y)]  # also outside the window, where it ends a drag
    if is_release:
        return []
    if button in _WHEEL:
        return [_WHEEL[button]]
    if x < 0 or y < 0:
        return []
    if button in (_LEFT, _RIGHT):
        return [Pointer("press" if button == _LEFT else "right", x, y)]
    return [Pointer("drag", x, y)] if button == _LEFT | _MOTION else []


def _read_code(codes: list[int], modifiers: int, text: list[int]) -> list[Input]:
    """`codes` are the key, the same with Shift, and the key in its place on a US keyboard; 0 where not given."""
    code, shifted, in_us_layout = (*codes, 0, 0)[:3]
    if max((code, shifted, in_us_layout, *text)) > sys.maxunicode:
        return []
    if code in _KITTY_KEYPAD or code in _CONTROLS:
        name = _KITTY_KEYPAD.get(code) or _CONTROLS[code]
        is_shifted_tab = name == "tab" and modifiers & _SHIFT
        return _modified(name, modifiers if is_shifted_tab else modifiers & ~_SHIFT)
    if any(text) and not modifiers & _CTRL:
        return [key for each in text if each >= 32 for key in read_character(chr(each))]
    character = chr(code)
    if not character.isprintable():
        return []
    if modifiers & _CTRL:
        if not character.isascii():
            character = chr(in_us_layout) if in_us_layout else "c" if character in _ON_THE_C_KEY else character
        if character in "hijm[" and not modifiers & _SHIFT:  # as in any other terminal
            return _modified(_CONTROLS[ord(character) & 31], modifiers & ~_CTRL)
        return _modified(character.lower(), modifiers)
    if character.lower() != character.upper():
        is_capital = character.isupper() or bool(modifiers & _SHIFT) != bool(modifiers & _CAPS_LOCK)
        character = character.upper() if is_capital and len(character.upper()) == 1 else character
    elif modifiers & _SHIFT and shifted:
        character = chr(shifted)
    elif modifiers & _SHIFT and character.isdigit():
        return []  # which sign that is depends on the layout, and the digit itself would be another move
    if not character.isprintable():
        return []
    return _modified("space" if character == " " else character, modifiers & ~_SHIFT)


def _modified(name: str | None, modifiers: int) -> list[Input]:
    """Alt is Esc and then the key, since a multiplexer on the way may have made the one out of the other."""
    if not name or modifiers & ~(_SHIFT | _ALT | _CTRL | _CAPS_LOCK | _NUM_LOCK):
        return []
    name = "ctrl+" * bool(modifiers & _CTRL) + "shift+" * bool(modifiers & _SHIFT) + name
    return ["escape", name] if modifiers & _ALT else [name]

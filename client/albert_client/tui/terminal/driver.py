"""Textual's driver, with our own reader: its own gives up on some bytes, and takes others for keys never pressed."""

from __future__ import annotations

import codecs
import contextlib
import locale
import os
import re
import select
import sys
import time
from collections.abc import Callable
from typing import Any, cast

from textual import events, messages
from textual.message import Message

from albert_client.tui.terminal.reader import ESCAPE_WAIT, InputReader
from albert_client.tui.terminal.sequences import CanSynchronise, Input, Pasted
from albert_client.tui.view import Pointer

LEFT_BUTTON, RIGHT_BUTTON = 1, 3

_IN_PLACE_OF = {
    # Motion only while a button is down, and not in UTF-8 or in pixels, which another program may have left on.
    "\x1b[?1003h": "\x1b[?1002h\x1b[?1005l\x1b[?1016l",
    "\x1b[?1003l": "\x1b[?1002l",
    # Neither the focus nor the size is wanted in the input.
    "\x1b[?1004h": "",
    "\x1b[?2048$p": "",
}
_ANY_KITTY_MODE = re.compile(r"\x1b\[>\d+u")
_OUR_KITTY_MODE = "\x1b[>5u"
"""Esc is told from a sequence, and Ctrl+C from any layout. Text still comes as text, dead keys and all."""


class InputEnded(Message):
    """The terminal has gone, or reading it failed."""

    def __init__(self, error: Exception | None = None) -> None:
        super().__init__()
        self.error = error


class WhenWritten(str):
    """An empty text that, once it has its turn in the writing thread, tells that all before it has gone out."""

    tell: Callable[[], object]

    def __new__(cls, tell: Callable[[], object]) -> WhenWritten:
        marker = super().__new__(cls)
        marker.tell = tell
        return marker


class _Output:
    """Standard output. Textual would draw on standard error, which may well be a log."""

    def write(self, text: str) -> None:
        if isinstance(text, WhenWritten):
            self.flush()
            with contextlib.suppress(RuntimeError):  # the loop has closed meanwhile
                text.tell()
        elif sys.__stdout__:
            # After a hang-up there is nobody to write to, and a dead thread would leave its queue to fill.
            with contextlib.suppress(OSError):
                sys.__stdout__.write(_with_our_modes(text))

    def flush(self) -> None:
        if sys.__stdout__:
            with contextlib.suppress(OSError):
                sys.__stdout__.flush()

    def fileno(self) -> int:
        return 1


def _with_our_modes(data: str) -> str:
    return _OUR_KITTY_MODE if _ANY_KITTY_MODE.fullmatch(data) else _IN_PLACE_OF.get(data, data)


def _as_message(found: Input) -> Message:
    match found:
        case Pasted(text):
            return events.Paste(text)
        case CanSynchronise():
            return messages.TerminalSupportsSynchronizedOutput()
        case Pointer(action, x, y):
            kind = {"drag": events.MouseMove, "release": events.MouseUp}.get(action, events.MouseDown)
            return kind(None, x, y, 0, 0, RIGHT_BUTTON if action == "right" else LEFT_BUTTON, False, False, False)
        case _:
            return events.Key(found, None)


if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    class _ConsoleParser:
        """Our reader, in the shape that Textual's thread for the Windows console expects."""

        def __init__(self, debug: bool = False) -> None:
            self._reader = InputReader()

        def feed(self, text: str) -> list[Message]:
            return [_as_message(each) for each in self._reader.feed(text.encode(), time.monotonic())]

        def tick(self) -> list[Message]:
            return [_as_message(each) for each in self._reader.expire(time.monotonic())]

    class TerminalDriver(WindowsDriver):
        def start_application_mode(self) -> None:
            vars(win32)["XTermParser"] = _ConsoleParser  # that thread offers no other way in
            self._file = cast(Any, _Output())
            super().start_application_mode()

else:
    from textual.drivers.linux_driver import LinuxDriver

    class TerminalDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            self._file = cast(Any, _Output())
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def run_input_thread(self) -> None:
            try:
                self._read_until_stopped()
            except (OSError, EOFError):
                self.send_message(InputEnded())
            except Exception as error:
                self.send_message(InputEnded(error))

        def _read_until_stopped(self) -> None:
            reader = InputReader(_keyboard_encoding())
            while not self.exit_event.is_set():
                wait = max(0, min(ESCAPE_WAIT, reader.deadline - time.monotonic()))
                if not select.select([self.fileno], [], [], wait)[0]:
                    found = reader.expire(time.monotonic())
                elif data := os.read(self.fileno, 4096):
                    found = reader.feed(data, time.monotonic())
                else:
                    raise EOFError
                for each in found:
                    self.send_message(_as_message(each))

        def _get_terminal_size(self) -> tuple[int, int]:
            """The terminal's own word comes before `COLUMNS` and `LINES`, which do not follow a resize."""
            with contextlib.suppress(OSError):
                width, height = os.get_terminal_size(self.fileno)
                if width and height:
                    return width, height
            return super()._get_terminal_size()


def _keyboard_encoding() -> str:
    """The locale's, unless that says nothing: a terminal under `LANG=C` most likely sends UTF-8."""
    with contextlib.suppress(LookupError):
        if (name := codecs.lookup(locale.getencoding()).name) != "ascii":
            return name
    return "utf-8"

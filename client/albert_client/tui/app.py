"""The one module that knows Textual: it passes input to the dispatcher, and shows the rows that changed."""

from __future__ import annotations

import asyncio
import math
import re
import signal
import sys
from collections.abc import Callable

from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from albert_client.launch import LaunchOptions
from albert_client.render.canvas import Canvas
from albert_client.tui.dispatcher import Dispatcher
from albert_client.tui.screens.screen import Screen
from albert_client.tui.settings import Settings
from albert_client.tui.ui import Ui
from albert_client.tui.view import Pointer

_QUIT_KEYS = ("ctrl+c", "ctrl+q")
# Newer terminals report Shift itself, on its way down before the key that it shifts.
_NO_KEY = re.compile(r"(.*\+)?((left|right|iso)_\w+|\w+_lock|<ignore>)")
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3


class Surface(Widget):
    """Shows a canvas."""

    def __init__(self) -> None:
        super().__init__()
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Canvas) -> None:
        old, self._canvas = self._canvas, canvas
        for y, row in enumerate(canvas.rows):
            if not old or old.area != canvas.area or old.rows[y] != row:
                self._strips[y] = Strip(canvas.segments(y), canvas.area.width)
                self.refresh(Region(0, y, canvas.area.width, 1))

    def render_line(self, y: int) -> Strip:
        return self._strips.get(y, Strip([])).adjust_cell_length(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Every cell is already styled, so Textual's borders, padding and colour filters have nothing to add.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]


class KingAlbertApp(App[None], inherit_bindings=False):
    TITLE = "King Albert Race"
    CSS = "Screen { overflow: hidden; } Surface { width: 100%; height: 100%; }"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, options: LaunchOptions, first_screen: Callable[[Ui], Screen] | None = None) -> None:
        super().__init__(ansi_color=True)
        self.dispatcher = Dispatcher(self, Settings.load(), options, first_screen)
        self.failure: Exception | None = None
        self._surface = Surface()
        self._next_frame: asyncio.Handle | None = None
        self._is_leaving = False

    def play(self) -> None:
        """Run, and raise whatever ended it once the terminal is restored."""
        self.run()
        if self.failure:
            raise self.failure

    def compose(self) -> ComposeResult:
        yield self._surface

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(ending, self.leave)
        self.dispatcher.begin()

    async def on_unmount(self) -> None:
        self._is_leaving = True
        await self.dispatcher.ui.shut_down()

    async def on_event(self, event: events.Event) -> None:
        # Input is dealt with here, in order, rather than queued for whichever widget had the focus when it came.
        if not isinstance(event, events.Key | events.MouseEvent | events.Paste):
            await super().on_event(event)
        elif not self._is_leaving:
            self._read(event)
        if isinstance(event, events.Resize):
            self.repaint()

    def repaint(self) -> None:
        if not self._next_frame or isinstance(self._next_frame, asyncio.TimerHandle):
            self._schedule(asyncio.get_running_loop().call_soon(self._paint))

    def leave(self, error: Exception | None = None) -> None:
        self.failure = self.failure or error
        self._is_leaving = True
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own crash report prints local variables, and those can be secrets."""
        self.leave(error)

    def _read(self, event: events.Key | events.MouseEvent | events.Paste) -> None:
        match event:
            case events.Key(key=key) if key in _QUIT_KEYS:
                self.leave()
            case events.Key(key=key) if event.is_printable or not _NO_KEY.fullmatch(key):
                for key in _keys_in(event):
                    self.dispatcher.press(key)
            case events.Paste():
                self.dispatcher.paste(event.text)
            case events.MouseScrollUp() | events.MouseScrollDown():
                self.dispatcher.press("wheel_up" if isinstance(event, events.MouseScrollUp) else "wheel_down")
            case events.MouseDown(button=button) if button in (_LEFT_BUTTON, _RIGHT_BUTTON):
                self.dispatcher.point(Pointer("press" if button == _LEFT_BUTTON else "right", event.x, event.y))
            case events.MouseUp():
                self.dispatcher.point(Pointer("release", event.x, event.y))
            case events.MouseMove(button=button) if button == _LEFT_BUTTON:
                self.dispatcher.point(Pointer("drag", event.x, event.y))
            case _:
                return
        self.repaint()

    def _paint(self) -> None:
        self._next_frame = None
        if self._is_leaving:
            return
        try:
            canvas = self.dispatcher.frame(*self.size)
        except Exception as error:
            self.leave(error)
            return
        self._surface.show(canvas)
        if canvas.lifetime < math.inf and not self._next_frame:
            self._schedule(asyncio.get_running_loop().call_later(canvas.lifetime + 0.002, self._paint))

    def _schedule(self, frame: asyncio.Handle) -> None:
        if self._next_frame:
            self._next_frame.cancel()
        self._next_frame = frame


def _keys_in(event: events.Key) -> list[str]:
    """A printable key as its character, and any other by name. Esc and a quick next key arrive as one, with Alt."""
    plain = event.key.removeprefix("alt+")
    key = event.character if event.character and event.character.isprintable() else plain
    return [*(["escape"] if plain != event.key else []), "space" if key == " " else key]

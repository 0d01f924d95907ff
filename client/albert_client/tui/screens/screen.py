"""What all screens have in common."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Literal, NamedTuple

from albert_client.errors import ClientError
from albert_client.render.canvas import Canvas, Rect, wrap
from albert_client.tui.stage import Stage, Tone, Work
from albert_client.tui.widgets.buttons import Command, command_for, draw_buttons
from albert_client.tui.widgets.chat import ChatBox

if TYPE_CHECKING:
    from albert_client.library.session import ClientEvent

_SLOW_LAG = 0.25
_WIDEST_BODY = 120


class Pointer(NamedTuple):
    """Something that the mouse did."""

    action: Literal["press", "drag", "release", "right"]
    x: int
    y: int


class Screen:
    """Draws itself whole for each frame, and has dealt with a key before the next one is read."""

    is_dialog = False
    """Whether the screen below shows around it."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.chat: ChatBox | None = None
        """While a line of it is being typed, it has the keys."""
        self._notice_row: int | None = None

    @property
    def is_typing(self) -> bool:
        """Whether every printable key is text."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw all of it, and mark what can be clicked."""

    def commands(self) -> list[Command]:
        return [Command("escape", "back", self.close)]

    def press(self, key: str) -> None:
        if command := command_for(key, self.commands()):
            command.run()

    def point(self, pointer: Pointer, target: object) -> None:
        if pointer.action == "press" and callable(target):
            target()

    def paste(self, text: str) -> None:
        """Text from the clipboard. It is never read as keys."""

    def hear(self, event: ClientEvent) -> None:
        """An event from the server, whether or not this screen is on top."""

    def opened(self) -> None:
        """It has been put on the stage."""

    def closed(self) -> None:
        """It has been taken off."""

    def close(self) -> None:
        self.stage.close(self)

    def help_command(self) -> Command:
        from albert_client.tui.screens.help import HelpScreen

        return Command("?", "help", lambda: self.stage.show(HelpScreen(self.stage)))

    def draw_frame(self, canvas: Canvas, title: str, detail: str = "") -> Rect:
        """Draw the title, the buttons and any notice, and return the room between them."""
        self.draw_title(canvas, title, detail)
        top = draw_buttons(canvas, canvas.area.inset(1), [*self.commands(), self.help_command()], band=True)
        self._notice_row = top - 1
        width = min(canvas.area.width - 2, _WIDEST_BODY)
        return Rect((canvas.area.width - width) // 2, 2, width, top - 3)

    def draw_title(self, canvas: Canvas, title: str, detail: str = "", *, limit: int | None = None) -> int:
        """Draw the top row, and return where the connection's state starts on it."""
        canvas.fill(Rect(0, 0, canvas.area.width), canvas.look.band)
        right = self._draw_connection(canvas)
        end = min(limit or right, right) - 1
        x = canvas.put(1, 0, title, canvas.look.strong, limit=end - 1)
        canvas.put(x + 2, 0, detail, canvas.look.muted, limit=end - x - 2)
        return right

    def draw_notice(self, canvas: Canvas) -> None:
        notice = self.stage.notice
        if notice and (left := notice.seconds_left) > 0:
            canvas.expires_in(left)
            draw_banner(canvas, self._notice_row or canvas.area.bottom - 1, notice.text, notice.tone)

    def _draw_connection(self, canvas: Canvas) -> int:
        client, look, right = self.stage.visit.client, canvas.look, canvas.area.right - 1
        if not client:
            return right
        if client.status != "online":
            text = " reconnecting… " if client.status == "reconnecting" else " offline "
            return canvas.put_right(right, 0, text, look.badge("bad"))
        canvas.expires_in(5)  # the lag is measured that often
        lag = client.lag
        x = canvas.put_right(right, 0, "online" if lag is None else f"{max(1, round(lag * 1000))} ms", look.muted)
        return canvas.put_right(x, 0, "● ", look.bad if lag and lag > _SLOW_LAG else look.good)


class Fetching(Screen):
    """A screen whose content has to come from the server first."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._trouble = ""
        self._fetch: asyncio.Task[None] | None = None

    def fetch(self, work: Work) -> None:
        """Start getting the content, in place of any earlier request."""

        async def run() -> None:
            try:
                await work()
            except ClientError as error:
                self._trouble = str(error)

        if self._fetch:
            self._fetch.cancel()
        self._trouble, self._fetch = "", self.stage.attempt(run, self)

    def draw_wait(self, canvas: Canvas, area: Rect) -> None:
        """Say that the content is on its way, or why it will not come."""
        style = canvas.look.bad if self._trouble else canvas.look.muted
        canvas.paragraph(area.centre(64, 4), self._trouble or "Loading…", style, centred=True)


def draw_banner(canvas: Canvas, last_row: int, text: str, tone: Tone) -> None:
    """A sentence across the screen. A long one grows upwards."""
    lines = wrap(text, canvas.area.width - 2)[:4]
    for y, line in enumerate(lines, last_row - len(lines) + 1):
        canvas.fill(Rect(0, y, canvas.area.width), canvas.look.badge(tone))
        canvas.put(1, y, line, canvas.look.badge(tone))

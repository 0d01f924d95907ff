"""Getting on to a server and into a room, with whatever has to be asked on the way."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from albert_client.errors import ClientError, Refused
from albert_client.launch import Entrance, LaunchOptions
from albert_client.render.canvas import Canvas
from albert_client.tui.screens.dialogs import Dialog, ask
from albert_client.tui.screens.screen import Screen
from albert_client.tui.stage import Stage, Work
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.field import Field
from albert_shared.text import LONGEST_NAME, check_name

if TYPE_CHECKING:
    from albert_client.library.api import Api
    from albert_client.library.client import Client

T = TypeVar("T")

_PASSWORD_CODES = ("password_required", "wrong_password")


class Connecting(Screen):
    """Up for as long as a piece of work takes."""

    def __init__(self, stage: Stage, work: Work, *, is_first: bool = False) -> None:
        super().__init__(stage)
        self._work, self._is_first = work, is_first

    def opened(self) -> None:
        # Leaving one room for another closes this screen with the old room's, and the work must outlive that.
        self._task = self.stage.attempt(self._run)

    def commands(self) -> list[Command]:
        return [Command("escape", "cancel", self.stage.terminal.leave if self._is_first else self._task.cancel)]

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "King Albert Race")
        canvas.put_centred(body, body.y + body.height // 2, "Connecting…", canvas.look.muted)

    async def _run(self) -> None:
        try:
            await self._work()
        except ClientError as error:
            if self._is_first:
                self.stage.terminal.leave(error)
            else:
                self.stage.show(Dialog(self.stage, "That did not work", str(error)))
        finally:
            self.close()


def enter(stage: Stage, entrance: Entrance | None, outing: LaunchOptions | None = None) -> None:
    """Go into a room, on the present server or on the outing's. With no entrance, only connect."""

    async def work() -> None:
        client = await sign_in(stage, outing or stage.visit.outing)
        if entrance:
            await entrance(client)

    stage.show(Connecting(stage, work))


def enter_at_start(stage: Stage, outing: LaunchOptions) -> None:
    """Go where the command line said. A failure ends the program, so that the command can report it."""

    async def work() -> None:
        client = await _admitted(stage, outing, stage.visit.connect, may_rename=False)
        if outing.enter:
            await outing.enter(client)

    stage.show(Connecting(stage, work, is_first=True))


async def sign_in(stage: Stage, outing: LaunchOptions) -> Client:
    return await _admitted(stage, outing, stage.visit.connect, may_rename=True)


async def read_records(stage: Stage, read: Callable[[Api], Awaitable[T]]) -> T:
    """Read from the server's records, which need its password but no name."""

    async def with_outing(outing: LaunchOptions) -> T:
        stage.visit.outing = replace(stage.visit.outing, password=outing.password)
        return await read(stage.visit.api())

    return await _admitted(stage, stage.visit.outing, with_outing, may_rename=False)


async def _admitted(
    stage: Stage, outing: LaunchOptions, knock: Callable[[LaunchOptions], Awaitable[T]], *, may_rename: bool
) -> T:
    while True:
        try:
            return await knock(outing)
        except Refused as refusal:
            if refusal.code in _PASSWORD_CODES:
                text = "That is not this server's password." if outing.password else "This server asks for a password."
                answer = await ask(stage, "Password", text, str, Field(longest=200, secret=True))
                outing = replace(outing, password=answer)
            elif refusal.code == "name_taken" and may_rename:
                answer = await ask(stage, "Choose another name", str(refusal), check_name, Field(longest=LONGEST_NAME))
                outing = replace(outing, name=answer)
            else:
                raise
            if answer is None:
                raise

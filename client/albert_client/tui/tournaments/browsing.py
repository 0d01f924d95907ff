"""A server's tournaments, to choose from."""

from __future__ import annotations

from functools import partial

from albert_client.render.canvas import Canvas
from albert_client.render.tournaments import tournaments_table
from albert_client.tui.screens.entering import enter, read_records
from albert_client.tui.screens.lobby import ask_for_invite
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.tournaments.making import new_tournament
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.listing import Listing
from albert_shared.protocol.tournaments import ListedTournament


def open_tournament(ui: Ui, code: str) -> None:
    """Its page is shown for as long as it is followed."""
    enter(ui, lambda client: client.follow_tournament(code))


class TournamentsScreen(FetchingScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._listed: list[ListedTournament] | None = None
        self._listing = Listing(self._open)

    def opened(self) -> None:
        self.keep_fetching(self._load)

    def commands(self) -> list[Command]:
        return [
            *([Command("enter", "open", self._open)] if self._listed else []),
            Command("n", "new tournament", partial(new_tournament, self.ui)),
            Command("j", "enter by invite", partial(ask_for_invite, self.ui)),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        if not self._listing.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Tournaments", self.ui.session.place)
        if self._listed is None:
            self.draw_wait(canvas, body)
        elif self._listed:
            self._listing.draw(canvas, body, self._listed, tournaments_table)
        else:
            text = "There is no public tournament, and you have none of your own. Press n to make one."
            canvas.paragraph(body.centre(60, 2), text, canvas.look.muted, centred=True)

    async def _load(self) -> None:
        self._listed = await read_records(self.ui, lambda api: api.tournaments())
        self._listing.track([each.code for each in self._listed])

    def _open(self) -> None:
        if chosen := self._listing.chosen(self._listed or ()):
            open_tournament(self.ui, chosen.code)

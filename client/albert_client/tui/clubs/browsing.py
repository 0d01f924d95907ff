"""A server's clubs, to choose from."""

from __future__ import annotations

from functools import partial

from albert_client.render.canvas import Canvas
from albert_client.render.clubs import clubs_table
from albert_client.tui.clubs.forms import founding_form
from albert_client.tui.clubs.page import ClubScreen
from albert_client.tui.screens.entering import read_records, sign_in
from albert_client.tui.screens.lobby import ask_for_invite
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.listing import Listing
from albert_shared.protocol.clubs import ListedClub, NewClub


class ClubsScreen(FetchingScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._clubs: list[ListedClub] | None = None
        self._listing = Listing(self._open)

    def opened(self) -> None:
        self.keep_fetching(self._load)

    def commands(self) -> list[Command]:
        return [
            *([Command("enter", "open", self._open)] if self._clubs else []),
            Command("n", "new club", lambda: self.ui.show(founding_form(self.ui, self._found))),
            Command("j", "join by invite", partial(ask_for_invite, self.ui)),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        if not self._listing.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Clubs", self.ui.session.place)
        if self._clubs is None:
            self.draw_wait(canvas, body)
        elif self._clubs:
            self._listing.draw(canvas, body, self._clubs, clubs_table)
        else:
            text = "There is no open club, and you are in none. Press n to found one."
            canvas.paragraph(body.centre(70, 2), text, canvas.look.muted, centred=True)

    async def _load(self) -> None:
        listed = await read_records(self.ui, lambda api: api.clubs.listed())
        self._clubs = [*listed.mine, *listed.open]
        self._listing.track([each.slug for each in self._clubs])

    def _open(self) -> None:
        if chosen := self._listing.chosen(self._clubs or ()):
            self.ui.show(ClubScreen(self.ui, chosen.slug))

    async def _found(self, club: NewClub) -> None:
        client = await sign_in(self.ui, self.ui.session.options)
        self.ui.show(ClubScreen(self.ui, (await client.records().clubs.create(club)).slug))

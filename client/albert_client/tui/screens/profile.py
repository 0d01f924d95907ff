"""A player's rating, streaks and recent races."""

from __future__ import annotations

from functools import partial

from albert_client.render.canvas import Canvas, lines_of
from albert_client.render.tables import profile_view, results_table
from albert_client.tui.duels.challenging import challenge_commands
from albert_client.tui.screens.dialogs import Choice, Prompt
from albert_client.tui.screens.entering import read_records
from albert_client.tui.screens.results import ResultsScreen
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.field import Field
from albert_client.tui.widgets.listing import Listing
from albert_shared.protocol.records import Profile


class ProfileScreen(FetchingScreen):
    def __init__(self, ui: Ui, name: str) -> None:
        super().__init__(ui)
        self._name = name
        self._profile: Profile | None = None
        self._listing = Listing(self._open)

    def opened(self) -> None:
        self._look_up(self._name)

    def commands(self) -> list[Command]:
        ask = Prompt(self.ui, "Whose profile?", "Type their name.", self._look_up, Field(longest=20))
        return [
            *([Command("enter", "open the race", self._open)] if self._profile and self._profile.recent else []),
            *challenge_commands(self.ui, self._profile.name if self._profile else None),
            *([Command("r", "rivals", self._show_rivals)] if self._profile and self._profile.rivals else []),
            Command("w", "someone else", partial(self.ui.show, ask)),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        if not self._listing.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Profile", self.ui.session.place)
        body = body.centre(90, body.height)
        if not (profile := self._profile):
            self.draw_wait(canvas, body)
            return
        facts = lines_of(profile_view(profile.model_copy(update={"recent": ()})), body.width - 2)
        canvas.paste(body.inset(1), facts)
        if profile.recent:
            table = partial(results_table, player=profile.name)
            self._listing.draw(canvas, body.inset(top=len(facts) + 1), profile.recent, table)

    def _show_rivals(self) -> None:
        choices = [
            Command(
                "",
                rival.opponent,
                partial(self._look_up, rival.opponent),
                f"{rival.ahead} ahead, {rival.behind} behind, {rival.level} level",
            )
            for rival in (self._profile.rivals if self._profile else ())
        ]
        self.ui.show(Choice(self.ui, "Rivals", choices))

    def _look_up(self, name: str) -> None:
        async def load() -> None:
            self._profile = await read_records(self.ui, lambda api: api.profile(name.strip()))

        self._profile, self._listing.index = None, 0
        self.fetch(load)

    def _open(self) -> None:
        if self._profile and (result := self._listing.chosen(self._profile.recent)):
            self.ui.show(ResultsScreen(self.ui, result))

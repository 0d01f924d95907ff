"""The leaderboards, a page at a time."""

from __future__ import annotations

from functools import partial
from typing import TypeVar, get_args

from albert_client.render.canvas import Canvas, Rect
from albert_client.render.tables import leaderboard_table, shown_leaders
from albert_client.tui.screens.dialogs import Prompt
from albert_client.tui.screens.entering import read_records
from albert_client.tui.screens.past_races import open_race
from albert_client.tui.screens.profile import ProfileScreen
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command, paging_commands
from albert_client.tui.widgets.listing import Listing
from albert_client.tui.widgets.tabs import TAB_STEPS, draw_tabs
from albert_shared.deals import parse_deal_number
from albert_shared.levels import Category
from albert_shared.protocol.records import BoardName, Leader, Leaderboard, Period

T = TypeVar("T")
_LEADERBOARDS: dict[BoardName, str] = {
    "ratings": "Ratings",
    "wins": "Wins",
    "times": "Best times",
    "daily": "Daily deal",
    "deal": "One deal",
}


def _next_of(current: T, options: tuple[T, ...]) -> T:
    return options[(options.index(current) + 1) % len(options)]


class LeaderboardScreen(FetchingScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._name: BoardName = "ratings"
        self._period: Period = "all"
        self._difficulty: Category = "easy"
        self._sprint = False
        self._deal: str | None = None
        self._fetched: Leaderboard | None = None
        self._listing = Listing(self._open_profile)

    @property
    def _rows(self) -> list[Leader]:
        return shown_leaders(self._fetched) if self._fetched else []

    def opened(self) -> None:
        self._turn(1)

    def commands(self) -> list[Command]:
        leaderboard, chosen = self._fetched, self._listing.chosen(self._rows)
        offered = {
            Command("right", "next", partial(self.press, "right")): True,
            Command("enter", "profile", self._open_profile): chosen is not None,
            Command("v", "see the race", self._open_race): bool(chosen and chosen.race),
            Command("t", "period", self._change_period): self._name in ("wins", "times"),
            Command("d", "difficulty", self._change_difficulty): self._name == "times",
            Command("d", "whole deals" if self._sprint else "sprints", self._toggle_sprint): self._name == "ratings",
            Command("d", "choose the deal", self._ask_for_deal): self._name == "deal",
        }
        return [
            *(command for command, applies in offered.items() if applies),
            *(
                paging_commands(leaderboard.page, leaderboard.page < leaderboard.pages, self._turn)
                if leaderboard
                else []
            ),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        if key in TAB_STEPS:
            self._open(list(_LEADERBOARDS).index(self._name) + TAB_STEPS[key])
        elif not self._listing.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        leaderboard, look = self._fetched, canvas.look
        body = self.draw_frame(canvas, "Leaderboards", self.ui.session.place)
        body = body.centre(80, body.height)
        draw_tabs(
            canvas, body.x, body.y, list(_LEADERBOARDS.values()), list(_LEADERBOARDS).index(self._name), self._open
        )
        if self._name == "deal" and not self._deal:
            canvas.put_centred(
                body, body.y + 6, "Press d to choose a deal, and see everyone's first attempt.", look.muted
            )
        elif not leaderboard:
            self.draw_wait(canvas, body)
        else:
            canvas.put(body.x + 1, body.y + 2, leaderboard.title, look.strong, limit=body.width - 18)
            if leaderboard.pages > 1:
                canvas.put_right(
                    body.right - 1, body.y + 2, f"page {leaderboard.page} of {leaderboard.pages}", look.muted
                )
            if self._rows:
                bottom = self._listing.draw(canvas, body.inset(top=3, bottom=2), leaderboard, leaderboard_table)
            else:
                bottom = canvas.paragraph(body.inset(1, top=4), "Nobody is on this leaderboard yet.")
            canvas.paragraph(Rect(body.x + 1, bottom + 1, body.width - 2, 3), leaderboard.note, look.muted)

    def _turn(self, page: int) -> None:
        async def load() -> None:
            if self._name != "deal" or self._deal:
                self._fetched = await read_records(
                    self.ui,
                    lambda api: api.leaderboard(
                        self._name,
                        period=self._period if self._name in ("wins", "times") else "all",
                        difficulty=self._difficulty if self._name == "times" else "easy",
                        sprint=self._sprint and self._name == "ratings",
                        deal=self._deal if self._name == "deal" else None,
                        page=page,
                        size=10 if self.ui.height < 40 else 25,
                    ),
                )

        self._fetched, self._listing.index = None, 0
        self.fetch(load)

    def _open(self, tab: int) -> None:
        self._name = list(_LEADERBOARDS)[tab % len(_LEADERBOARDS)]
        self._turn(1)

    def _change_period(self) -> None:
        self._period = _next_of(self._period, get_args(Period))
        self._turn(1)

    def _change_difficulty(self) -> None:
        self._difficulty = _next_of(self._difficulty, get_args(Category))
        self._turn(1)

    def _toggle_sprint(self) -> None:
        self._sprint = not self._sprint
        self._turn(1)

    def _ask_for_deal(self) -> None:
        def choose(text: str) -> None:
            self._deal = parse_deal_number(text)
            self._turn(1)

        self.ui.show(Prompt(self.ui, "Which deal?", "Type its number.", choose))

    def _open_profile(self) -> None:
        if chosen := self._listing.chosen(self._rows):
            self.ui.show(ProfileScreen(self.ui, chosen.name))

    def _open_race(self) -> None:
        if (chosen := self._listing.chosen(self._rows)) and chosen.race:
            open_race(self.ui, chosen.race)

"""What the server remembers: leaderboards, past races and profiles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar, get_args

from albert_client.render.canvas import Canvas, Rect, lines_of
from albert_client.render.tables import leaderboard_table, profile_view, results_table
from albert_client.tui.duels.challenging import challenge_commands
from albert_client.tui.screens.dialogs import Choice, Prompt
from albert_client.tui.screens.entering import ConnectingScreen, read_records
from albert_client.tui.screens.results import ResultsScreen
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.field import Field
from albert_client.tui.widgets.listing import Listing
from albert_client.tui.widgets.tabs import TAB_STEPS, draw_tabs
from albert_shared.deals import parse_deal_number
from albert_shared.levels import Category
from albert_shared.protocol.records import BoardName, Leader, Leaderboard, Period, Profile, RaceResult

T = TypeVar("T")

_LEADERBOARDS: dict[BoardName, str] = {
    "ratings": "Ratings",
    "wins": "Wins",
    "times": "Best times",
    "daily": "Daily deal",
    "deal": "One deal",
}


def _after(current: T, options: tuple[T, ...]) -> T:
    return options[(options.index(current) + 1) % len(options)]


def _paging(page: int, has_more: bool, turn: Callable[[int], None]) -> list[Command]:
    offered = {("p", "previous page", -1): page > 1, ("n", "next page", 1): has_more}
    return [
        Command(key, label, partial(turn, page + step)) for (key, label, step), applies in offered.items() if applies
    ]


def open_race(ui: Ui, race: int) -> None:
    async def load() -> None:
        replay = await read_records(ui, lambda api: api.replay(race))
        ui.show(ResultsScreen(ui, replay.result))

    ui.show(ConnectingScreen(ui, load))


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
        leaderboard = self._fetched
        return (
            [
                *leaderboard.rows,
                *([leaderboard.me] if leaderboard.me and leaderboard.me not in leaderboard.rows else []),
            ]
            if leaderboard
            else []
        )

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
            *(_paging(leaderboard.page, leaderboard.page < leaderboard.pages, self._turn) if leaderboard else []),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        if key in TAB_STEPS:
            self._open(list(_LEADERBOARDS).index(self._name) + TAB_STEPS[key])
        elif not self._listing.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        body, leaderboard, look = (
            self.draw_frame(canvas, "Leaderboards", self.ui.session.place),
            self._fetched,
            canvas.look,
        )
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
                bottom = canvas.paragraph(body.inset(1, top=4), "Nobody is on this board yet.")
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
        self._period = _after(self._period, get_args(Period))
        self._turn(1)

    def _change_difficulty(self) -> None:
        self._difficulty = _after(self._difficulty, get_args(Category))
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


class PastRacesScreen(FetchingScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._filters: dict[str, str] = {}
        self._page, self._size = 1, 15 if ui.height < 40 else 30
        self._results: list[RaceResult] | None = None
        self._listing = Listing(self._open)

    def opened(self) -> None:
        self._turn(1)

    def commands(self) -> list[Command]:
        return [
            *([Command("enter", "open", self._open)] if self._results else []),
            Command("w", "by player", partial(self._ask_for, "player", "A name, or nothing for everyone.")),
            Command("r", "by room", partial(self._ask_for, "room", "A room's code, or nothing for all rooms.")),
            *_paging(self._page, len(self._results or ()) == self._size, self._turn),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        if not self._listing.press(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        filters = [f"{name} {value}" for name, value in self._filters.items() if value]
        body = self.draw_frame(canvas, "Past races", ", ".join([self.ui.session.place, *filters]))
        if self._results is None:
            self.draw_wait(canvas, body)
        elif self._results:
            table = partial(results_table, player=self._filters.get("player") or None)
            self._listing.draw(canvas, body.centre(90, body.height), self._results, table)
        else:
            text = (
                "No more races."
                if filters or self._page > 1
                else "No race has ended here yet. Race a bot, and yours is the first."
            )
            canvas.put_centred(body, body.y + 6, text, canvas.look.muted)

    def _turn(self, page: int) -> None:
        async def load() -> None:
            player, room = (self._filters.get(name) or None for name in ("player", "room"))
            self._results = await read_records(
                self.ui, lambda api: api.results(player=player, room=room, page=page, size=self._size)
            )

        self._page, self._results, self._listing.index = page, None, 0
        self.fetch(load)

    def _ask_for(self, name: str, text: str) -> None:
        def choose(value: str) -> None:
            self._filters[name] = value.strip()
            self._turn(1)

        self.ui.show(Prompt(self.ui, f"Which {name}?", text, choose, Field(self._filters.get(name, ""), longest=20)))

    def _open(self) -> None:
        if result := self._listing.chosen(self._results or ()):
            self.ui.show(ResultsScreen(self.ui, result))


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

"""A tournament's live page: its table, bracket, races, rules and podium."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Group
from rich.text import Text

from albert_client.render.bracket import MatchPlace, draw_bracket
from albert_client.render.canvas import Canvas, Rect
from albert_client.render.podium import draw_podium
from albert_client.render.tournaments import (
    describe_entry,
    describe_format,
    describe_heat,
    describe_stage,
    describe_terms,
    entrants_table,
)
from albert_client.tui.screens.entering import enter
from albert_client.tui.screens.invite_code import InviteCodeScreen
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.tournaments.menus import TournamentMenus
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.listing import Listing
from albert_client.tui.widgets.pager import Pager
from albert_client.tui.widgets.tabs import TAB_STEPS, draw_tabs
from albert_shared.protocol import events
from albert_shared.protocol.tournaments import ROWS_SHOWN, Row, RunningHeat, Tournament

if TYPE_CHECKING:
    from albert_client.library.client import Client
    from albert_client.library.session import ClientEvent

_STEPS = {"up": -1, "wheel_up": -1, "down": 1, "wheel_down": 1}


class TournamentScreen(FetchingScreen):
    def __init__(self, ui: Ui, client: Client, tournament: Tournament) -> None:
        super().__init__(ui)
        self.client, self.tournament = client, tournament
        self._tab = self._tabs[0]
        self._table, self._heats, self._rules = Listing(self._open), Listing(self._open), Pager()
        self._page = 1
        self._later_rows: tuple[Row, ...] = ()
        """A page after the first, which does not come by itself."""
        self._match: MatchPlace = (0, 0)
        self._keep_cursors()
        self._start_from_own_place()

    @property
    def _menus(self) -> TournamentMenus:
        return TournamentMenus(self.ui, self.client, self.tournament)

    @property
    def _invite(self) -> str:
        return self.client.link_to(f"/t/{self.tournament.code}")

    @property
    def _tabs(self) -> list[str]:
        tournament = self.tournament
        tabs = {
            "Podium": tournament.podium,
            "Bracket": tournament.bracket,
            "Table": True,
            "Races": tournament.state == "running",
            "Rules": True,
        }
        return [tab for tab, applies in tabs.items() if applies]

    @property
    def _rows(self) -> tuple[Row, ...]:
        return self.tournament.rows if self._page == 1 else self._later_rows

    def closed(self) -> None:
        if self.client.tournament and self.client.tournament.code == self.tournament.code:
            self.client.unfollow_tournament()

    def receive(self, event: ClientEvent) -> None:
        if not isinstance(event, events.TournamentState) or event.tournament.code != self.tournament.code:
            return
        was_on_own_match = self._match == self._own_match()
        before, self.tournament = self.tournament, event.tournament
        if was_on_own_match:
            self._match = self._own_match()
        if self._page > 1:
            self._turn(min(self._page, self._pages))
        self._keep_cursors()
        if self.tournament.state != before.state or self._tab not in self._tabs:
            self._start_from_own_place()

    def commands(self) -> list[Command]:
        ui, menus, entry, summary = self.ui, self._menus, self.client.entry, self.tournament.summary
        own_room = entry.room if entry else None
        opens = {
            "Table": "entrant" * bool(self._rows),
            "Bracket": "match",
            "Races": "watch" * bool(self.tournament.heats),
        }.get(self._tab)
        is_table, is_over = self._tab == "Table", self.tournament.state == "ended"
        go = partial(enter, ui, lambda client: client.join(own_room or ""))
        offered = {
            Command("right", "more", partial(self.press, "right")): True,
            Command("enter", opens or "", self._open): bool(opens),
            Command("p", "previous page", partial(self._turn, self._page - 1)): is_table and self._page > 1,
            Command("n", "next page", partial(self._turn, self._page + 1)): is_table and self._page < self._pages,
            Command("m", "my row", self._find_own_row): is_table and self._pages > 1 and bool(entry and entry.row),
            Command("i", "copy invite", partial(ui.copy, self._invite, "invite")): not is_over,
            Command("i", "copy summary", partial(ui.copy, f"{summary} {self._invite}", "summary")): is_over,
            Command("q", "QR code", lambda: ui.show(InviteCodeScreen(ui, self._invite, self._entered))): True,
            Command("f", "save", menus.export): self.tournament.state != "open",
        }
        return [
            *([Command("g", "go to your race", go)] if own_room else []),
            *menus.entry_commands(),
            *menus.organiser_commands(),
            *(command for command, applies in offered.items() if applies),
            *super().commands(),
        ]

    def press(self, key: str) -> None:
        scrolling = {"Table": self._table.press, "Races": self._heats.press, "Rules": self._rules.press}
        if key in TAB_STEPS:
            self._show_tab(self._tabs.index(self._tab) + TAB_STEPS[key])
        elif not scrolling.get(self._tab, self._move_in_bracket)(key):
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        tournament, look = self.tournament, canvas.look
        body = self.draw_frame(canvas, tournament.name, describe_format(tournament.settings))
        text = body._replace(y=1).inset(1)
        if (counting := tournament.next_in_ms or tournament.ends_in_ms) and not tournament.paused:
            canvas.expires_in((counting / 1000 - self.client.tournament_age) % 1)
        stage = describe_stage(tournament, self.client.tournament_age)
        y = canvas.paragraph(text._replace(height=2), stage, look.accent)
        y = canvas.paragraph(text._replace(y=y, height=2), self._own_part(), look.good)
        if tournament.state == "open":
            y = canvas.paragraph(text._replace(y=y, height=3), f"Invite  {self._invite}", look.info)
        y += self._tab != "Bracket"  # one of eight players needs every row
        draw_tabs(canvas, body.x, y, self._tabs, self._tabs.index(self._tab), self._show_tab)
        area = Rect(body.x, y + 1, body.width, body.bottom - y)
        match self._tab:
            case "Podium":
                self._draw_podium(canvas, area.inset(1))
            case "Bracket":
                draw_bracket(canvas, area, tournament.bracket, self._match, self.client.welcome.id, self._click_match)
            case "Table":
                self._draw_table(canvas, area.inset(bottom=1))
            case "Races":
                self._draw_heats(canvas, area.inset(top=1, bottom=1))
            case _:
                rules = [describe_terms(tournament), "", *tournament.rules, "", f"Its page: {self._invite}"]
                self._rules.draw(canvas, area.inset(1, 1, 1), Group(*map(Text, rules)))

    def _own_part(self) -> str:
        entry = self.client.entry
        return describe_entry(self.tournament, entry) + " Your race is waiting: press g." * bool(entry and entry.room)

    def _draw_podium(self, canvas: Canvas, area: Rect) -> None:
        y = draw_podium(canvas, area.inset(top=1), self.tournament)
        canvas.paragraph(area.inset(top=y - area.y + 1), self.tournament.summary or "", canvas.look.info, centred=True)

    def _draw_table(self, canvas: Canvas, area: Rect) -> None:
        if self._pages > 1:
            canvas.put_right(area.right - 1, area.y - 1, f"page {self._page} of {self._pages}", canvas.look.muted)
        if self._rows:
            me = self.client.welcome.id
            self._table.draw(canvas, area, (self.tournament, self._rows), lambda shown: entrants_table(*shown, me))
        elif self._page > 1:
            self.draw_wait(canvas, area)
        else:
            canvas.put(area.x + 1, area.y + 1, "Nobody has entered.", canvas.look.muted)

    def _draw_heats(self, canvas: Canvas, area: Rect) -> None:
        def draw_heat(place: Rect, heat: RunningHeat) -> None:
            canvas.put(place.x, place.y, describe_heat(heat), limit=place.width)

        self._heats.draw_rows(canvas, area, self.tournament.heats, draw_heat)
        if not self.tournament.heats:
            canvas.put(area.x + 1, area.y, "No race is under way. Past ones are behind each entrant in the table.")

    def _entered(self) -> str:
        return f"{self.tournament.entrants} entered: {', '.join(row.name for row in self.tournament.rows)}"

    def _show_tab(self, index: int) -> None:
        self._tab = self._tabs[index % len(self._tabs)]

    def _start_from_own_place(self) -> None:
        self._tab, self._match = self._tabs[0], self._own_match()
        self._table.index = next((at for at, row in enumerate(self._rows) if row.member == self.client.welcome.id), 0)

    def _keep_cursors(self) -> None:
        self._table.track([row.member for row in self._rows])
        self._heats.track([heat.room for heat in self.tournament.heats])

    def _open(self) -> None:
        if self._tab == "Table" and (row := self._table.chosen(self._rows)):
            self._menus.entrant(row)
        elif self._tab == "Races" and (heat := self._heats.chosen(self.tournament.heats)):
            self._menus.heat(heat)
        elif self._tab == "Bracket":
            number, index = self._match
            round_ = self.tournament.bracket[number]
            self._menus.match(round_.title, round_.matches[index], is_first_round=number == 0)

    # The table's pages

    @property
    def _pages(self) -> int:
        return max(1, math.ceil(self.tournament.entrants / ROWS_SHOWN))

    def _turn(self, page: int, index: int = 0) -> None:
        is_another = page != self._page

        async def load() -> None:
            if page > 1:
                self._later_rows = (await self.client.records().tournament(self.tournament.code, page=page)).rows
            self._keep_cursors()
            if is_another:
                self._table.index = index

        self._page, self._later_rows = page, () if is_another else self._later_rows
        self.fetch(load)

    def _find_own_row(self) -> None:
        if self.client.entry and (row := self.client.entry.row):
            page, self._table.index = divmod(row.place - 1, ROWS_SHOWN)
            self._turn(page + 1, self._table.index)

    # The bracket's cursor

    def _matches(self) -> list[MatchPlace]:
        return [(at, index) for at, each in enumerate(self.tournament.bracket) for index in range(len(each.matches))]

    def _own_match(self) -> MatchPlace:
        """The furthest that the reader has got to."""
        bracket, me = self.tournament.bracket, self.client.welcome.id
        own = [
            (at, index)
            for at, index in self._matches()
            if any(side and side.member == me for side in bracket[at].matches[index].sides)
        ]
        return max(own, default=(0, 0))

    def _move_in_bracket(self, key: str) -> bool:
        matches, (number, index) = self._matches(), self._match
        if self._tab != "Bracket":
            return False
        if key in _STEPS:
            self._match = matches[(matches.index(self._match) + _STEPS[key]) % len(matches)]
        elif place := {"pagedown": (number + 1, index // 2), "pageup": (number - 1, index * 2)}.get(key):
            self._match = place if place in matches else self._match
        else:
            return False
        return True

    def _click_match(self, place: MatchPlace) -> None:
        if place == self._match:
            self._open()
        self._match = place

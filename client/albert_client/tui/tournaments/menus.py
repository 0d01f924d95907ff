"""What can be done with a tournament's entrants, matches and races, by its organiser too."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from albert_client.files.exports import save_tournament
from albert_client.render.tournaments import describe_heat, describe_match, describe_score
from albert_client.tui.screens.dialogs import Choice, Prompt, confirm
from albert_client.tui.screens.entering import ConnectingScreen, enter
from albert_client.tui.screens.past_races import open_race
from albert_client.tui.screens.profile import ProfileScreen
from albert_client.tui.ui import Ui, Work
from albert_client.tui.widgets.buttons import Command
from albert_client.tui.widgets.field import Field
from albert_shared.protocol.tournaments import Match, Row, RunningHeat, Tournament, TournamentPermission

if TYPE_CHECKING:
    from albert_client.library.client import Client

_RUN_AGAIN = {
    "series": "Its whole round stops counting, and is raced again.",
    "knockout": "It stops counting, and so do the later matches that its winner went on to.",
}


class TournamentMenus:
    def __init__(self, ui: Ui, client: Client, tournament: Tournament) -> None:
        self._ui, self._client, self._tournament = ui, client, tournament

    def may(self, permission: TournamentPermission) -> bool:
        return bool(self._client.entry and permission in self._client.entry.may)

    def entry_commands(self) -> list[Command]:
        client, is_running = self._client, self._tournament.state == "running"
        come, go = self._request(client.enter_tournament), self._request(client.leave_tournament)
        withdraw = partial(confirm, self._ui, "Withdraw?", "You cannot come back into it.", go) if is_running else go
        offered: dict[TournamentPermission, Command] = {
            "enter": Command("e", "enter", come),
            "check_in": Command("e", "check in", come),
            "come_back": Command("e", "come back", come),
            "withdraw": Command("x", "withdraw", withdraw),
            "sit_out": Command("x", "sit out", go),
        }
        return [command for permission, command in offered.items() if self.may(permission)]

    def organiser_commands(self) -> list[Command]:
        direct = self._client.direct_tournament
        question = f"Cancel {self._tournament.name}?"
        cancel = self._request(partial(direct, "cancel"))
        offered: dict[TournamentPermission, Command] = {
            "start": Command("s", "start", self._request(partial(direct, "start"))),
            "pause": Command("z", "pause", self._request(partial(direct, "pause"))),
            "resume": Command("z", "resume", self._request(partial(direct, "resume"))),
            "cancel": Command(
                "c", "cancel it", partial(confirm, self._ui, question, "Races under way end, unrated.", cancel)
            ),
        }
        return [command for permission, command in offered.items() if self.may(permission)]

    def entrant(self, row: Row) -> None:
        ui, name = self._ui, row.name
        choices = [
            Command("", describe_score(score, self._tournament.format), partial(self._race, score.race))
            for score in reversed(row.scores)
        ]
        if row.kind == "person":
            choices.append(Command("p", "Profile", lambda: ui.show(ProfileScreen(ui, name))))
        if self.may("remove") and row.state != "removed":
            remove = self._request(partial(self._client.remove_entrant, row.member))
            text = "They are called no more, are placed last, and cannot come back."
            choices.append(Command("k", "Remove", partial(confirm, ui, f"Remove {name}?", text, remove)))
        self._offer(name, choices, "" if row.scores else "No race has counted for them yet.")

    def match(self, title: str, match: Match, *, is_first_round: bool) -> None:
        choices = self._running(match.room) if match.room else []
        choices += [
            Command(str(at) * (at < 10), f"Race {race}", partial(self._race, race))
            for at, race in enumerate(match.races, 1)
        ]
        self._offer(title, choices, f"{describe_match(match, is_first_round=is_first_round)}.")

    def heat(self, heat: RunningHeat) -> None:
        if self.may("run_again"):
            self._offer(heat.title, self._running(heat.room), describe_heat(heat))
        else:
            self._watch(heat.room)

    def export(self) -> None:
        ui, code = self._ui, self._tournament.code

        async def ask_where() -> None:
            whole = await self._client.records().tournament(code)
            text = "A name that ends in .csv gives the table for a spreadsheet, and one in .json everything."

            def save(name: str) -> None:
                ui.say(f"Saved as {save_tournament(whole, name)}", "good")

            ui.show(Prompt(ui, "Save the standings", text, save, Field(f"tournament-{code}.csv")))

        ui.show(ConnectingScreen(ui, ask_where))

    def _race(self, race: int) -> None:
        if not self.may("run_again"):
            open_race(self._ui, race)
            return
        see = Command("v", "See its result", partial(open_race, self._ui, race))
        self._offer(f"Race {race}", [see, self._run_again(race)])

    def _running(self, room: str) -> list[Command]:
        watch = Command("w", "Watch", partial(self._watch, room))
        return [watch, *([self._run_again(room)] if self.may("run_again") else [])]

    def _watch(self, room: str) -> None:
        is_own = bool(self._client.entry and self._client.entry.room == room)
        enter(self._ui, lambda client: client.join(room, watch=not is_own))

    def _run_again(self, race: int | str) -> Command:
        text = _RUN_AGAIN.get(self._tournament.format, "It stops counting in the table.")
        again = self._request(partial(self._client.run_again, race))
        return Command("a", "Run it again", partial(confirm, self._ui, "Run this race again?", text, again))

    def _offer(self, title: str, choices: list[Command], text: str = "") -> None:
        if choices:
            self._ui.show(Choice(self._ui, title, choices, text))
        else:
            self._ui.say(text)

    def _request(self, work: Work) -> Callable[[], object]:
        return partial(self._ui.attempt, work)

"""The race: my board, and how the others are doing."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from albert_client.errors import ClientError
from albert_client.library.race import LiveRace
from albert_client.play.hand import Action, Hand
from albert_client.render.canvas import Canvas
from albert_client.render.words import RECORDED_RACERS
from albert_client.tui.board.controls import Controls, Remark
from albert_client.tui.board.hints import Hints
from albert_client.tui.room_context import RoomContext
from albert_client.tui.screens import hosting
from albert_client.tui.screens.dialogs import Choice, confirm
from albert_client.tui.screens.lesson import is_newcomer
from albert_client.tui.screens.race_progress import WARNING_SECONDS, RaceProgressScreen
from albert_client.tui.screens.replay import save_game
from albert_client.tui.view import Pointer
from albert_client.tui.widgets.buttons import Command, draw_buttons, key_name
from albert_client.tui.widgets.tabletop import draw_tabletop, point_at_tabletop
from albert_shared import GameFile

_LAST_CALL_SECONDS = 15
_WARNING_SHOWN_SECONDS = 5


class RaceScreen(RaceProgressScreen):
    def __init__(self, context: RoomContext, race: LiveRace) -> None:
        super().__init__(context, race)
        self._keys = self.ui.settings.keys
        self.controls = Controls(lambda: race.game, self._act, self._keys, autoplay=self.ui.settings.autoplay)
        self._hints = Hints(self.controls, lambda: race.game, partial(self.ui.attempt, owner=self))
        self._warned_at: float | None = None
        self._first_tip = "Press ? for the rules and a lesson." if is_newcomer() else "The same key twice sends a card."

    @property
    def _may_use_solver(self) -> bool:
        """A saved game counts too: it holds the deal's number, and `solve` reads it."""
        return self.context.may("hint") and not self.race.hide_deal

    def commands(self) -> list[Command]:
        """The buttons beside the board."""
        undoing = () if self.race.strict else ("undo", "redo")
        return [
            *(Command(self._keys[name], name, partial(self.press, self._keys[name])) for name in (*undoing, "find")),
            *(command._replace(label="hint") for command in self._hint_commands()[:1]),
            *self.context.chat_commands(),
            Command("escape", "menu", self._open_menu),
        ]

    def press(self, key: str) -> None:
        if not self.controls.press(key):
            meaning = self._keys.meaning(key)
            wanted = self._keys[meaning.name] if meaning else key
            for command in (
                *self._menu_commands(),
                *self.context.chat_commands(),
                Command("escape", "", self._open_menu),
            ):
                if command.key == wanted:
                    command.run()

    def point(self, pointer: Pointer, target: object) -> None:
        point_at_tabletop(self.controls, pointer, target)

    def draw(self, canvas: Canvas) -> None:
        standings = self.standings()
        self.draw_top(canvas, standings)
        layout = draw_tabletop(canvas, self.controls, self._advice(), self._hints.tips)
        buttons_top = draw_buttons(canvas, layout.beside, [*self.commands(), self.help_command()])
        side = layout.beside._replace(height=buttons_top - layout.beside.y)
        self.draw_side(canvas, side, standings, self.race.seat)
        self._draw_last_row(canvas)

    def _draw_last_row(self, canvas: Canvas) -> None:
        y, look = canvas.area.bottom - 1, canvas.look
        if canvas.rows[y][0][1] != " ":
            return  # a remark found no room on the table
        if unsent := self.race.unsent:
            cause = "No answer yet." if self.client.status == "online" else "No connection."
            canvas.put(1, y, f"{cause} Keep playing: {unsent} of your moves will be sent when it is back.", look.bad)
        elif self.client.status != "online":
            canvas.put(1, y, "No connection. Keep playing: nothing is lost.", look.bad)
        elif self.context.is_asked_to_end:
            canvas.put(1, y, "The host asks to end the race. To agree: Esc, then End the race.", look.info)
        elif not self.race.game and self.race.elapsed < 60:
            canvas.put_centred(canvas.area, y, f"A move is two keys: from, then to. {self._first_tip}", look.muted)

    def _advice(self) -> Remark | None:
        race, remaining = self.race, self.race.remaining
        if race.board.status == "won":
            return Remark("All 52 cards are home!", "good")
        if self._hints.advice:
            return self._hints.advice
        if race.board.status == "lost":
            undo, restart = key_name(self._keys["undo"]), key_name(self._keys["restart"])
            return Remark(
                "No move is left." + ("" if race.strict else f" Undo with {undo}, or restart with {restart}."), "bad"
            )
        if race.paused:
            return Remark("Paused. Any move starts the clock again.")
        if remaining is None or remaining > WARNING_SECONDS:
            return None
        if self._warned_at is None:
            self._warned_at = remaining
            self.ui.ring()
        if remaining <= _LAST_CALL_SECONDS or self._warned_at - remaining < _WARNING_SHOWN_SECONDS:
            return Remark("Time is running out: get as many cards home as you can.", "bad")
        return None

    def _act(self, action: Action) -> None:
        verb, moves = action
        if verb == "play":
            self.client.play(*moves)
        else:
            {"undo": self.client.undo, "restart": self.client.restart, "resign": self.client.resign}[verb]()

    def _hint_commands(self) -> list[Command]:
        if not self._may_use_solver:
            return []
        return [
            Command(self._keys["hint"], "Hint", self._hints.hint),
            Command(self._keys["outlook"], "Can this still be won?", self._hints.outlook),
            Command(self._keys["rewind"], "Back to the last winnable position", self._hints.rewind),
        ]

    def _menu_commands(self) -> list[Command]:
        context = self.context
        pause = partial(self.ui.attempt, partial(self.client.pause, not self.race.paused))
        offered = {
            Command(self._keys["pause"], "Go on" if self.race.paused else "Pause", pause): context.may("pause"),
            Command(self._keys["restart"], "Restart", self._restart): not self.race.strict,
            Command(self._keys["resign"], "Resign", self._resign): True,
            Command("", "End the race", partial(hosting.end_race, context, self.press)): context.may_end_race,
            Command("", f"Turn autoplay {'off' if self.controls.hand.autoplay else 'on'}", self._toggle_autoplay): True,
            Command("", "Save as a game file", self._save): self._may_use_solver,
            Command("", "Look at the room", self.close): context.has_company,
            Command("", "Leave", context.leave, self._cost_of_leaving()): True,
        }
        return [*self._hint_commands(), *(command for command, applies in offered.items() if applies)]

    def _cost_of_leaving(self) -> str:
        if self.race.unsent:
            return "unsent moves are lost"
        return "your game is kept" if self.context.may("pause") else "your seat waits"

    def _open_menu(self) -> None:
        choices = [Command("escape", "Back to the board", lambda: None), *self._menu_commands()]
        title = self.context.title if self.race.hide_deal else f"Deal {self.race.deal}"
        self.ui.show(Choice(self.ui, title, choices, otherwise=self.press))

    def _restart(self) -> None:
        restart = partial(self.controls.make, Hand.restart)
        confirm(self.ui, "Restart this deal?", "The clock runs on.", restart, self.press)

    def _resign(self) -> None:
        resign = partial(self.controls.make, Hand.resign)
        text = "Your place is decided by the most cards that you had home."
        if any(racer.kind in RECORDED_RACERS for racer in self.race.racers):
            text += " Bots and ghosts play on to the end."
        confirm(self.ui, "Resign?", text, resign, self.press)

    def _toggle_autoplay(self) -> None:
        hand = self.controls.hand = replace(self.controls.hand, autoplay=not self.controls.hand.autoplay)
        try:
            self.ui.change_setting("autoplay", hand.autoplay)
        except ClientError as error:
            self.ui.say(str(error), "bad")

    def _save(self) -> None:
        save_game(self.ui, GameFile(self.race.deal, tuple(self.race.game.moves)))

"""The race: my board, and how the others are doing."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from albert_client.errors import ClientError
from albert_client.library.race import LiveRace
from albert_client.play.hand import Action, Hand
from albert_client.render.canvas import Canvas, Rect
from albert_client.render.results import RECORDED_RACERS
from albert_client.render.words import gap_text
from albert_client.tui.board.controls import Controls, Remark
from albert_client.tui.board.hints import Hints
from albert_client.tui.board.warnings import warning, why_not
from albert_client.tui.room_context import RoomContext
from albert_client.tui.screens import hosting
from albert_client.tui.screens.dialogs import Choice, confirm
from albert_client.tui.screens.lesson import LessonScreen, is_newcomer
from albert_client.tui.screens.race_progress import WARNING_SECONDS, RaceProgressScreen
from albert_client.tui.screens.saving import save_game
from albert_client.tui.view import Pointer
from albert_client.tui.widgets.buttons import Command, draw_buttons
from albert_client.tui.widgets.tabletop import draw_tabletop, point_at_tabletop
from albert_shared.wording import clock_text, counted

_LAST_CALL_SECONDS = 15
_WARNING_SHOWN_SECONDS = 5
_LESSON_KEY = "l"


class RaceScreen(RaceProgressScreen):
    has_board = True

    def __init__(self, context: RoomContext, race: LiveRace) -> None:
        super().__init__(context, race)
        self._keys = self.ui.settings.keys
        self.controls = Controls(lambda: race.game, self._act, self._keys, autoplay=self.ui.settings.autoplay)
        self._hints = Hints(self.controls, race, partial(self.ui.attempt, owner=self))
        self._warned_at: float | None = None
        self._offers_lesson = is_newcomer() and not context.has_company and not self._keys.meaning(_LESSON_KEY)
        self._first_tip = "Press ? for the rules and a lesson." if is_newcomer() else "The same key twice sends a card."

    @property
    def _may_use_solver(self) -> bool:
        """A saved game counts too: it holds the deal's number, and `solve` reads it."""
        return self.context.may("hint") and not self.race.hide_deal

    @property
    def _may_go_back(self) -> bool:
        return bool(self.race.lost and self.race.game)

    def commands(self) -> list[Command]:
        """The buttons beside the board."""
        race = self.race
        names = ["find"] if race.strict else ["undo", "redo", "find"]
        if race.dead_end:
            names = ["resign"] if race.strict or not race.game else ["undo", "restart"]
        return [
            *([Command(self._keys["rewind"], "go back", self._go_back)] if self._may_go_back else []),
            *(Command(self._keys[name], name, partial(self.press, self._keys[name])) for name in names),
            *(command._replace(label="hint") for command in self._hint_commands()[:1]),
            *self.context.chat_commands(),
            Command("escape", "menu", self._open_menu),
        ]

    def press(self, key: str) -> None:
        meaning = self._keys.meaning(key)
        if self.controls.press(key):
            if self.race.strict and meaning and meaning.name == "redo":
                self.controls.say(why_not("undo or redo", self.race, self.context.room), "bad")
            return
        wanted = self._keys[meaning.name] if meaning else key.lower()
        commands = (*self._menu_commands(), *self.context.chat_commands(), Command("escape", "", self._open_menu))
        if command := next((each for each in commands if each.key == wanted), None):
            command.run()
        elif meaning:
            self.controls.say(why_not(meaning.name, self.race, self.context.room))

    def point(self, pointer: Pointer, target: object) -> None:
        point_at_tabletop(self.controls, pointer, target)

    def draw(self, canvas: Canvas) -> None:
        standings = self.standings()
        self.draw_top(canvas, standings)
        layout = draw_tabletop(canvas, self.controls, self._advice(), self._hints.tips)
        buttons_top = draw_buttons(canvas, layout.beside, [*self.commands(), self.help_command()])
        side = layout.beside._replace(height=buttons_top - layout.beside.y)
        side = side.inset(top=self._draw_pace(canvas, side))
        self.draw_side(canvas, side, standings, self.race.seat)
        self._draw_last_row(canvas)

    def _draw_pace(self, canvas: Canvas, area: Rect) -> int:
        """The best time and how we stand against it. Returns the rows taken."""
        if not (splits := self.race.splits):
            return 0
        look, pace = canvas.look, self.race.pace
        canvas.put(area.x, area.y, f"Best {clock_text(splits.best_ms / 1000)}", look.muted)
        if pace is not None:
            canvas.put_right(area.right, area.y, gap_text(pace), look.bad if round(pace) > 0 else look.good)
        return 1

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
        if trouble := warning(race, self._keys):
            return trouble
        if race.paused:
            return Remark("Paused. Any move starts the clock again.")
        if remaining is None or remaining > WARNING_SECONDS:
            offer = Remark(f"Your first game? Press {_LESSON_KEY} for a lesson of two minutes.")
            return offer if self._offers_lesson and not race.game else None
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
            Command(_LESSON_KEY, "Take the lesson", self._take_lesson): self._offers_lesson,
            Command("", "End the race", partial(hosting.end_race, context, self.press)): context.may_end_race,
            Command("", f"Turn autoplay {'off' if self.controls.hand.autoplay else 'on'}", self._toggle_autoplay): True,
            Command("", "Save as a game file", self._save): self._may_use_solver,
            Command("", "Look at the room", self.close): context.has_company,
            Command("", "Leave", context.leave, self._cost_of_leaving()): True,
        }
        solver = {each.key: each for each in self._hint_commands()}
        if self._may_go_back:
            rewind = self._keys["rewind"]
            solver[rewind] = Command(rewind, "Back to the last winnable position", self._go_back)
        return [*solver.values(), *(command for command, applies in offered.items() if applies)]

    def _take_lesson(self) -> None:
        self._offers_lesson = False
        if self.context.may("pause") and not self.race.paused:
            self.ui.attempt(partial(self.client.pause, True))
        self.ui.show(LessonScreen(self.ui))

    def _go_back(self) -> None:
        """Take the assist's advice, through the hand, so that redo can make the moves again."""
        undos = self.race.undos_to_winnable
        for gesture in [Hand.undo] * undos if undos else [Hand.restart]:
            self.controls.make(gesture)
        if undos and not self.controls.remark:
            self.controls.say(f"Back {counted(undos, 'move')}: from here the game can be won.", "good")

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
        text = "You go back to the end of the opening. " * bool(self.race.opening) + "The clock runs on."
        confirm(self.ui, "Restart this deal?", text, restart, self.press)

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
        save_game(self.ui, self.race.game_file)

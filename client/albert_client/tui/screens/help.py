"""The keys and the rules."""

from __future__ import annotations

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from albert_client.render.canvas import Canvas
from albert_client.tui.board.keymap import Keymap
from albert_client.tui.screens.home import HomeScreen
from albert_client.tui.screens.lesson import LessonScreen
from albert_client.tui.screens.screen import Screen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command, key_name
from albert_client.tui.widgets.pager import Pager
from albert_client.tui.widgets.tabs import TAB_STEPS, draw_tabs

_RULES = (
    ("The aim", "Get all 52 cards home to the four foundations, each built in one suit from ace to king."),
    ("Free cards", "The last card of each column, every card of the reserve, and the top card of a foundation."),
    ("Columns", "A column takes a card one rank lower and of the other colour: 7♥ goes on 8♠ or 8♣."),
    ("Spaces", "An empty column takes any card. Making one is the key to the game."),
    ("Sequences", "Cards move one at a time, so a sequence needs empty columns to travel: one for 2 cards, two for 4."),
    ("The reserve", "The seven cards at the bottom. Each is played once, and nothing goes back there."),
    ("Coming back", "A card may return from its foundation to a column."),
    ("Stuck cards", "Those in the reserve, or on a card that they do not fit. Free them all, and the game is won."),
    ("Dead ends", "When no stuck card can be freed any more you are told at once: undo, or restart."),
)
_RACING = (
    ("One deal", "Everyone gets the same cards at the same moment. Unless a room says otherwise, they can be won."),
    ("Places", "Those who finish rank by time, and the rest by the most cards that they had home."),
    ("Undo", "Undo and restart are free, but the clock runs on. A strict room has neither."),
    ("The end", "When everyone is done, at the time limit, or a grace period after the first finish."),
    (
        "Dropping out",
        "Keep playing: the client reconnects by itself. If you quit, your seat waits until the race ends.",
    ),
    ("Ratings", "Races between two or more people on a fresh deal are rated. Bots and practice never count."),
    ("The bars", "━ is the stuck cards freed, and ■ the cards home. ★ has freed the most, and + has a handicap."),
    ("Sprints", "Everyone starts from one winnable opening, which undo does not go behind."),
    ("The assist", "It warns as soon as your game is lost, and goes back with one key. The result is marked."),
)
_EVERYWHERE = (
    ("Up, Down", "Choose a row, or scroll."),
    ("Mouse", "Click any key that is shown. One click chooses a row, and a second opens it."),
    ("Ctrl+C", "Quit."),
)
_EXPLAINED = {
    "join": "Take a seat in the chosen room.",
    "host": "Open a room of your own.",
    "quick match": "Race whoever else is waiting.",
    "quick sprint": "The same, for about two minutes.",
    "invite": "Paste an invite, or type a room's code.",
    "ready": "Say that you are ready for the next race.",
    "rematch": "Say that you are ready for another race.",
    "start": "Start now. Whoever is not ready watches.",
    "handicaps": "Give someone a head start, or the assist.",
    "player": "What can be done with the chosen player.",
    "points": "The points of all this room's races.",
    "replay": "Step through the chosen racer's game.",
    "race ghost": "Race a recording of the chosen racer.",
    "review": "Find the move that lost the game, and where the time went.",
}
"""Buttons, by label, that are too short to say it all."""

_Rows = tuple[tuple[str, str], ...]


class HelpScreen(Screen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._tab, self._pager = 0, Pager()
        cards = _keys(ui.settings.keys)
        below = next((each for each in reversed(ui.screens) if not each.is_dialog), None)
        # The home screen explains its own keys, so whoever asks there wants to know about the game.
        is_about_cards = not below or below.has_board or isinstance(below, HomeScreen)
        own = _keys_of(below) if isinstance(below, Screen) and not is_about_cards else ()
        self._pages: dict[str, _Rows] = {"Keys": own, "Cards": cards} if own else {"Keys": cards}
        self._pages |= {"Rules": _RULES, "Racing": _RACING}
        self._tabs = tuple(self._pages)

    def commands(self) -> list[Command]:
        return [
            Command("right", self._tabs[(self._tab + 1) % len(self._tabs)].lower(), lambda: self.press("right")),
            Command("L", "take the lesson", self._open_lesson),
            Command("escape", "back", self.close),
        ]

    def help_command(self) -> Command:
        return Command("?", "", self.close)

    def press(self, key: str) -> None:
        if key in TAB_STEPS:
            self._open((self._tab + TAB_STEPS[key]) % len(self._tabs))
        elif key in ("?", "f1", "enter"):
            self.close()
        elif not self._pager.press(key):
            super().press("L" if key == "l" else key)

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "Help")
        body = body.centre(90, body.height)
        draw_tabs(canvas, body.x, body.y, self._tabs, self._tab, self._open)
        rows = self._pages[self._tabs[self._tab]]
        self._pager.draw(canvas, body.inset(1, top=2), _two_columns(rows, airy=body.height > 28))

    def _open(self, tab: int) -> None:
        self._tab, self._pager = tab, Pager()

    def _open_lesson(self) -> None:
        self.close()
        self.ui.show(LessonScreen(self.ui))


def _keys_of(screen: Screen) -> _Rows:
    """The keys of a screen that has no cards."""
    rows = tuple(
        (key_name(each.key, in_words=True), _EXPLAINED.get(each.label, f"{each.label[0].upper()}{each.label[1:]}."))
        for each in screen.commands()
        if each.key and each.label
    )
    return (*rows, *_EVERYWHERE) if rows else ()


def _keys(keys: Keymap) -> _Rows:
    def named(*names: str) -> str:
        return "  ".join(key_name(keys[name]) for name in names)

    return (
        ("Two keys", "A move: where the card is, then where it goes. Sequences too."),
        ("One key twice", "Send the card home, or else to its one sensible place."),
        (keys["columns"], "The columns."),
        (keys["reserve"], "The reserve."),
        (keys["foundations"], "The foundations: any of them sends a picked card home."),
        (named("home"), "Send the picked card home, or every card that is safe."),
        (keys["one_card"], "As the second key: only one card of a sequence goes there."),
        ("Arrows, Enter", "Move a cursor, and pick. Up and Down resize the pick."),
        ("Mouse", "Click and click, or drag. Double or right click sends a card."),
        (named("undo", "redo"), "Undo, and redo."),
        (
            named("find"),
            f"Find: {keys['find']}6 the sixes, {keys['find']}r6 the red ones, {keys['find']} the next home.",
        ),
        (named("restart", "resign"), "Restart, and resign. Both ask first."),
        (named("hint", "outlook", "rewind", "pause"), "Practice: hint, still winnable?, back to winnable, pause."),
        (named("rewind"), "With the assist: back to where the game could be won."),
        (named("chat"), "Chat."),
        ("Esc", "Put the card back, or open the menu."),
        ("Ctrl+C", "Quit. Your seat in a race waits for you."),
    )


def _two_columns(rows: _Rows, *, airy: bool) -> RenderableType:
    table = Table.grid(padding=(0, 2, int(airy and len(rows) < 10), 0))
    table.add_column(style="bold yellow", no_wrap=True)
    table.add_column()
    for row in rows:
        table.add_row(*map(Text, row))
    return table

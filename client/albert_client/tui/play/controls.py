"""The keys and the mouse at a board."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from albert_client.errors import Refused
from albert_client.render.board import COLUMN_PLACES, HOME_PLACES, RESERVE_PLACES, Marks, Place, Spot
from albert_client.tui.play.finder import PROMPT, Finder
from albert_client.tui.play.hand import Hand
from albert_client.tui.play.keymap import Keymap, Meaning
from albert_shared import IllegalMove

_GROUPS = {"columns": COLUMN_PLACES, "reserve": RESERVE_PLACES, "foundations": HOME_PLACES}
_UPPER_ROW = (*COLUMN_PLACES, *HOME_PLACES)
_ARROWS = ("left", "right", "up", "down")


class Remark(NamedTuple):
    text: str
    tone: Literal["info", "good", "bad"] = "info"


class Controls:
    """Each key and click takes effect before the next is read, so typing ahead loses nothing."""

    def __init__(self, hand: Hand, keymap: Keymap) -> None:
        self.hand, self.keymap = hand, keymap
        self.cursor: Place | None = None
        """Shows from the first arrow key until another way of choosing is used."""
        self.finder: Finder | None = None
        self._remark: Remark | None = None
        self._dragged_from: Place | None = None

    @property
    def marks(self) -> Marks:
        pick = self.hand.pick
        return Marks(
            pick.cards if pick else (), self.hand.targets, self.finder.cards if self.finder else (), self.cursor
        )

    @property
    def remark(self) -> Remark | None:
        """What to tell the player about their last key."""
        if self._remark or not self.finder:
            return self._remark
        answer = self.finder.answer(self.hand.board)
        return Remark(f"Needed next: {answer}. {PROMPT}" if self.finder.is_asking else f"{answer}.")

    def press(self, key: str) -> bool:
        """Act on a key, or return `False` if it means nothing at the board."""
        with self.explaining():
            if self.finder and self.finder.is_asking and self.finder.press(key):
                return True
            if key == "escape":
                return self._cancel()
            if key in _ARROWS:
                self._steer(key)
            elif key == "enter" or (key == "space" and self.cursor is not None and not self.hand.pick):
                self._choose_at_cursor()
            elif meaning := self.keymap.meaning(key):
                return self._obey(meaning)
            else:
                return False
        return True

    def click(self, spot: Spot | None) -> None:
        """A press of the left button. The second of a double click is simply the same pile again."""
        self.cursor = None
        with self.explaining():
            if spot:
                self._choose(spot)
            else:
                self._cancel()
        self._dragged_from = spot.place if spot and self.hand.pick else None

    def release(self, spot: Spot | None) -> None:
        """The end of a click or, over another pile, of a drag."""
        source, self._dragged_from = self._dragged_from, None
        if spot and source not in (None, spot.place) and self.hand.pick:
            self.click(spot)

    def send(self, spot: Spot) -> None:
        """A right click: straight to the card's sensible place."""
        self.hand.let_go()
        with self.explaining():
            self._choose(spot)
            self._choose(spot)

    @contextlib.contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn a refusal into the remark."""
        self._remark, board = None, self.hand.board
        try:
            yield
        except (IllegalMove, Refused) as reason:
            text = str(reason).rstrip(".")
            self._remark = Remark(f"{text[:1].upper()}{text[1:]}.", "bad")
        if self.hand.board != board:
            self.finder = None

    def _obey(self, meaning: Meaning) -> bool:
        match meaning.name:
            case "columns" | "reserve" | "foundations":
                self.cursor = None
                self._choose(Spot(_GROUPS[meaning.name][meaning.at]))
            case "one_card":
                self.hand.put_one(meaning.at)
            case "home":
                self.hand.send_home()
            case "undo":
                self.hand.undo()
            case "redo":
                self.hand.redo()
            case "find":
                self.finder = Finder(self.hand.board, self.keymap["columns"])
            case _:
                return False
        return True

    def _choose(self, spot: Spot) -> None:
        if remark := self.hand.choose(spot.place, spot.card):
            self._remark = Remark(remark)

    def _choose_at_cursor(self) -> None:
        if self.cursor is not None:
            self._choose(Spot(self.cursor))
        elif pick := self.hand.pick:
            self._choose(Spot(pick.place))

    def _cancel(self) -> bool:
        was_busy = bool(self.hand.pick or self.finder)
        self.hand.let_go()
        self.finder = None
        return was_busy

    def _steer(self, arrow: str) -> None:
        pick = self.hand.pick
        if pick and pick.place in COLUMN_PLACES and self.cursor in (None, pick.place) and arrow in ("up", "down"):
            self.hand.reach(1 if arrow == "up" else -1)
        elif self.cursor is None and not pick:
            self.cursor = COLUMN_PLACES[0]
        else:
            self.cursor = _step(pick.place if pick and self.cursor is None else self.cursor or 0, arrow)


def _step(place: Place, arrow: str) -> Place:
    """The neighbouring place. Columns and foundations are one row, and the reserve is the row below."""
    row, other = (tuple(RESERVE_PLACES), _UPPER_ROW) if place in RESERVE_PLACES else (_UPPER_ROW, tuple(RESERVE_PLACES))
    at = row.index(place)
    if arrow in ("up", "down"):
        return other[min(at, len(other) - 1)]
    return row[(at + (1 if arrow == "right" else -1)) % len(row)]

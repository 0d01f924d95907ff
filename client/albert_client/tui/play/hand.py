"""Picking cards up and putting them down."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from albert_client.render.board import COLUMN_PLACES, HOME_PLACES, Place, cards_at
from albert_shared import FOUNDATION, Board, Card, Game, IllegalMove, Move, shortcuts
from albert_shared.cards import SUITS
from albert_shared.game import Verb

Act = Callable[[Verb, Sequence[Move]], object]


class Pick(NamedTuple):
    board: Board
    place: Place
    run: tuple[Card, ...]
    """All that could move from there."""
    card: Card | None = None
    """The card that the player pointed at. Without one, the target decides how much of the run moves."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.run[self.run.index(self.card) :] if self.card else self.run


class Hand:
    """Turns "this pile, then that one" into actions on a game.

    A step that cannot be made raises `IllegalMove` with the reason and leaves the hand empty, so that the next two
    keys are a move again.
    """

    def __init__(self, game: Callable[[], Game], act: Act, *, autoplay: bool = True) -> None:
        self.autoplay = autoplay
        self._game, self._act = game, act
        self._pick: Pick | None = None
        self._undone: list[tuple[Board, tuple[Move, ...]]] = []
        self._worried: frozenset[Card] = frozenset()

    @property
    def board(self) -> Board:
        return self._game().board

    @property
    def pick(self) -> Pick | None:
        """What is held. If the server rolls the board back, it is let go."""
        return self._pick if self._pick and self._pick.board == self.board else None

    @property
    def targets(self) -> frozenset[Place]:
        """Where what is held can go."""
        return _targets(self.pick) if self.pick else frozenset()

    def choose(self, place: Place, card: Card | None = None) -> str | None:
        """Pick from a place, or put down there. Returns a remark if the move was less than it might seem."""
        pick = self._take()
        if not pick or (pick.place == place and card and pick.card and card is not pick.card and card in pick.run):
            self._pick = _pick_from(self.board, place, card)
            return None
        if pick.place == place:
            self.play(_sensible_moves(pick))
            return None
        self.play(moves := _moves_to(pick, place))
        return _shortfall(pick, place, moves)

    def put_one(self, place: Place) -> None:
        """Put down only the last card of what is held."""
        if pick := self._take():
            self.play(_moves_to(pick._replace(run=pick.run[-1:], card=None), place))
        else:
            self._pick = _pick_from(self.board, place, None)

    def send_home(self) -> None:
        """Send what is held home or, with nothing held, every card that is safe."""
        if pick := self._take():
            self.play(_moves_to(pick, HOME_PLACES[0]))
        elif moves := shortcuts.finishing_moves(self.board) or shortcuts.safe_moves(self.board):
            self.play(moves)
        else:
            raise IllegalMove("no card is safe to send home yet: pick one first to send it all the same")

    def reach(self, cards: int) -> None:
        """Hold more of the run, or with a negative number, less."""
        if pick := self.pick:
            count = max(1, min(len(pick.run), len(pick.cards) + cards))
            self._pick = pick._replace(card=pick.run[-count])

    def let_go(self) -> None:
        self._pick = None

    def play(self, moves: Sequence[Move]) -> None:
        """Make these moves and the automatic ones after them as one action, for one undo to take back."""
        worried = shortcuts.worried_back(self.board, moves, self._worried)
        after = reduce(Board.play, moves, self.board)
        automatic = shortcuts.finishing_moves(after) or (shortcuts.safe_moves(after, worried) if self.autoplay else [])
        self._act("play", [*moves, *automatic])
        self._pick, self._undone, self._worried = None, [], worried

    def undo(self) -> None:
        self.let_go()
        last = self._game().actions[-1:]
        self._act("undo", ())
        self._undone.append((self.board, last[0]))

    def redo(self) -> None:
        self.let_go()
        if not self._undone or self._undone[-1][0] != self.board:
            raise IllegalMove("there is nothing to redo")
        moves = self._undone[-1][1]
        worried = shortcuts.worried_back(self.board, moves, self._worried)
        self._act("play", moves)
        self._undone.pop()
        self._worried = worried

    def restart(self) -> None:
        """Go back to the deal. Redo then makes the same moves again, one action at a time."""
        self.let_go()
        board, actions = self._game().start, self._game().actions
        self._act("restart", ())
        self._undone, self._worried = [], frozenset()
        for moves in actions:
            self._undone.insert(0, (board, moves))
            board = reduce(Board.play, moves, board)

    def _take(self) -> Pick | None:
        pick, self._pick = self.pick, None
        return pick


def _pick_from(board: Board, place: Place, card: Card | None) -> Pick:
    if place in COLUMN_PLACES:
        run, nothing = shortcuts.last_run(board, place + 1), f"column {place + 1} is empty"
    else:
        run = cards_at(board, place)
        nothing = "that foundation is empty" if place in HOME_PLACES else "that reserve card has been played"
    if not run:
        raise IllegalMove(nothing)
    return Pick(board, place, run, card if card in run else None)


def _moves_to(pick: Pick, place: Place) -> list[Move]:
    board = pick.board
    if place in HOME_PLACES:
        return shortcuts.carry(board, pick.card or pick.run[-1], FOUNDATION)
    if place not in COLUMN_PLACES:
        raise IllegalMove("nothing goes back to the reserve")
    if len(pick.run) > 1 and not pick.card:
        return shortcuts.carry_column(board, pick.place + 1, place + 1)
    # A click on any card of a run will do, if the run above it is what fits there.
    onto = board.columns[place][-1:]
    candidates = pick.run[: len(pick.run) - len(pick.cards) + 1]
    card = next((card for card in candidates if onto and card.fits_on(onto[0])), pick.cards[0])
    return shortcuts.carry(board, card, place + 1)


def _sensible_moves(pick: Pick) -> list[Move]:
    """Home if the card can go there; else onto a card, with as much of the run as was asked for; else to a space."""
    board, last = pick.board, pick.run[-1]
    if pick.card in (None, last) and board.is_legal(Move(last, FOUNDATION)):
        return [Move(last, FOUNDATION)]
    for card in pick.run[pick.run.index(pick.card) :: -1] if pick.card else pick.run:
        if any(to != FOUNDATION and board.columns[to - 1] for to in shortcuts.destinations(board, card)):
            return shortcuts.sensible_moves(board, card)
    return shortcuts.sensible_moves(board, pick.cards[0])


def _shortfall(pick: Pick, place: Place, moves: Sequence[Move]) -> str | None:
    """Why only a part of a run went to an empty column."""
    moved = {move.card for move in moves}
    if place in COLUMN_PLACES and not pick.board.columns[place] and pick.cards[0] not in moved:
        try:
            shortcuts.carry(pick.board, pick.cards[0], place + 1)
        except IllegalMove as reason:
            return f"Moved {len(moved)} of {len(pick.cards)}: {reason}."
    return None


@lru_cache(maxsize=1)
def _targets(pick: Pick) -> frozenset[Place]:
    def takes(place: Place) -> bool:
        try:
            return bool(_moves_to(pick, place))
        except IllegalMove:
            return False

    own_foundation = HOME_PLACES[SUITS.index(pick.run[-1].suit)]
    return frozenset(filter(takes, (*COLUMN_PLACES, own_foundation)))

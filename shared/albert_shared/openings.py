"""Openings: legal moves that are already made when a seat starts, and that undo and restart do not go behind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from albert_shared.board import Board
from albert_shared.game import MOST_MOVES_IN_ACTION, Game
from albert_shared.moves import Move
from albert_shared.runs import TimedAction

LONGEST_OPENING = 1000
"""Single moves."""


def after(board: Board, opening: Sequence[Move]) -> Board:
    """The position that the moves lead to. Raises `IllegalMove`."""
    return reduce(Board.play, opening, board)


def moves_until(board: Board, line: Sequence[Move], stuck: int) -> int:
    """How many moves of a winning line it takes to leave no more than so many cards stuck."""
    game = Game(board)
    while game.stuck > stuck:
        game.play([line[len(game)]])
    return len(game)


def from_the_deal(opening: Sequence[Move], run: Iterable[TimedAction]) -> Iterator[TimedAction]:
    """A run for a reader that knows nothing of openings: its own comes first, and a restart undoes back to it."""
    for at in range(0, len(opening), MOST_MOVES_IN_ACTION):
        yield TimedAction(0, "play", tuple(opening[at : at + MOST_MOVES_IN_ACTION]))
    depth = 0
    for action in run:
        if action.verb == "restart" and opening:
            yield from [TimedAction(action.ms, "undo")] * depth
        else:
            yield action
        depth = 0 if action.verb == "restart" else depth + (action.verb == "play") - (action.verb == "undo")

"""A board with a past: actions, undo and restart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

from albert_shared.board import HOME, Board, IllegalMove, pile_of
from albert_shared.cards import DECK
from albert_shared.moves import COLUMNS, MOVES, TARGETS, Move

MOST_MOVES_IN_ACTION = 200
"""Room for a whole run carried through empty columns, and then 52 cards going home."""

_PILES = {target: pile_of(target) for target in TARGETS}

Verb = Literal["play", "undo", "restart", "resign"]
"""What one action does."""


class Game:
    """One person's play on one deal.

    An action is a list of single moves, made whole or not at all, and taken back by one undo.
    The past is three bytes a move rather than a stack of boards: a server holds thousands of games.
    """

    __slots__ = ("_action_sizes", "_steps", "_stuck_after", "board", "start", "stuck")

    def __init__(self, start: Board, actions: Iterable[Sequence[Move]] = ()) -> None:
        self.start = self.board = start
        self._steps = bytearray()  # for each move: the card, the pile it left, and the one it went to
        self._action_sizes = bytearray()
        self.stuck = start.stuck
        """`board.stuck`, without counting."""
        self._stuck_after = bytearray([self.stuck])  # the start, and each action
        for action in actions:
            self.play(action)

    def __copy__(self) -> Game:
        twin = Game(self.start)
        twin.board, twin._steps, twin._action_sizes = self.board, self._steps.copy(), self._action_sizes.copy()
        twin.stuck, twin._stuck_after = self.stuck, self._stuck_after.copy()
        return twin

    def __len__(self) -> int:
        """How many actions there are to undo."""
        return len(self._action_sizes)

    @property
    def moves(self) -> list[Move]:
        """The single moves that lead from the start to `board`."""
        return [MOVES[card][min(to, COLUMNS)] for card, to in zip(self._steps[::3], self._steps[2::3], strict=True)]

    @property
    def actions(self) -> list[tuple[Move, ...]]:
        """`moves`, grouped as they were played."""
        moves = iter(self.moves)
        return [tuple(islice(moves, size)) for size in self._action_sizes]

    def play(self, moves: Sequence[Move]) -> int:
        """Make one action, and return the most cards that were home at any point of it."""
        if not 1 <= len(moves) <= MOST_MOVES_IN_ACTION:
            raise IllegalMove(f"an action is 1 to {MOST_MOVES_IN_ACTION} moves")
        board, most_home, stuck = self.board, 0, self.stuck
        steps: list[int] = []
        for move in moves:
            card, source, target = move.card, board._check(move), _PILES[move.to]
            board = board._carry(card, source, target)
            steps += card.number, source, target
            if (home := sum(board.foundations)) > most_home:
                most_home = home
            if source >= COLUMNS:
                stuck -= source != HOME
            elif column := board.columns[source]:
                stuck -= not card.fits_on(column[-1])
        self.board, self.stuck = board, stuck
        self._steps.extend(steps)
        self._action_sizes.append(len(moves))
        self._stuck_after.append(stuck)
        return most_home

    def undo(self) -> None:
        if not self._action_sizes:
            raise IllegalMove("there is nothing to undo")
        self._stuck_after.pop()
        self.stuck = self._stuck_after[-1]
        for _ in range(self._action_sizes.pop()):
            card, source, to = self._steps[-3:]
            del self._steps[-3:]
            self.board = self.board._carry(DECK[card], to, source)

    def restart(self) -> None:
        self.board = self.start
        self._steps.clear()
        self._action_sizes.clear()
        del self._stuck_after[1:]
        self.stuck = self._stuck_after[0]

    def do(self, verb: Verb, moves: Sequence[Move] = ()) -> int:
        """Apply any action, and return the most cards home during it. Resigning leaves the board as it is."""
        if verb == "play":
            return self.play(moves)
        if verb == "undo":
            self.undo()
        elif verb == "restart":
            self.restart()
        return self.board.home

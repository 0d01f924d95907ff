"""Whether the board on show is a dead end, searched once for each position."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from albert_shared import Board
from albert_shared.dead_ends import is_dead_end

Search = Callable[[], bool]
"""It returns whether it has changed the verdict."""


class DeadEndCheck:
    def __init__(self) -> None:
        self.schedule: Callable[[Search], object] = lambda search: search()
        """A screen replaces this, to show a move before it is searched. Until then, the last verdict stands."""
        self._board: Board | None = None
        self._is_dead_end = False

    def verdict(self, board: Board) -> bool:
        if board is not self._board:
            self._board = board
            self.schedule(partial(self._search, board))
        return self._is_dead_end

    def _search(self, board: Board) -> bool:
        before = self._is_dead_end
        if board is self._board:
            self._is_dead_end = is_dead_end(board)
        return self._is_dead_end != before

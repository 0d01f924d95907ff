"""A casual player: takes the move that looks best, give or take a whim, and never takes one back."""

from __future__ import annotations

from random import Random

from albert_shared.board import Board
from albert_shared.moves import Move
from albert_shared.solver.estimate import BRISK, Costs
from albert_shared.solver.lines import spell_out
from albert_shared.solver.position import IDLE, Position, Step

_WHIM = 150
_PATIENCE = 8  # steps in a row that free no stuck card


class CasualPlayer:
    """Plays one position, differently each time. The same seed gives the same games."""

    def __init__(self, board: Board, seed: int) -> None:
        self._board, self._start = board, Position.of(board)
        self._random = Random(seed)
        self._costs = Costs(BRISK)
        self._choices: dict[int, list[tuple[int, Step, Position]]] = {}

    def wins(self) -> bool:
        """Play a game, and say whether it was won."""
        return not self._play()[1].stuck

    def moves(self) -> list[Move]:
        """Play a game, up to the win or to where the player sees no way on."""
        return spell_out(self._board, self._play()[0])

    def _play(self) -> tuple[list[Step], Position]:
        position, seen = self._start, {self._start.key}
        steps: list[Step] = []
        fruitless = 0
        while position.key and fruitless < _PATIENCE:
            choices = [choice for choice in self._choices_in(position) if choice[2].key not in seen]
            if not choices:
                break
            _, step, after = min(choices, key=lambda choice: choice[0] + _WHIM * self._random.random())
            fruitless = fruitless + 1 if after.stuck == position.stuck and after.home <= position.home else 0
            position = after
            seen.add(position.key)
            steps.append(step)
        return steps, position

    def _choices_in(self, position: Position) -> list[tuple[int, Step, Position]]:
        if id(position) not in self._choices:
            afters = [(step, position.after(step)) for _, step in position.new_steps(()) if step[4] != IDLE]
            self._choices[id(position)] = [(self._costs.of(after), step, after) for step, after in afters]
        return self._choices[id(position)]

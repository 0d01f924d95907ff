"""A bot's whole race, planned at the start: a known solution, played the way a person would find it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from albert_shared import FOUNDATION, Board, Move
from albert_shared.game import Verb
from albert_shared.levels import BotLevel
from albert_shared.runs import TimedAction
from albert_shared.shortcuts import finishing_moves, safe_moves
from albert_shared.solver.casual import CasualPlayer

_QUICKEST_MOVE = 0.65  # seconds; a person can keep that up, so a bot's time never looks inhuman
_QUICKEST_UNDO = 0.3


@dataclass(frozen=True)
class _Style:
    first_look: float
    """Seconds spent on the deal before the first move."""
    move: float
    """Seconds for a typical move."""
    pause: float
    """The chance of a long think before a move."""
    detour: float
    """The chance of a wrong turn before a move."""
    longest_detour: int


_STYLES: dict[BotLevel, _Style] = {
    "page": _Style(first_look=20, move=5.0, pause=0.12, detour=0.13, longest_detour=4),
    "knight": _Style(first_look=14, move=3.3, pause=0.10, detour=0.09, longest_detour=4),
    "queen": _Style(first_look=9, move=2.0, pause=0.08, detour=0.06, longest_detour=3),
    "king": _Style(first_look=5, move=1.1, pause=0.05, detour=0.03, longest_detour=2),
}


def plan(board: Board, solution: Sequence[Move], level: BotLevel, seed: int, *, strict: bool) -> list[TimedAction]:
    """Everything that a bot does in a race. With no solution it plays by eye, and resigns when it sees no way on."""
    bot = _Bot(board, _STYLES[level], Random(seed), strict)
    line = list(solution or CasualPlayer(board, seed).moves())
    while line:
        action = _next_action(bot.board, line)
        bot.follow(action)
        del line[: len(action)]
    if bot.board.status == "playing" or (bot.board.status == "lost" and not strict):
        bot.give_up()
    return bot.actions


def _next_action(board: Board, line: list[Move]) -> list[Move]:
    """The next move, and those after it that a player's client would make by itself."""
    if all(move.to == FOUNDATION for move in line[1:]) and finishing_moves(board.play(line[0])):
        return line[:]
    safe = safe_moves(board.play(line[0]))
    return line[: next((at for at in range(1, len(line)) if line[at] not in safe), len(line))]


class _Bot:
    def __init__(self, board: Board, style: _Style, random: Random, strict: bool) -> None:
        self.board = board
        self.actions: list[TimedAction] = []
        self._style, self._random, self._strict = style, random, strict
        self._form = random.uniform(0.9, 1.1)  # a good day or a bad one
        self._seconds = style.first_look * random.uniform(0.7, 1.3)

    def follow(self, moves: list[Move]) -> None:
        if self._random.random() < self._style.detour:
            if self._strict:
                self._dither()
            else:
                self._stray(moves[0])
        if self._random.random() < self._style.pause:
            self._think()
        self._play(moves)

    def give_up(self) -> None:
        self._think()
        self._act("resign", self._style.move, _QUICKEST_MOVE)

    def _stray(self, right: Move) -> None:
        """Try another line for a few moves, think better of it, and undo."""
        board, tried = self.board, {right.card}
        for _ in range(self._random.randint(1, self._style.longest_detour)):
            # Never a move home: a bot is ranked by the most cards it had there.
            tempting = [
                move
                for move in self.board.legal_moves()
                if move.to != FOUNDATION and move.card not in tried and not self.board.is_home(move.card)
            ]
            if not tempting:
                break
            move = self._random.choice([move for move in tempting if self.board.columns[int(move.to) - 1]] or tempting)
            tried.add(move.card)
            self._play([move])
        if undos := len(tried) - 1:
            self._think()
            for _ in range(undos):
                self._act("undo", self._style.move / 4, _QUICKEST_UNDO)
        self.board = board

    def _dither(self) -> None:
        """Without undo, the only safe wrong turn is a move that can be played back."""
        returns = [
            (move, Move(move.card, number))
            for number, column in enumerate(self.board.columns, 1)
            if len(column) > 1 and column[-1].fits_on(column[-2])
            for move in self.board.legal_moves()
            if move.card is column[-1] and move.to != FOUNDATION
        ]
        self._think()
        for move in self._random.choice(returns) if returns else ():
            self._play([move])

    def _think(self) -> None:
        self._seconds += self._style.move * self._form * self._random.uniform(2, 5)

    def _play(self, moves: list[Move]) -> None:
        for move in moves:
            self.board = self.board.play(move)
        self._act("play", self._style.move, _QUICKEST_MOVE, moves)

    def _act(self, verb: Verb, usual: float, quickest: float, moves: Sequence[Move] = ()) -> None:
        self._seconds += max(quickest, usual * self._form * self._random.lognormvariate(0, 0.35))
        self.actions.append(TimedAction(round(1000 * self._seconds), verb, tuple(moves)))

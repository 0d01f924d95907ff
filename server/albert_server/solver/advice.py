"""Hints and reviews. They have a process to themselves, at a lower priority, so no deal ever waits for one."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import multiprocessing.connection
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection
from typing import TypeVar

from albert_server.live.clock import Clock, Timer
from albert_server.live.coach import Actions
from albert_server.refusal import Refusal, server_fault
from albert_shared import Game, GameFile, IllegalMove, Move, NotationError, deal, review
from albert_shared.runs import unpack
from albert_shared.solver.worker import follow_parent

log = logging.getLogger(__name__)

T = TypeVar("T")

HINT_SECONDS = 4
REWIND_SECONDS = 5
REVIEW_SECONDS = 6
IDLE_SECONDS = 300
"""The process starts when it is first needed, and ends after this long without work."""


class AdviceWorker:
    """It takes one job at a time."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._process: _Process | None = None
        self._idle_timer: Timer | None = None

    async def hint(self, deal: str, actions: Actions, earlier: review.Hint | None) -> review.Hint:
        return await self._run(partial(_hint, deal, actions, earlier))

    async def rewind(self, deal: str, actions: Actions) -> review.Rewind:
        return await self._run(partial(_rewind, deal, actions))

    async def review(self, deal: str, packed_run: bytes) -> review.Review:
        return await self._run(partial(_review, deal, packed_run))

    def close(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._process:
            self._process.end()
        self._process = None

    async def _run(self, job: Callable[[], T]) -> T:
        if self._idle_timer:
            self._idle_timer.cancel()
        for _ in range(2):  # it may have been killed while idle, but a job that kills it must not do so for ever
            self._idle_timer = self._clock.call_at(self._clock.now() + IDLE_SECONDS, self.close)
            try:
                self._process = self._process or _Process()
                return await asyncio.get_running_loop().run_in_executor(self._process.pool, job)
            except _BadGame as error:
                raise Refusal("bad_request", str(error)) from None
            except (BrokenExecutor, OSError):
                log.warning("The process for hints and reviews ended.")
                self.close()
        raise server_fault()


class _Process:
    """A pool of one, which can be ended in the middle of a job."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the port and the data folder's lock
        self._far_end, self._near_end = context.Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(1, context, _prepare, (self._far_end,))

    def end(self) -> None:
        self.pool.shutdown(wait=False, cancel_futures=True)
        self._near_end.close()
        self._far_end.close()


# What follows runs in the process.


class _BadGame(Exception):
    """The message is a sentence for the player."""


def _prepare(pipe: Connection) -> None:
    def exit_when_closed() -> None:
        multiprocessing.connection.wait([pipe])
        os._exit(0)

    follow_parent()
    threading.Thread(target=exit_when_closed, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)


def _hint(number: str, actions: Actions, earlier: review.Hint | None) -> review.Hint:
    return review.hint(_played(number, actions).board, HINT_SECONDS, earlier=earlier)


def _rewind(number: str, actions: Actions) -> review.Rewind:
    return review.last_winnable(_played(number, actions), REWIND_SECONDS)


def _review(number: str, packed_run: bytes) -> review.Review:
    game = Game(deal(number))
    for action in unpack(packed_run):
        game.do(action.verb, action.moves)
    return review.review(GameFile(number, tuple(game.moves)), REVIEW_SECONDS)


def _played(number: str, actions: Actions) -> Game:
    game = Game(deal(number))
    for position, action in enumerate(actions, 1):
        try:
            game.play([Move.parse(move) for move in action])
        except (IllegalMove, NotationError) as error:
            raise _BadGame(f"Action {position} cannot be played in your practice game: {error}") from None
    return game

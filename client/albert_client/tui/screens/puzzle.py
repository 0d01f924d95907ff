"""Puzzles, one after another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from albert_client import launch
from albert_client.library.puzzles import Source, next_puzzle, position_after
from albert_client.render.canvas import Canvas
from albert_client.render.coaching import describe_answer, describe_source, describe_verdict
from albert_client.replays.playback import Recording
from albert_client.tui.board.controls import Remark
from albert_client.tui.board.puzzle import PuzzleTable
from albert_client.tui.screens.entering import enter, read_records
from albert_client.tui.screens.playback import PlaybackScreen
from albert_client.tui.screens.screen import FetchingScreen
from albert_client.tui.ui import Ui
from albert_client.tui.view import Pointer
from albert_client.tui.widgets.buttons import Command, draw_buttons
from albert_client.tui.widgets.tabletop import draw_tabletop, point_at_tabletop
from albert_shared import GameFile, Move
from albert_shared.protocol.records import Puzzle, PuzzleChoice


class PuzzleScreen(FetchingScreen):
    """Its commands borrow the keys of a practice game, which no pile can have."""

    has_board = True

    def __init__(self, ui: Ui, source: Source = "either") -> None:
        super().__init__(ui)
        self.table: PuzzleTable | None = None
        self._source = source
        self._last: Puzzle | None = None

    def opened(self) -> None:
        self._next(self._source)

    def commands(self) -> list[Command]:
        keys, table = self.ui.settings.keys, self.table
        is_own = bool(table.puzzle.race) if table else self._source == "own"
        other: Source = "fresh" if is_own else "own"
        onwards = [
            Command(keys["restart"], "next", partial(self._next, self._source)),
            Command(keys["outlook"], "fresh deals" if is_own else "my races", partial(self._next, other)),
            *super().commands(),
        ]
        if not table:
            return onwards
        play_on = partial(enter, self.ui, launch.play_on(position_after(table.puzzle, table.choice)))
        proof = table.proof
        return [
            *([Command(keys["undo"], "try again", table.try_again)] if table.choice else []),
            Command(keys["hint"], "the win", partial(self._show_proof, table.puzzle, proof))
            if proof
            else Command(keys["hint"], "answer", table.show_answer),
            Command(keys["pause"], "play on", play_on),
            *onwards,
        ]

    def press(self, key: str) -> None:
        if not (self.table and self.table.controls.press(key)):
            super().press(key)

    def point(self, pointer: Pointer, target: object) -> None:
        if self.table:
            point_at_tabletop(self.table.controls, pointer, target)
        else:
            super().point(pointer, target)

    def draw(self, canvas: Canvas) -> None:
        if not (table := self.table):
            self.draw_wait(canvas, self.draw_frame(canvas, "Puzzle"))
            return
        self.draw_title(canvas, "Puzzle", describe_source(table.puzzle))
        advice = Remark(describe_answer(table.puzzle)) if table.shows_answer else None
        if table.choice:
            advice = Remark(describe_verdict(table.choice), "good" if table.choice.keeps_win else "bad")
        side = draw_tabletop(canvas, table.controls, advice, table.tips).beside
        top = draw_buttons(canvas, side, [*self.commands(), self.help_command()])
        side = side._replace(height=top - side.y - 1)
        y = canvas.paragraph(side, table.puzzle.task)
        if choice := table.choice:  # a stray key's remark takes the verdict's place on the table
            text, style = ("Solved.", canvas.look.good) if choice.keeps_win else ("That move loses.", canvas.look.bad)
            canvas.paragraph(side.inset(top=y + 1 - side.y), text, style)

    def _next(self, source: Source) -> None:
        async def load() -> None:
            self._last = await read_records(self.ui, lambda api: next_puzzle(api, source, self._last))
            self.table = PuzzleTable(self._last, self.ui.settings.keys)

        self._source, self.table = source, None
        self.fetch(load)

    def _show_proof(self, puzzle: Puzzle, proof: PuzzleChoice) -> None:
        self.ui.show(ProofScreen(self.ui, GameFile(puzzle.deal, puzzle.opening), (proof.move, *proof.line)))


class ProofScreen(PlaybackScreen):
    """The win that follows a puzzle's answer."""

    title = "The win"

    def __init__(self, ui: Ui, position: GameFile, line: Sequence[Move]) -> None:
        super().__init__(ui, Recording.of_moves(position.deal, line, position.moves))

    def caption(self) -> str:
        return super().caption() if self.playback.index else "The puzzle"

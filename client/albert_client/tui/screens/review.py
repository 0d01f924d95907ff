"""The move that threw a game away, and the win that was there."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from albert_client.render.board import Marks
from albert_client.render.canvas import Canvas, Rect
from albert_client.replays.playback import Recording
from albert_client.replays.recorded_race import RecordedRace
from albert_client.solver_jobs.single import run_solver_job
from albert_client.tui.screens.playback import PlaybackScreen
from albert_client.tui.screens.screen import Screen
from albert_client.tui.screens.time_spent import TimeSpentScreen
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.buttons import Command
from albert_shared import FOUNDATION, Move

if TYPE_CHECKING:
    from albert_shared.review import Review


def review_screen(ui: Ui, race: RecordedRace, seat: int) -> Screen:
    """A game that was won has no move to blame, so all there is to see is where its time went."""
    recording, times = race.recording(seat), TimeSpentScreen(ui, race, seat)
    return times if recording.frames[-1].board.status == "won" else ReviewScreen(ui, recording, times)


class ReviewScreen(PlaybackScreen):
    """Finds the move that threw a game away, and shows the win that was there."""

    title = "Review"

    def __init__(self, ui: Ui, played: Recording, times: Screen | None = None) -> None:
        self._game, self._opening, self._times = played.game_file, played.opening, times
        super().__init__(ui, self._recording_of(self._game.moves))
        self.playback.go_to(len(self._game.moves))
        self._review: Review | None = None
        self._shows_win = False

    def opened(self) -> None:
        self.ui.attempt(self._find_out, self)

    def more_commands(self) -> list[Command]:
        swap = Command("w", "as played" if self._shows_win else "show the win", self._swap_lines)
        return [
            *([swap] if self._review and self._review.line else []),
            *([Command("t", "time", partial(self.ui.show, self._times))] if self._times else []),
        ]

    def marks(self) -> Marks:
        """At the last winnable position: the move that came next."""
        review, frames = self._review, self.playback.recording.frames
        if review and self._fork == self.playback.index < len(frames) - 1:
            action = frames[self.playback.index + 1].action
            if action and (move := action.moves[0]):
                return Marks(picked=(move.card,), targets=() if move.to == FOUNDATION else (move.to - 1,))
        return super().marks()

    def draw_side(self, canvas: Canvas, area: Rect) -> None:
        review, look = self._review, canvas.look
        if not review:
            canvas.paragraph(area, "Looking for the move that lost the game…", look.muted)
        elif self._shows_win:
            text = f"From move {(self._fork or 0) + 1} on, this is a way to win. Step or play to see it."
            canvas.paragraph(area, text, look.good)
        else:
            canvas.paragraph(area, review.description, look.bad if review.outcome == "thrown" else look.text)

    async def _find_out(self) -> None:
        from albert_shared.review import review

        self._review = await run_solver_job(partial(review, self._game, opening=len(self._opening)))
        if self._fork is not None:
            self.playback.go_to(self._fork)

    @property
    def _fork(self) -> int | None:
        """The frame of the last winnable position."""
        position = self._review.winnable_until if self._review else None
        return None if position is None else position - len(self._opening)

    def _recording_of(self, moves: Sequence[Move]) -> Recording:
        """`moves` lead from the deal."""
        return Recording.of_moves(self._game.deal, moves[len(self._opening) :], self._opening)

    def _swap_lines(self) -> None:
        assert self._review
        self._shows_win = not self._shows_win
        fork = self._review.winnable_until or 0
        moves = (*self._game.moves[:fork], *self._review.line) if self._shows_win else self._game.moves
        self.playback.recording = self._recording_of(moves)
        self.playback.go_to(self._fork or 0)

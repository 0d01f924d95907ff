"""A recorded game, to step through, scrub, play at speed and review."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from albert_client import launch
from albert_client.errors import ClientError
from albert_client.files.games import write_game
from albert_client.render.bars import RacerRow, draw_bar, draw_bars, draw_progress, rank
from albert_client.render.board import Layout, Marks, draw_board
from albert_client.render.canvas import Canvas, Rect
from albert_client.render.coaching import describe_dead_end
from albert_client.render.words import clock_text, percent
from albert_client.replays.playback import Frame, Playback, RecordedRace, Recording
from albert_client.solver_jobs.single import run_solver_job
from albert_client.tui.screens.dialogs import Prompt
from albert_client.tui.screens.entering import enter_another
from albert_client.tui.screens.screen import Screen
from albert_client.tui.screens.time_spent import TimeSpentScreen
from albert_client.tui.ui import Ui
from albert_client.tui.view import Pointer
from albert_client.tui.widgets.buttons import Command, draw_buttons
from albert_client.tui.widgets.field import Field
from albert_shared import FOUNDATION, GameFile, Move
from albert_shared.dead_ends import is_dead_end

if TYPE_CHECKING:
    from albert_shared.protocol.records import Replay
    from albert_shared.review import Review

_FRAME_SECONDS = 0.05
_STRIDE = 10


class _Scrubber(NamedTuple):
    area: Rect


def replay_screen(ui: Ui, record: Replay | GameFile, seat: int | None) -> Screen:
    if isinstance(record, GameFile):
        return ReplayScreen(ui, Recording.of_moves(record.deal, record.moves))
    return RaceReplayScreen(ui, RecordedRace(record), record.result.players[0].seat if seat is None else seat)


def save_game(ui: Ui, game: GameFile) -> None:
    def save(name: str) -> None:
        if not name.strip():
            raise ClientError("Type a name for the file.")
        path = Path(os.path.expanduser(name.strip())).absolute()  # noqa: PTH111 (Path's own raises on ~nobody)
        write_game(path, game)
        ui.say(f"Saved as {path}", "good")

    text = "The replay, review, verify and solve commands all read it."
    ui.show(Prompt(ui, "Save as a game file", text, save, Field(f"deal-{game.deal}.txt")))


class ReplayScreen(Screen):
    title = "Replay"

    def __init__(self, ui: Ui, recording: Recording) -> None:
        super().__init__(ui)
        self.playback = Playback(recording)
        self._scrubbing: Rect | None = None

    def commands(self) -> list[Command]:
        playback = self.playback
        steps = {"left": -1, "wheel_up": -1, "wheel_down": 1, "pageup": -_STRIDE, "pagedown": _STRIDE}
        return [
            Command("space", "pause" if playback.playing else "play", playback.toggle),
            Command("right", "step", partial(self._step, 1)),
            *(Command(key, "", partial(self._step, step)) for key, step in steps.items()),
            Command("home", "", partial(playback.go_to, 0)),
            Command("end", "", partial(playback.go_to, len(playback.recording.frames))),
            Command("+", "faster", partial(playback.change_speed, 1)),
            Command("=", "", partial(playback.change_speed, 1)),
            Command("-", "slower", partial(playback.change_speed, -1)),
            *self.more_commands(),
            Command("p", "play on", self._play_on),
            Command("f", "save", partial(save_game, self.ui, playback.recording.game_file)),
            Command("q", "", self.close),
            *super().commands(),
        ]

    def more_commands(self) -> list[Command]:
        return [Command("w", "review", lambda: self.ui.show(ReviewScreen(self.ui, self.playback.recording)))]

    def point(self, pointer: Pointer, target: object) -> None:
        if pointer.action != "drag":
            self._scrubbing = target.area if isinstance(target, _Scrubber) and pointer.action == "press" else None
        if bar := self._scrubbing:
            self.playback.seek((pointer.x - bar.x) / (bar.width - 1) * self.playback.recording.seconds)
        else:
            super().point(pointer, target)

    def draw(self, canvas: Canvas) -> None:
        playback = self.playback
        playback.tick()
        if playback.playing:
            canvas.expires_in(_FRAME_SECONDS)
        self.draw_title(canvas, self.title, self.detail())
        draw_board(canvas, playback.frame.board, "123456789", self.marks())
        side = Layout.of(canvas.area).beside
        top = draw_buttons(canvas, side, [*self.commands(), self.help_command()])
        below = canvas.paragraph(side._replace(height=1), self.caption(), canvas.look.info)
        self.draw_side(canvas, Rect(side.x, below + 1, side.width, top - below - 2))
        self._draw_scrubber(canvas)

    def caption(self) -> str:
        playback = self.playback
        return "The opening" if playback.recording.opening and not playback.index else _in_words(playback.frame)

    def detail(self) -> str:
        return f"deal {self.playback.recording.game_file.deal}"

    def marks(self) -> Marks:
        action = self.playback.frame.action
        return Marks(found=[move.card for move in action.moves] if action else ())

    def position(self) -> str:
        return f"move {self.playback.index} of {len(self.playback.recording.frames) - 1}"

    def draw_side(self, canvas: Canvas, area: Rect) -> None:
        frame, look = self.playback.frame, canvas.look
        board, freed = frame.board, self.playback.recording.freed(frame)
        draw_progress(canvas, Rect(area.x, area.y, area.width), freed, board.home, look.info)
        state = "Won." if board.status == "won" else describe_dead_end(board) if is_dead_end(board) else ""
        y = canvas.paragraph(area.inset(top=1), f"{percent(freed)} freed, {frame.stuck} stuck.", look.muted)
        canvas.paragraph(area.inset(top=y - area.y), f"{board.home} of 52 home. {state}", look.muted)

    def _play_on(self) -> None:
        playback = self.playback
        playback.go_to(playback.index)
        if playback.frame.board.status == "won":
            self.ui.say("The game is won here: step back, and play on from there.")
        else:
            enter_another(self.ui, "Play on from here?", launch.play_on(playback.recording.game_until(playback.index)))

    def _draw_scrubber(self, canvas: Canvas) -> None:
        playback, look, y = self.playback, canvas.look, canvas.area.bottom - 1
        canvas.fill(Rect(0, y, canvas.area.width), look.band)
        canvas.put(1, y, f"{'▸' if playback.playing else ' '} {playback.speed:g}×", look.accent)
        canvas.mark(Rect(0, y, 8), playback.toggle)
        canvas.put_right(canvas.area.right - 1, y, self.position(), look.text)
        bar = Rect(8, y, canvas.area.width - 27)
        share = playback.seconds / (playback.recording.seconds or 1)
        draw_bar(canvas, bar.x, y, bar.width, share, look.accent)
        canvas.put(bar.x + round(share * (bar.width - 1)), y, "●", look.strong)
        canvas.mark(bar, _Scrubber(bar))

    def _step(self, frames: int) -> None:
        self.playback.go_to(self.playback.index + frames)


class RaceReplayScreen(ReplayScreen):
    """One racer's run, beside where the others were at the time."""

    def __init__(self, ui: Ui, race: RecordedRace, seat: int) -> None:
        super().__init__(ui, race.recording(seat))
        self._race, self.seat = race, seat

    def more_commands(self) -> list[Command]:
        switching = [
            Command("down", "racer", partial(self._switch, 1)),
            Command("tab", "", partial(self._switch, 1)),
            Command("up", "", partial(self._switch, -1)),
        ]
        review = Command("w", "review", lambda: self.ui.show(review_screen(self.ui, self._race, self.seat)))
        return [*(switching if len(self._race.racers) > 1 else []), review]

    def point(self, pointer: Pointer, target: object) -> None:
        if isinstance(target, RacerRow) and pointer.action == "press":
            self._follow(target.seat)
        super().point(pointer, target)

    def detail(self) -> str:
        return f"{self._race.racers[self.seat].name} in race {self._race.result.id}, {super().detail()}"

    def position(self) -> str:
        return f"{clock_text(self.playback.seconds)} of {clock_text(self.playback.recording.seconds)}"

    def draw_side(self, canvas: Canvas, area: Rect) -> None:
        progress = self._race.progress_at(self.playback.seconds)
        draw_bars(canvas, area, rank(self._race.racers, progress, self.playback.recording.stuck_dealt), self.seat)

    def _switch(self, step: int) -> None:
        seats = [player.seat for player in self._race.result.players]
        self._follow(seats[(seats.index(self.seat) + step) % len(seats)])

    def _follow(self, seat: int) -> None:
        self.seat, self.playback.recording = seat, self._race.recording(seat)
        self.playback.seek(self.playback.seconds)


class ProofScreen(ReplayScreen):
    """The win that follows a puzzle's answer."""

    title = "The win"

    def __init__(self, ui: Ui, position: GameFile, line: Sequence[Move]) -> None:
        super().__init__(ui, Recording.of_moves(position.deal, line, position.moves))

    def caption(self) -> str:
        return super().caption() if self.playback.index else "The puzzle"

    def more_commands(self) -> list[Command]:
        return []


def review_screen(ui: Ui, race: RecordedRace, seat: int) -> Screen:
    """A game that was won has no move to blame, so all there is to see is where its time went."""
    recording, times = race.recording(seat), TimeSpentScreen(ui, race, seat)
    return times if recording.frames[-1].board.status == "won" else ReviewScreen(ui, recording, times)


class ReviewScreen(ReplayScreen):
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


def _in_words(frame: Frame) -> str:
    action = frame.action
    if not action:
        return "The deal"
    if not action.moves:
        return action.verb.title()
    move, more = action.moves[0], len(action.moves) - 1
    return f"{move.card.label} {'home' if move.to == FOUNDATION else f'to {move.to}'}" + (
        f", and {more} more" if more else ""
    )

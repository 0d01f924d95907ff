"""The replay of a game file, or of a race."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from albert_client.play.standings import rank
from albert_client.render.bars import RacerRow, draw_bars
from albert_client.render.canvas import Canvas, Rect
from albert_client.replays.playback import Recording
from albert_client.replays.recorded_race import RecordedRace
from albert_client.tui.screens.playback import PlaybackScreen
from albert_client.tui.screens.review import ReviewScreen, review_screen
from albert_client.tui.screens.screen import Screen
from albert_client.tui.ui import Ui
from albert_client.tui.view import Pointer
from albert_client.tui.widgets.buttons import Command
from albert_shared import GameFile
from albert_shared.wording import clock_text

if TYPE_CHECKING:
    from albert_shared.protocol.records import Replay


def replay_screen(ui: Ui, record: Replay | GameFile, seat: int | None) -> Screen:
    if isinstance(record, GameFile):
        return ReplayScreen(ui, Recording.of_moves(record.deal, record.moves))
    return RaceReplayScreen(ui, RecordedRace(record), record.result.players[0].seat if seat is None else seat)


class ReplayScreen(PlaybackScreen):
    """A game file."""

    def more_commands(self) -> list[Command]:
        return [Command("w", "review", lambda: self.ui.show(ReviewScreen(self.ui, self.playback.recording)))]


class RaceReplayScreen(PlaybackScreen):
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

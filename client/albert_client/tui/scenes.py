"""Keeps the right screen up as a room goes from waiting to countdown, race and results."""

from __future__ import annotations

import time
from typing import Literal

from albert_client.library.client import Client
from albert_client.library.link import StatusChanged
from albert_client.library.session import ClientEvent
from albert_client.tui.screens.countdown import CountdownScreen
from albert_client.tui.screens.dialogs import Dialog
from albert_client.tui.screens.finish import FinishScreen
from albert_client.tui.screens.race import RaceScreen
from albert_client.tui.screens.results import RoomResultsScreen
from albert_client.tui.screens.room import RoomScreen
from albert_client.tui.screens.screen import Screen
from albert_client.tui.screens.watching import WatchingScreen
from albert_client.tui.stage import Stage
from albert_client.tui.stay import Stay
from albert_shared.protocol import events

_Act = Literal["waiting", "countdown", "playing", "watching", "results"]
_URGENT: tuple[_Act, ...] = ("countdown", "playing")


class Scenes:
    def __init__(self, stage: Stage, client: Client) -> None:
        self.is_over = False
        self._stage, self._client = stage, client
        self._stay = Stay(stage, client)
        self._room_screen = RoomScreen(self._stay)
        self._showing: tuple[_Act, object] = ("waiting", None)
        stage.show(self._room_screen)

    @property
    def is_playing(self) -> bool:
        return not self.is_over and self._showing[0] == "playing"

    def follow(self, event: ClientEvent) -> None:
        client = self._client
        if client is not self._stage.visit.client or not client.room or client.status == "closed":
            self._end(event)
            return
        self._stay.room = client.room
        if isinstance(event, events.RoomState) and event.countdown_ms is not None:
            self._stay.countdown_ends = time.monotonic() + event.countdown_ms / 1000
        if (due := self._due()) != self._showing:
            self._change_to(due)

    def _due(self) -> tuple[_Act, object]:
        race, result = self._client.race, self._client.result
        if race and not race.result:
            return "playing" if race.playing or race.unconfirmed else "watching", race
        if self._stay.room.phase == "countdown":
            return "countdown", None
        # Someone who walks in between two races has come for the room, not for the last result.
        if result and (race or not self._stay.has_company):
            return "results", result.id
        return "waiting", None

    def _change_to(self, due: tuple[_Act, object]) -> None:
        stage, stay = self._stage, self._stay
        if self._showing[0] == "playing" or (due[0] in _URGENT and (stay.is_ready or stay.is_racing)):
            stage.close_above(self._room_screen)
            stay.chat.typing &= due[0] not in _URGENT
        elif stay.scene:
            stay.scene.close()
        if self._showing[0] == "waiting" and stage.notice and stage.notice.tone != "bad":
            stage.notice = None  # it was about the wait
        race = self._client.race
        if self._showing == ("playing", race) and race and race.board.status == "won":
            stage.show(FinishScreen(stage, race.game))
        self._showing = due
        stay.scene = self._screen_for(due[0])
        if stay.scene:
            stage.show(stay.scene, over=self._room_screen)
        if due[0] == "countdown" and stay.has_company:
            stage.ring()

    def _screen_for(self, act: _Act) -> Screen | None:
        race, result = self._client.race, self._client.result
        if race and act in ("playing", "watching"):
            return (RaceScreen if act == "playing" else WatchingScreen)(self._stay, race)
        if result and act == "results":
            return RoomResultsScreen(self._stay, result)
        return CountdownScreen(self._stay) if act == "countdown" else None

    def _end(self, event: ClientEvent) -> None:
        self.is_over = True
        self._stage.close_above(self._room_screen)
        self._room_screen.close()
        if isinstance(event, events.Left) and event.code != "left":
            self._stage.show(Dialog(self._stage, "You are out of the room", event.message))
        elif isinstance(event, StatusChanged) and event.reason:
            self._stage.show(Dialog(self._stage, "Disconnected", event.reason))

"""What is worth saying as a race goes on."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from albert_client.render.bars import rank, sole_leader
from albert_client.render.words import clock_text
from albert_shared.protocol.events import Racer, RacerProgress

Topic = Literal["lead", "finish", "setback", "chat", "room"]
_CHANGES = {"resigned": "resigned", "lost": "has no move left", "racing": "is racing again"}


class Note(NamedTuple):
    topic: Topic
    text: str


class Commentary:
    """Notes on a change of leader, and on who finishes, drops, returns, restarts or gives up."""

    def __init__(self, racers: Sequence[Racer], progress: Mapping[int, RacerProgress], seat: int | None) -> None:
        self.notes: deque[Note] = deque(maxlen=50)
        self._racers, self._seat = racers, seat
        self._known = dict(progress)
        leader = sole_leader(rank(racers, progress))
        self._leader = leader.progress.seat if leader else None

    def follow(self, progress: Mapping[int, RacerProgress]) -> None:
        leader = sole_leader(rank(self._racers, progress))
        if leader and leader.progress.seat != self._leader:
            self._leader = leader.progress.seat
            if self.notes and self.notes[-1].topic == "lead":
                self.notes.pop()  # a lead that swaps back and forth must not push everything else out
            who = "You take" if self._leader == self._seat else f"{leader.name} takes"
            self.notes.append(Note("lead", f"{who} the lead"))
        for seat, racer in enumerate(self._racers):
            before, now = self._known.get(seat), progress.get(seat)
            if before and now and seat != self._seat and (note := _news(racer.name, before, now)):
                self.notes.append(note)
        self._known = dict(progress)


def _news(name: str, before: RacerProgress, now: RacerProgress) -> Note | None:
    if now.state != before.state:
        if now.finish_ms is not None:
            return Note("finish", f"{name} finished in {clock_text(now.finish_ms / 1000)}")
        return Note("setback", f"{name} {_CHANGES.get(now.state, 'is no longer racing')}")
    if now.state == "racing" and now.connected != before.connected:
        return Note("setback", f"{name} {'is back' if now.connected else 'dropped out'}")
    return Note("setback", f"{name} restarted") if now.restarts > before.restarts else None

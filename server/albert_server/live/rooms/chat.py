"""A room's latest chat lines. They are never stored."""

from __future__ import annotations

from collections import deque

from albert_server.play.events import Said
from albert_shared.protocol.events import Chat

_LINES_KEPT = 30


class ChatLog:
    def __init__(self) -> None:
        self.lines: deque[Chat] = deque(maxlen=_LINES_KEPT)

    def add(self, said: Said, now: float) -> Chat:
        # Numbered from the clock, so that the numbers go on rising after a restart.
        n = max(self.lines[-1].n + 1 if self.lines else 0, int(now * 1000))
        self.lines.append(Chat(n=n, member=said.member, name=said.name, text=said.text))
        return self.lines[-1]

    def forget(self, member: int) -> None:
        self.lines = deque((line for line in self.lines if line.member != member), maxlen=_LINES_KEPT)

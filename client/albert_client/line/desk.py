"""What line mode's commands have to work with, and how they are declared."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from rich.console import Console, RenderableType

from albert_client.errors import ClientError
from albert_client.library.client import Client
from albert_client.library.race import LiveRace
from albert_client.render.look import lacks_unicode
from albert_shared import Board, Suit
from albert_shared.protocol.events import RoomState
from albert_shared.review import Hint
from albert_shared.text import scrub

_SUIT_LETTERS = {ord(suit.symbol): str(suit) for suit in Suit}


@dataclass
class Desk:
    client: Client
    ignored: set[int] = field(default_factory=set)
    """Whose chat is hidden."""
    last_hint: Hint | None = None

    @property
    def room(self) -> RoomState:
        if not self.client.room:
            raise ClientError("You are not in a room: 'host' one, or 'join' one.")
        return self.client.room

    @property
    def race(self) -> LiveRace:
        if not self.client.race:
            waiting = self.client.room and self.client.me and not self.client.me.ready
            raise ClientError("No race is under way: type 'ready'." if waiting else "No race is under way.")
        return self.client.race

    def say(self, text: str) -> None:
        text = "\n".join(map(scrub, text.split("\n")))
        # Events are told from the connection's own task, which must outlive a reader that has gone away.
        with contextlib.suppress(BrokenPipeError):
            print(text.translate(_SUIT_LETTERS) if lacks_unicode() else text, flush=True)

    def show(self, renderable: RenderableType) -> None:
        console = Console(color_system=None, width=100)
        with console.capture() as captured:
            console.print(renderable)
        self.say("\n".join(line.rstrip() for line in captured.get().splitlines()))

    def show_board(self, board: Board) -> None:
        """A pile to a line, which is how a screen reader needs it."""
        lines = [
            f"Home: {' '.join(top for suit in Suit if (top := board.foundation_top(suit))) or 'nothing yet'}",
            f"Reserve: {' '.join(card for card in board.reserve if card) or 'empty'}",
            *(f"{number}: {' '.join(column) or 'empty'}" for number, column in enumerate(board.columns, 1)),
        ]
        self.say("\n".join(lines))


Command = Callable[[Desk, str], Awaitable[None]]
"""It gets the rest of the line, and its docstring is its help."""


class Commands:
    """A group of commands under one heading."""

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.by_name: dict[str, Command] = {}
        self.help: list[tuple[str, str]] = []

    def add(self, usage: str, *aliases: str) -> Callable[[Command], Command]:
        """In `usage`, a word in capitals must be given, and one in brackets may be."""
        name, _, arguments = usage.partition(" ")

        def declare(command: Command) -> Command:
            async def checked(desk: Desk, rest: str) -> None:
                if (rest and not arguments) or (not rest and arguments[:1].isupper()):
                    raise ClientError(f"Type it like this: {usage}")
                await command(desk, rest)

            self.by_name.update(dict.fromkeys((name, *aliases), checked))
            self.help.append((usage, command.__doc__ or ""))
            return command

        return declare


def describe_commands(groups: Iterable[Commands]) -> str:
    lines = [
        "Get every card home, ace to king. On a column, a card goes on one of the other colour and one rank higher.",
        "A move is a card and where it goes: 7H-3 (column 3), 7H-8S (onto that card), AS-F (home). T is a ten.",
        "Only a column's last card, the reserve and the top cards at home can move. 'quit' keeps your seat.",
    ]
    for group in groups:
        lines += [f"{group.heading}:", *(f"  {usage:<26}{meaning}" for usage, meaning in group.help)]
    return "\n".join(lines)

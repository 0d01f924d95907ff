"""The `replay` command."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from albert_client.cli import options
from albert_client.cli.playing import wants_text

if TYPE_CHECKING:
    from albert_shared import GameFile
    from albert_shared.protocol.records import Replay

commands = typer.Typer()


@commands.command()
def replay(
    game: options.PastGame,
    racer: options.Racer = None,
    server: options.Server = None,
    password: options.Password = None,
    plain: Annotated[bool, typer.Option("--plain", help="Print the game as text.")] = False,
) -> None:
    """Step through a past race or a game file."""
    from albert_client.replays.past_games import open_game

    record, seat = open_game(game, racer, server, password)
    if wants_text(plain):
        print(*_as_text(record, seat), sep="\n")
    else:
        from albert_client import tui
        from albert_client.launch import LaunchOptions

        tui.replay(LaunchOptions(server, password=password), record, seat)


def _as_text(record: Replay | GameFile, seat: int) -> Iterator[str]:
    from albert_client.render.words import finish_time, percent
    from albert_client.replays.playback import Recording
    from albert_client.replays.recorded_race import RecordedRace
    from albert_shared import GameFile

    if isinstance(record, GameFile):
        recording = Recording.of_moves(record.deal, record.moves)
        yield f"Deal {record.deal}"
    else:
        race = RecordedRace(record)
        recording = race.recording(seat)
        yield f"Deal {record.result.deal}, as {race.racers[seat].name} played it in race {record.result.id}"
    if recording.opening:
        yield f"Opening: {' '.join(map(str, recording.opening))}"
    yield f"{recording.frames[0].board}\n"
    for number, frame in enumerate(recording.frames):
        if action := frame.action:
            when = number if isinstance(record, GameFile) else finish_time(frame.seconds)
            progress = f"({frame.board.home} home)  {percent(recording.freed(frame))} freed"
            yield f"{when:>8}  {' '.join(map(str, action.moves)) or action.verb}  {progress}"
    board = recording.frames[-1].board
    yield "\nWon." if board.status == "won" else f"\n{board}"

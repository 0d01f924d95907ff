"""The `replay` command."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from albert_client.cli import options
from albert_client.cli.playing import wants_text
from albert_client.errors import ClientError

if TYPE_CHECKING:
    from albert_shared import GameFile
    from albert_shared.protocol.records import Replay

commands = typer.Typer()


@commands.command()
def replay(
    game: Annotated[str, typer.Argument(metavar="FILE|RACE", help="A game file, or a number from 'results'.")],
    racer: Annotated[
        str | None, typer.Argument(metavar="[RACER]", help="Whose run. Default: your own, or else the winner's.")
    ] = None,
    server: options.Server = None,
    password: options.Password = None,
    plain: Annotated[bool, typer.Option("--plain", help="Print the game as text.")] = False,
) -> None:
    """Step through a past race or a game file."""
    record: Replay | GameFile
    if (race := re.fullmatch(r"#?([0-9]{1,18})", game)) and not Path(game).is_file():
        record, seat = _fetch(int(race[1]), racer, server, password)
    else:
        record, seat = _read(Path(game)), 0
    if wants_text(plain):
        print(*_as_text(record, seat), sep="\n")
    else:
        from albert_client import tui
        from albert_client.outing import Outing

        tui.replay(Outing(server, password=password), record, seat)


def _read(path: Path) -> GameFile:
    from albert_client.gamefiles import read_game
    from albert_shared import IllegalMove, NotationError
    from albert_shared.text import scrub

    try:
        return read_game(path)
    except (NotationError, IllegalMove) as error:
        raise ClientError(scrub(f"{path}: {error}")) from None


def _fetch(race: int, racer: str | None, server: str | None, password: str | None) -> tuple[Replay, int]:
    import asyncio

    from albert_client.api import Api
    from albert_shared.text import name_key

    api = Api(server, password=password)
    record = asyncio.run(api.replay(race))
    players = record.result.players
    for wanted in (racer or api.name or "", f"{racer}(bot)"):
        if named := [player for player in players if name_key(player.name) == name_key(wanted)]:
            return record, named[0].seat
    if racer or not players:
        raise ClientError(f"Race {race} had only {', '.join(player.name for player in players)}: name one of them.")
    return record, players[0].seat


def _as_text(record: Replay | GameFile, seat: int) -> Iterator[str]:
    from albert_client.render.words import finish_time
    from albert_client.tui.play.playback import RecordedRace, Recording
    from albert_shared import GameFile

    if isinstance(record, GameFile):
        recording = Recording.of_moves(record.deal, record.moves)
        yield f"Deal {record.deal}"
    else:
        race = RecordedRace(record)
        recording = race.recording(seat)
        yield f"Deal {record.result.deal}, as {race.racers[seat].name} played it in race {record.result.id}"
    yield f"{recording.frames[0].board}\n"
    for number, (seconds, action, board, _) in enumerate(recording.frames):
        if action:
            when = number if isinstance(record, GameFile) else finish_time(seconds)
            yield f"{when:>8}  {' '.join(map(str, action.moves)) or action.verb}  ({board.home} home)"
    board = recording.frames[-1].board
    yield "\nWon." if board.status == "won" else f"\n{board}"

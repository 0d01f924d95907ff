"""Opening a past game that was named on the command line: a game file, or the number of an ended race."""

from __future__ import annotations

import asyncio
import re
from pathlib import Path

from albert_client.files.games import read_legal_game
from albert_client.library.api import Api
from albert_client.library.names import find_named, racer_in
from albert_shared import GameFile
from albert_shared.protocol.records import Replay


def open_game(game: str, racer: str | None, server: str | None, password: str | None) -> tuple[Replay | GameFile, int]:
    """The record and a seat in it: the named racer's, or else the user's own, or else the best person's."""
    race = re.fullmatch(r"#?([0-9]{1,18})", game)
    if not race or Path(game).is_file():
        return read_legal_game(Path(game)), 0
    api = Api(server, password=password)
    replay = asyncio.run(api.replay(int(race[1])))
    if racer:
        return replay, racer_in(replay.result, racer).seat
    people = [each for each in replay.result.players if each.kind == "person"] or replay.result.players
    return replay, (find_named(people, api.name or "") or people[0]).seat

"""Legal games for racers to play, encoded in advance."""

from __future__ import annotations

import itertools
import json
from dataclasses import dataclass
from functools import cache

from albert_server.play.bots import plan
from albert_shared import deal
from albert_shared.solver import solve

ACTIONS = 1000
_DEALS = 8
_GAMES_FOR_A_DEAL = 8


@dataclass(frozen=True)
class Game:
    frames: list[bytes]
    """Each `act` message, with `%d` for the race."""
    moves_after: list[int]
    """The racer's count of single moves after each."""


@cache
def games() -> dict[str, list[Game]]:
    """By deal. They are a bot's, with its detours and undos, and restart where they would have won."""
    solved = ((number, solve(deal(number), nodes=2000)) for number in itertools.count(1))
    winnable = itertools.islice(((number, each.moves) for number, each in solved if each.moves), _DEALS)
    found: dict[str, list[Game]] = {}
    for number, solution in winnable:
        for seed in range(_GAMES_FOR_A_DEAL):
            *run, _ = plan(deal(number), solution, "knight", seed, strict=False)
            lap = [*((action.verb, list(map(str, action.moves))) for action in run), ("restart", [])]
            actions = list(itertools.islice(itertools.cycle(lap), ACTIONS))
            frames = [
                f'{{"type":"act","race":%d,"n":{n},"do":"{verb}","moves":{json.dumps(moves)}}}'.encode()
                for n, (verb, moves) in enumerate(actions, 1)
            ]
            counts = list(itertools.accumulate(len(moves) for _, moves in actions))
            found.setdefault(str(number), []).append(Game(frames, counts))
    return found

"""Commands that need the solver: `solve` and `review`."""

from __future__ import annotations

import json
import math
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from albert_client.cli import options
from albert_client.errors import ClientError

if TYPE_CHECKING:
    from albert_client.batch import Answer
    from albert_shared import GameFile
    from albert_shared.protocol.records import Replay, Standing

commands = typer.Typer()

_USUAL_SECONDS = 10
_NUMBERS = re.compile(r"(#?\d+)(?:(?:-|–|\.\.)(#?\d+))?")


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise typer.BadParameter("A time limit is a number of seconds above 0, like 1 or 0.5.")


TimeLimit = Annotated[
    float | None,
    typer.Option(
        parser=_seconds, metavar="S", help=f"Seconds for each game. Default: {_USUAL_SECONDS}, or none with --nodes."
    ),
]
Nodes = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Positions to search for each game: repeatable, unlike time.")
]


@commands.command()
def solve(
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Deal numbers, ranges like 1-500, or game files.")
    ],
    time_limit: TimeLimit = None,
    nodes: Nodes = None,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, metavar="N", help="How many cores to use.")] = 1,
    as_json: options.AsJson = False,
) -> None:
    """Find out whether deals can be won, and how.

    A game file is solved from its last position.
    """
    from albert_client.batch import progress_bar, solve_all
    from albert_shared import GameFile

    sources = [_deals(text) or _read(Path(text)) for text in games]
    total = sum(each.stop - each.start if isinstance(each, range) else 1 for each in sources)
    queue = (
        game
        for each in sources
        for game in ((GameFile(str(number)) for number in each) if isinstance(each, range) else [each])
    )
    verdicts: Counter[str] = Counter()
    with progress_bar(total) as report:
        for answer in solve_all(queue, seconds=_budget(time_limit, nodes), nodes=nodes, jobs=min(jobs, total)):
            verdicts[answer.solution.verdict] += 1
            report(_answer_as_json(answer) if as_json else _answer_in_words(answer, with_moves=total == 1))
    if total > 1 and not as_json:
        print(", ".join(f"{verdicts[each]} {each}" for each in ("winnable", "unwinnable", "unknown")) + ".")


@commands.command()
def review(
    game: Annotated[str, typer.Argument(metavar="FILE|RACE", help="A game file, or the number of an ended race.")],
    server: options.Server = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="RACER", help="Whose game in the race. Default: your own.")
    ] = None,
    time_limit: TimeLimit = None,
    nodes: Nodes = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the move that threw a game away."""
    import textwrap

    from albert_shared import GameFile
    from albert_shared import review as reviews

    race = re.fullmatch(r"#?([0-9]{1,18})", game)
    played = _fetch(int(race[1]), server, name) if race and not Path(game).is_file() else _read(Path(game))
    found = reviews.review(played, _budget(time_limit, nodes), nodes=nodes)
    line = [str(move) for move in found.line]
    if as_json:
        positions = {"winnable_until": found.winnable_until, "lost_from": found.lost_from}
        fatal = {"move": str(found.move) if found.move else None, "line": line, "description": found.description}
        print(json.dumps({"deal": played.deal, "outcome": found.outcome} | positions | fatal))
        return
    print(f"Deal {played.deal}. {found.description}")
    if line:
        since = f"after move {found.winnable_until}" if found.winnable_until else "at the start"
        board = GameFile(played.deal, played.moves[: found.winnable_until]).board
        print(f"\nThe position {since}:\n{board}\n\nA win from there:")
        print(textwrap.fill(" ".join(line), 80, break_on_hyphens=False))


def _budget(time_limit: float | None, nodes: int | None) -> float | None:
    return _USUAL_SECONDS if time_limit is None and nodes is None else time_limit


def _deals(text: str) -> range | None:
    """The deals that a number or a range names. `None` for anything else, which must be a file."""
    if not (found := _NUMBERS.fullmatch(text.strip())):
        return None
    first, last = (int(options.deal_number(number)) for number in (found[1], found[2] or found[1]))
    if last < first:
        raise typer.BadParameter(f"The range {first}-{last} runs backwards: write {last}-{first}.")
    return range(first, last + 1)


def _read(path: Path) -> GameFile:
    from albert_client.gamefiles import read_game
    from albert_shared import IllegalMove, NotationError
    from albert_shared.text import scrub

    try:
        return read_game(path)
    except (NotationError, IllegalMove) as error:
        raise ClientError(scrub(f"{path}: {error}")) from None


def _fetch(race: int, server: str | None, name: str | None) -> GameFile:
    """A racer's game as it stood at the end, without what they undid."""
    import asyncio

    from albert_client.api import Api
    from albert_shared import Game, GameFile, IllegalMove, deal

    api = Api(server)
    replay = asyncio.run(api.replay(race))
    racer = _racer(replay, name, api.name)
    if replay.result.deal is None or racer.seat >= len(replay.runs):
        raise ClientError(f"The moves of race {race} are secret until you have played today's daily deal.")
    game = Game(deal(replay.result.deal))
    try:
        for action in replay.runs[racer.seat]:
            game.do(action.verb, action.moves)
    except IllegalMove as error:
        raise ClientError(f"The server's record of race {race} is damaged ({error}): tell its operator.") from None
    return GameFile(replay.result.deal, tuple(game.moves))


def _racer(replay: Replay, name: str | None, own_name: str | None) -> Standing:
    from albert_shared.text import name_key

    players, wanted = replay.result.players, name_key(name or own_name or "")
    found = [player for player in players if name_key(player.name) == wanted]
    if not found and name is None:
        found = [player for player in players if player.kind == "person"]
    if len(found) != 1:
        names = ", ".join(player.name for player in players)
        raise ClientError(f"Say whose game to review with --name: race {replay.result.id} had {names}.")
    return found[0]


def _answer_as_json(answer: Answer) -> str:
    game, solution, seconds = answer
    found = {"verdict": solution.verdict, "moves": [str(move) for move in solution.moves]}
    cost = {"seconds": round(seconds, 3), "nodes": solution.nodes}
    return json.dumps({"deal": game.deal, "played": len(game.moves)} | found | cost)


def _answer_in_words(answer: Answer, *, with_moves: bool) -> str:
    import textwrap

    game, solution, seconds = answer
    where = f"Deal {game.deal}" + (f" after move {len(game.moves)}" if game.moves else "")
    verdict: str = solution.verdict
    if verdict == "winnable":
        verdict = f"winnable in {len(solution.moves)} moves" if solution.moves else "already won"
    lines = [f"{where}: {verdict} ({seconds:.2f} s, {solution.nodes:,} positions)"]
    if with_moves:
        lines += textwrap.wrap(" ".join(map(str, solution.moves)), 80, break_on_hyphens=False)
        if verdict == "unknown":
            lines.append("The search ran out of its budget: a larger --time-limit or --nodes may decide it.")
    return "\n".join(lines)

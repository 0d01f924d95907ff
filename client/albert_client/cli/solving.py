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

if TYPE_CHECKING:
    from albert_client.solver_jobs.batch import Answer
    from albert_shared.timing import TimeSpent

commands = typer.Typer()

_USUAL_SECONDS = 10
_NUMBER = r"#? ?(?:ms)?\d+(?:[,.'_ ]\d{3})*"
_NUMBERS = re.compile(rf"({_NUMBER})(?:(?:-|–|\.\.)({_NUMBER}))?", re.IGNORECASE)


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
    from albert_client.files.games import read_legal_game
    from albert_client.solver_jobs.batch import progress_bar, solve_all
    from albert_shared import GameFile

    sources = [_deals(text) or read_legal_game(Path(text)) for text in games]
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
    game: options.PastGame,
    racer: options.Racer = None,
    server: options.Server = None,
    password: options.Password = None,
    time_limit: TimeLimit = None,
    nodes: Nodes = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the move that lost a game, and where the time went."""
    import shlex
    import textwrap

    from rich.console import Console

    from albert_client.render.tables import time_view
    from albert_client.replays.past_games import open_game, recording_of
    from albert_client.replays.recorded_race import RecordedRace
    from albert_shared import GameFile
    from albert_shared import review as reviews
    from albert_shared.text import scrub

    record, seat = open_game(game, racer, server, password)
    recording = recording_of(record, seat)
    played, opening = recording.game_file, len(recording.opening)
    found = reviews.review(played, _budget(time_limit, nodes), nodes=nodes, opening=opening)
    own_moves = (found.winnable_until or 0) - opening
    timing = None if isinstance(record, GameFile) else RecordedRace(record).time_spent(seat)
    line = [str(move) for move in found.line]
    if as_json:
        positions = {"winnable_until": found.winnable_until, "lost_from": found.lost_from}
        fatal = {"move": str(found.move) if found.move else None, "line": line, "description": found.description}
        race = {"opening": opening, "time": _time_as_json(timing[0], timing[2])} if timing else {}
        print(json.dumps({"deal": played.deal, "outcome": found.outcome} | positions | fatal | race))
        return
    print(f"Deal {played.deal}. {found.description}")
    if line:
        since = f"after move {own_moves}" if own_moves else "at the start"
        board = GameFile(played.deal, played.moves[: found.winnable_until]).board
        print(f"\nThe position {since}:\n{board}\n\nA win from there:")
        print(textwrap.fill(" ".join(line), 80, break_on_hyphens=False))
    if timing:
        print("\nWhere the time went:")
        Console().print(time_view(*timing))
    if line and game != "-":
        where = [*(["--racer", racer] if racer else []), *(["--server", server] if server else [])]
        command = ["king-albert", "practice", "--from", game, "--at", str(own_moves), *where]
        print(scrub(f"To play on from that position: {shlex.join(command)}"))


def _time_as_json(spent: TimeSpent, rival: str | None) -> dict[str, object]:
    stages = [{"label": each.label, "ms": each.ms, "rival_ms": each.rival_ms} for each in spent.stages]
    return {"stages": stages, "sentences": list(spent.sentences), "rival": rival}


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

"""Sprints, playing on, puzzles and the daily deal as commands, on today's server and on release 1's."""

import csv
import io
import json

from albert_shared import GameFile
from tests.client.games import SILENT_END
from tests.releases.test_old_client import old, old_python, old_server  # noqa: F401 (fixtures)
from tests.support.deals import win


async def test_a_sprint_is_raced_exported_reviewed_and_played_on(server, processes):
    there = ("--server", server.url)
    solo = await processes.start("solo", "--sprint", "--assist", *there, "--name", "north", "--plain")
    number, opening = (await solo.expect(r"^Deal (\d+)\nOpening: (.+)$")).groups()
    given = len(opening.split())
    solo.type(*win(number)[given : given + 2], "resign")
    await solo.expect("^Type 'rematch'")
    assert (await solo.finish(), solo.err) == (0, "")

    [row] = csv.DictReader(io.StringIO((await processes.run("results", *there, "--format=csv")).out))
    assert (row["category"], row["assisted"], row["head_start"]) == ("sprint", "True", "0")
    review = json.loads((await processes.run("review", 1, *there, "--json")).out)
    assert (review["opening"], review["winnable_until"], review["time"]["rival"]) == (given, given + 2, None)
    practice = await processes.run("practice", "--from", 1, "--at", 1, *there, lines=["board"])
    assert f"Opening: {opening} {win(number)[given]}\n" in practice.out


async def test_a_script_that_resigns_the_daily_deal_still_gets_its_rank(server, processes):
    for lines in (["resign"], []):
        run = await processes.run("daily", "--server", server.url, "--name", "north", lines=lines)
        assert (run.status, run.err, "You are 1st of 1 today" in run.out) == (0, "", True)


async def test_release_1s_server_gets_a_sentence_for_all_that_it_lacks(old_server, processes, tmp_path):  # noqa: F811
    (file := tmp_path / "game.txt").write_text(str(GameFile(SILENT_END.deal, SILENT_END.moves[:1])))
    lacking = {
        "solo sprint": "sprints",
        "quick sprint": "sprints",
        "solo gentle": "gentle deals",
        "practice assist": "assist",
        f"playon {file}": "playing on from a position",
        "puzzle": "puzzles",
        "leaderboard sprint": "boards for gentle deals or sprints",
        "set everyone-finishes on": "'everyone finishes'",
        "handicap north 20": "handicaps",
        "even": "handicaps",
        "door locked": "way to lock a room or admit newcomers",
        "newinvite": "way to replace an invite",
        "online": "duels",
        "duel south": "duels",
        "tournaments": "tournaments",
        "organise series": "tournaments",
        f"join {old_server.url}/t/ABCD2345": "tournaments",
        "clubs": "clubs",
        "found Owls": "clubs",
        f"join {old_server.url}/c/owls": "clubs",
    }
    lines = ["host", *lacking, "set sprint off", f"practice {SILENT_END.deal}", *SILENT_END.moves, "race", "resign"]
    run = await processes.run("--server", old_server.url, "--name", "north", lines=[*lines, "review 1"])
    assert (run.status, run.err) == (0, "")
    assert [line for line in run.out.splitlines() if "release 1" in line] == [
        f"This server is of release 1, which has no {what}: ask its operator to upgrade." for what in lacking.values()
    ]
    for text in ("Dead end:", "in reserve, racing\n", "threw the game away", "First quarter"):
        assert text in run.out

"""Release 1's own programs, taken from its commit and run as real processes, with today's."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from albert_client import connect
from albert_shared.protocol import RoomSettings
from tests.client.tui.user import user_at
from tests.support.deals import DEAL, win
from tests.support.processes import Processes
from tests.support.seats import seated, start
from tests.support.tools import IN_CI, tool

pytestmark = pytest.mark.slow

RELEASE_1 = "fd1a60c"
PACKAGE_FOLDERS = ("shared", "server", "client")


@pytest.fixture(scope="module")
def old_python(tmp_path_factory):
    """A Python that finds release 1's packages before today's. Their dependencies are the same, so they are here."""
    root, folder = Path(__file__).parents[2], tmp_path_factory.mktemp("release-1")
    archive = subprocess.run(
        [tool("git"), "-C", root, "archive", "--format=zip", RELEASE_1, *PACKAGE_FOLDERS], capture_output=True
    )
    if archive.returncode:
        (pytest.fail if IN_CI else pytest.skip)(f"commit {RELEASE_1} is not here: run 'git fetch --unshallow'")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    python = ("env", f"PYTHONPATH={':'.join(str(folder / each) for each in PACKAGE_FOLDERS)}", sys.executable, "-P")
    probe = "import sys; print(*(__import__(f'albert_{each}').__file__ for each in sys.argv[1:]))"
    assert subprocess.check_output([*python, "-c", probe, *PACKAGE_FOLDERS], text=True).count(str(folder)) == 3
    return python


@pytest.fixture
async def old(tmp_path, old_python):
    """Starts release 1's `king-albert`. Unless told otherwise it has the same home folder as today's."""
    (tmp_path / "old").mkdir()
    started = Processes(tmp_path / "old", (*old_python, "-m", "albert_client"))
    yield started
    await started.close()


@pytest.fixture
async def old_server(old):
    return await old.serve(stocked=False)


async def test_the_old_client_races_todays_and_reads_the_records(old, processes):
    server = await processes.serve()
    there = ("--server", server.url)
    host = await old.start("host", *there, "--players", 2, "--name", "Zoë")
    guest = await processes.start("join", (await host.expect(r"http\S+/r/\w+$"))[0], "--name", "south", home="south")
    for each in (host, guest):
        each.type("ready")
    number = (await host.expect(r"^Deal (\d+)$"))[1]
    guest.type(win(number)[0], "say good luck")
    await host.expect("^<south> good luck$")
    host.type(*win(number))
    await guest.expect("^Zoë finished in ")
    guest.type("resign")
    for each in (host, guest):
        await each.expect("^Type 'rematch'")
        assert (await each.finish(), each.err) == (0, "")

    [race] = json.loads((await old.run("results", *there, "--format=json")).out)
    assert [(each["name"], each["place"], each["finished"]) for each in race["players"]] == [
        ("Zoë", 1, True),
        ("south", 2, False),
    ]
    leaders = await old.run("leaderboard", *there, "--deal", number, "--format=csv")
    assert [row["name"] for row in csv.DictReader(io.StringIO(leaders.out))] == ["Zoë", "south"]
    lines = ["leaderboard", "profile", "results", "challenge 1", "resign"]
    again = await old.run(*there, lines=lines)
    assert (again.status, again.err) == (0, "")
    for text in ("Ratings", "1, with 1 finished and 1 won", f"Deal {number}", "Zoë (ghost)"):
        assert text in again.out


async def test_the_old_client_reads_a_server_on_which_all_that_it_does_not_know_has_been_played(old, server):
    north, south = await seated(server, "north", "south", difficulty="gentle")
    for change in ({}, {"sprint": True}, {"assist": True}):
        await north.ask("configure", settings=change)
        await north.ask("handicap", member=south.id, head_start=40 * ("assist" in change))
        await start([north, south])
        await south.act(*south.rest_of_win()[:2])
        await south.act(do="restart")
        for seat in (north, south):
            await seat.finish(30)
        await north.result()
    await north.win_alone(30, deal=DEAL, opening=list(map(str, win()[:50])))
    await north.ask("new_tournament", settings={"players": 2, "rounds": 1, "break_seconds": 0})
    code = north.wire.last("entry")["tournament"]
    for seat in (north, south):
        await seat.ask("enter_tournament", code=code)
    await north.begin("join", code=(await north.wire.next("called"))["room"])
    await north.finish(30)
    await server.advance(60)
    await north.result()

    there = ("--server", server.url)
    races = json.loads((await old.run("results", *there, "--format=json")).out)
    assert [race["difficulty"] for race in races] == ["easy", None, None, None, "easy"]
    for command in (["profile", "north"], ["profile", "south"], ["leaderboard"], ["results"]):
        run = await old.run(*command, *there)
        assert (run.status, run.err, [*command, "north"][1] in run.out) == (0, "", True)
    for race in races:
        review = await old.run("review", race["id"], race["players"][-1]["name"], *there, "--nodes", 100)
        assert (review.status, review.err) == (0, "")
        assert ("The game was won." in review.out) == race["players"][-1]["finished"]


async def test_a_practice_game_goes_back_and_forth_between_the_two_clients_and_their_one_profile(old, processes):
    server = await processes.serve()
    first, second, third, fourth = win()[:4]
    steps = [
        (old, ["practice", "--server", server.url, "--deal", DEAL, "--name", "north"], [first, "pause"]),
        (processes, ["resume"], [second]),
        (old, ["practice", "--server", server.url], [third]),
        (old, ["resume"], [fourth, "resign"]),
    ]
    for client, command, lines in steps:
        run = await client.run(*command, lines=lines)
        assert (run.status, run.err, f"\n{lines[0]}: " in run.out) == (0, "", True)
    [race] = json.loads((await old.run("results", "--server", server.url, "--format=json")).out)
    assert (race["kind"], race["players"][0]["moves"]) == ("practice", 4)
    assert "no race to go back to" in (await processes.run("resume")).err


async def test_todays_client_on_the_old_server_in_line_mode(old_server, old, processes):
    there = ("--server", old_server.url)
    host = await processes.start("host", *there, "--players", 2, "--deal", DEAL, "--name", "north")
    guest = await old.start("join", (await host.expect(r"http\S+/r/\w+$"))[0], "--name", "south", home="south")
    guest.type("ready", "resign")
    host.type("ready", *win())
    await host.expect("^Type 'rematch'")
    host.type(f"practice {DEAL}", win()[0], "pause")
    assert (await host.finish(), host.err) == (0, "")

    again = await processes.run("practice", *there, lines=["undo", "results", "leaderboard", "profile"])
    assert (again.status, again.err, "Undone: " in again.out) == (0, "", True)
    assert "1, with 1 finished" in again.out


async def test_todays_full_screen_client_on_the_old_server_through_a_restart(old_server):
    settings = RoomSettings(difficulty="any", players=2)
    async with user_at(old_server, lambda client: client.host(settings)) as user:
        await user.sees("Invite", "s start", "b add a bot", "o settings")
        async with connect(old_server.url, "south") as south:
            await south.join(user.client.room.code)
            await south.ready()
            await user.press("r")
            await user.sees("rated", "menu")
            race = user.client.race
            await user.press("escape")
            await user.sees("Back to the board", "End the race")
            assert not user.shows_number(race.deal)

            await old_server.process.kill()
            await user.press("escape", "g", "Y")
            await old_server.start()
            await south.resign()
            await user.sees("Nobody finished.", "r rematch")
    assert old_server.sql("SELECT state FROM results") == [("resigned",)] * 2

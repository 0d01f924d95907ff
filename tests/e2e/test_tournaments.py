"""The `tournament` and `club` commands, as a shell sees them."""

import asyncio
import csv
import json
from datetime import timedelta

from tests.support.deals import win


async def test_a_series_from_its_invite_to_its_standings(server, processes):
    made = await processes.run("tournament", "new", "series", "--rounds", 2, "--players", 2, "--server", server.url)
    assert made.status == 0
    invite = made.out.split()[-1]
    assert invite.startswith(f"{server.url}/t/")
    north, south = [await processes.start("join", invite, "--name", name, home=name) for name in ("north", "south")]

    for number in (1, 2):
        while min(each.out.count("\nDeal ") for each in (north, south)) < number:
            await server.advance(1 * ("You have entered" in north.out))
            await asyncio.sleep(0.05)
        south.type("resign")
        north.type(*win(north.out.rpartition("\nDeal ")[2].split()[0]))
        while north.out.count("You have finished!") < number:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    while "1st north" not in south.out:
        await server.advance(1)
        await asyncio.sleep(0.05)
    assert (await north.finish(), await south.finish()) == (0, 0)

    def read(*arguments):
        return processes.run("tournament", *arguments, home="visitor")

    as_json, as_csv, refused, misused = await asyncio.gather(
        read("standings", invite, "--format", "json"),
        read("standings", invite, "--format", "csv"),
        read("rerun", invite, 1, "--name", "west"),
        read("new", "arena", "--rounds", 3),
    )
    standings = json.loads(as_json.out)
    assert (standings["state"], [(row["place"], row["name"]) for row in standings["rows"]]) == (
        "ended",
        [(1, "north"), (2, "south")],
    )
    assert next(csv.DictReader(as_csv.out.lstrip("\ufeff").splitlines()))["races"] == "race 1: 2, race 2: 2"
    assert (refused.status, refused.err, misused.status) == (1, "Only the organiser can do that.\n", 2)


async def test_a_club_is_founded_scheduled_and_joined(server, processes):
    made = await processes.run("club", "new", "Night Owls", "--server", server.url, "--name", "north")
    at = f"{server.clock.utc() + timedelta(days=2):%Y-%m-%d} 19:30"
    scheduled = await processes.run("club", "schedule", "night-owls", "arena", "--at", at, env={"TZ": "Asia/Tokyo"})
    assert "at 19:30 (Asia/Tokyo)" in scheduled.out
    joined = await processes.run("join", made.out.split()[-1], "--name", "south", home="south", env={"TZ": "UTC"})
    assert "You are a member." in joined.out and "10:30 UTC" in joined.out

"""A large arena or knockout of sprints: acknowledgement latency, and how long a freed player waits for a seat."""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import uvloop
from rig.racers import Racer, Tally, a_few_at_a_time, percentile_ms
from rig.servers import scratch_server, take_the_other_core

from albert_server.solver.deal_jobs import prove_sprint

BREAK = 10
SIZES = {"arena": 1000, "knockout": 256}


def actions_to_win(number: str) -> list[list[str]]:
    """Each move to a column, with the moves home that follow it. The solver finds what it found for the server."""
    proved = prove_sprint(number)
    assert proved
    actions: list[list[str]] = []
    for move in map(str, proved.solution[proved.sprint_from :]):
        if actions and move.endswith("F"):
            actions[-1].append(move)
        else:
            actions.append([move])
    return actions


class Shared:
    """What the entrants share."""

    def __init__(self, interval: float) -> None:
        self.interval, self.tally = interval, Tally()
        self.freed_at: dict[str, float] = {}
        self.waits: list[float] = []
        self.races: set[int] = set()
        self._solver = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.nice, (19,))
        self._wins: dict[str, asyncio.Future[list[list[str]]]] = {}

    async def win_of(self, number: str) -> list[list[str]]:
        if number not in self._wins:
            self._wins[number] = asyncio.get_running_loop().run_in_executor(self._solver, actions_to_win, number)
        return await self._wins[number]


class Entrant(Racer):
    def receive(self, payload: bytes) -> None:
        """It is sent the table as any entrant is, but reading a thousand copies would make the generator late."""
        if not payload.startswith(b'{"type":"tournament"'):
            super().receive(payload)

    async def take_part(self, shared: Shared, format_: str) -> None:
        while True:
            self.send("join", code=(await self.expect("called"))["room"])
            race = await self.expect("race")
            # In a knockout, nobody is free to race before their opponent is.
            names = [racer["name"] for racer in race["racers"]] if format_ == "knockout" else [self.name]
            shared.waits.append(self.dealt_at - max(shared.freed_at[name] for name in names))
            self.race = race["race"]
            playing = asyncio.create_task(self._play(await shared.win_of(race["deal"]), shared))
            await self.expect("result")
            playing.cancel()
            shared.freed_at[self.name] = time.monotonic()
            shared.races.add(self.race)

    async def _play(self, actions: list[list[str]], shared: Shared) -> None:
        for n, moves in enumerate(actions, 1):
            due = time.monotonic() + (pause := random.expovariate(1 / shared.interval))
            await asyncio.sleep(pause)
            shared.tally.delays.append(time.monotonic() - due)
            self.send_act(n, moves=moves)


async def run(options: argparse.Namespace) -> dict[str, object]:
    shared, count = Shared(options.interval), options.players or SIZES[options.format]
    with scratch_server(flags=["--pool-size=30", f"--entrants={count}", "--speed-check=false"]) as server:
        await server.start()
        print("Waiting for the pool of deals...", file=sys.stderr)
        while server.query("SELECT count(*) FROM pool WHERE grade = 'sprint'")[0][0] < 10:  # noqa: ASYNC110
            await asyncio.sleep(1)
        organiser = Racer("organiser", None, Tally())
        entrants = [Entrant(f"entrant {number}", None, shared.tally) for number in range(count)]
        await a_few_at_a_time(each.connect(server.url) for each in (organiser, *entrants))
        settings = {"format": options.format, "minutes": options.minutes, "break_seconds": BREAK}
        organiser.send("new_tournament", settings=settings | {"race": {"sprint": True}})
        code = (await organiser.expect("tournament"))["tournament"]["code"]

        async def enter(entrant: Entrant) -> None:
            entrant.send("enter_tournament", code=code)
            await entrant.expect("done")

        await a_few_at_a_time(map(enter, entrants))
        print("Racing...", file=sys.stderr)
        began, cpu = time.monotonic(), server.cpu_seconds()
        shared.freed_at = dict.fromkeys((entrant.name for entrant in entrants), began)
        async with asyncio.TaskGroup() as tasks:
            racing = [tasks.create_task(entrant.take_part(shared, options.format)) for entrant in entrants]
            organiser.send("direct_tournament", code=code, do="start")
            while (await organiser.expect("tournament"))["tournament"]["state"] != "ended":
                pass
            for task in racing:
                task.cancel()
        seconds, tally = time.monotonic() - began, shared.tally
        return {
            "players": count,
            "seconds": round(seconds),
            "races": len(shared.races),
            "actions": len(tally.latencies),
            "core_share": round((server.cpu_seconds() - cpu) / seconds, 2),
            "ack_p50_ms": percentile_ms(tally.latencies, 0.5),
            "ack_p99_ms": percentile_ms(tally.latencies, 0.99),
            "ack_slowest_ms": percentile_ms(tally.latencies, 1),
            "wait_p50_s": round(percentile_ms(shared.waits, 0.5) / 1000, 1),
            "wait_longest_s": round(max(shared.waits), 1),
            "generator_p99_ms": percentile_ms(tally.delays, 0.99),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=SIZES)
    parser.add_argument("--players", type=int, help="1,000 for an arena and 256 for a knockout, unless given")
    parser.add_argument("--minutes", type=int, default=2, help="an arena's time")
    parser.add_argument("--interval", type=float, default=1, help="seconds between a racer's actions, on average")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    options = parser.parse_args()
    take_the_other_core()
    gc.disable()  # a collection in the generator would pass for the server's latency
    figures = uvloop.run(run(options))
    print(json.dumps(figures) if options.json else "\n".join(f"{name:<20}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()

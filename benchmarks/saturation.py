"""Add racers to a server in play until it turns newcomers away, and show how the running races fare meanwhile."""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import time

import uvloop
from rig.racers import Racer, Tally, TurnedAway, drain, fill_rooms, percentile_ms, play
from rig.servers import Server, scratch_server, take_the_other_core

STEP_SECONDS = 5
ROOMS_IN_A_STEP = 100
MOST_RACERS = 16_000
STEPS_AT_THE_LIMIT = 4


async def arrive(server: Server, numbers: range, tally: Tally) -> tuple[list[Racer], int]:
    """Rooms come evenly through a step. Returns those who got in, and how many rooms were turned away."""

    async def one_room(number: int) -> list[Racer]:
        await asyncio.sleep((number - numbers.start) / len(numbers) * (STEP_SECONDS - 1.5))
        try:
            return await fill_rooms(server.url, range(number, number + 1), tally)
        except TurnedAway:
            return []

    rooms = await asyncio.gather(*map(one_room, numbers))
    return [racer for room in rooms for racer in room], rooms.count([])


async def run(interval: float) -> None:
    with scratch_server() as server:
        await server.start()
        first = 5 * ROOMS_IN_A_STEP
        racers, full_steps = await fill_rooms(server.url, range(first), tally := Tally()), 0
        for start in range(first, MOST_RACERS // 4, ROOMS_IN_A_STEP):
            tally.clear()
            cpu, began = server.cpu_seconds(), time.monotonic()
            arriving = arrive(server, range(start, start + ROOMS_IN_A_STEP), tally)
            (newcomers, turned_away), _ = await asyncio.gather(arriving, play(racers, STEP_SECONDS, interval))
            step = {
                "racers": len(racers),
                "actions_per_s": round(len(tally.delays) / STEP_SECONDS),
                "core_share": round((server.cpu_seconds() - cpu) / (time.monotonic() - began), 2),
                "ack_p99_ms": percentile_ms(tally.latencies, 0.99),
                "generator_p99_ms": percentile_ms(tally.delays, 0.99),
                "rooms_turned_away": turned_away,
            }
            print(json.dumps(step), flush=True)
            racers += newcomers
            if (full_steps := full_steps + (turned_away > 0)) == STEPS_AT_THE_LIMIT:
                break
        await drain(racers)
        print(json.dumps({"unacknowledged": sum(racer.sent - racer.acknowledged for racer in racers)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interval", type=float, default=1, help="seconds between one racer's actions, 0.5 to 10")
    options = parser.parse_args()
    if not 0.5 <= options.interval <= 10:
        parser.error("--interval is 0.5 to 10")
    take_the_other_core()
    gc.disable()
    uvloop.run(run(options.interval))


if __name__ == "__main__":
    main()

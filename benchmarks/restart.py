"""Kill the server under racers who are 50 actions into their races, and time until all of them race again."""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import time

import uvloop
from rig.racers import Racer, Tally, drain, fill_rooms, hurry
from rig.servers import scratch_server, take_the_other_core

DEPTH = 50
PATIENCE = 180


async def run(count: int) -> dict[str, float]:
    with scratch_server() as server:
        await server.start()
        racers = await fill_rooms(server.url, range(count // 4), Tally())
        await hurry(racers, lambda _: DEPTH)

        async def come_back(racer: Racer) -> int:
            lost = racer.acknowledged - await racer.reconnect(server.url)
            racer.act(time.monotonic())
            return lost

        server.kill()
        killed = time.monotonic()
        async with asyncio.timeout(PATIENCE):
            returning = asyncio.gather(*map(come_back, racers))
            await server.start()
            listening = time.monotonic()
            lost = await returning
            await drain(racers)
        return {
            "racers": len(racers),
            "listening_after_s": round(listening - killed, 1),
            "all_racing_after_s": round(time.monotonic() - killed, 1),
            "racing": sum(racer.acknowledged == DEPTH + 1 for racer in racers),
            "lost": sum(lost),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=10_000, choices=range(4, 18_001), metavar="4-18000")
    options = parser.parse_args()
    take_the_other_core()
    gc.disable()
    print(json.dumps(uvloop.run(run(options.racers))))


if __name__ == "__main__":
    main()

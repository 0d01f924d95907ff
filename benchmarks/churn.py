"""The server's memory before and after many players have each connected, raced and left."""

from __future__ import annotations

import argparse
import asyncio
import itertools
import json
import os
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager

from rig.servers import Server, scratch_server

from albert_client import Client, connect
from albert_shared.protocol import RoomSettings

PAIRS_AT_ONCE = 100
MOVES = 5


async def race(client: Client) -> None:
    await client.ready()
    live = await client.started()
    for _ in range(MOVES):
        if legal := live.board.legal_moves():
            client.play(legal[0])
    await client.resign()
    await client.until(lambda: live.result)


async def churn(server: Server, numbers: Iterator[int], cycles: int) -> None:
    """Every player is new to the server, and races one other in a room of their own."""
    pairs = iter(range(cycles // 2))

    async def pair_after_pair() -> None:
        for _ in pairs:
            async with newcomer(next(numbers)) as host, newcomer(next(numbers)) as guest:
                await host.host(RoomSettings(difficulty="any"))
                assert host.room
                await guest.join(host.room.code)
                await guest.say("Good luck!")
                await asyncio.gather(race(host), race(guest))

    def newcomer(number: int) -> AbstractAsyncContextManager[Client]:
        return connect(server.url, f"racer {number}", secret=f"churn-secret-{number:020}")

    await asyncio.gather(*(pair_after_pair() for _ in range(PAIRS_AT_ONCE)))


async def run(cycles: int, warm_up: int) -> dict[str, object]:
    numbers = itertools.count()
    with scratch_server() as server:
        os.environ["KING_ALBERT_HOME"] = str(server.folder / "home")
        await server.start()
        fresh = server.resident_kib()
        await churn(server, numbers, warm_up)
        readings = [server.resident_kib()]
        for _ in range(5):
            await churn(server, numbers, cycles // 5)
            readings.append(server.resident_kib())
        [(results, rooms)] = server.query("SELECT (SELECT count(*) FROM results), (SELECT count(*) FROM rooms)")
    return {
        "cycles": results - warm_up,
        "rooms_left": rooms,
        "fresh_kib": fresh,
        "before_kib": readings[0],
        "after_each_fifth_kib": readings[1:],
        "growth_kib": readings[-1] - readings[0],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=10_000)
    parser.add_argument("--warm-up", type=int, default=2000, help="cycles before the first reading, which fill caches")
    arguments = parser.parse_args()
    print(json.dumps(asyncio.run(run(arguments.cycles, arguments.warm_up)), indent=2))


if __name__ == "__main__":
    main()

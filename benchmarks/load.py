"""Racers in rooms of four on one core: CPU against a bare echo server, latency, memory, and actions lost."""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import gc
import json
import multiprocessing
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from itertools import chain
from multiprocessing.connection import Connection
from typing import NamedTuple

import uvloop
from rig.racers import Racer, Tally, drain, fill_rooms, hurry, percentile_ms, play
from rig.servers import Server, scratch_server, take_the_other_core

INTERVAL = 2
WARM_UP = 4
"""Seconds before each turn, in which the rooms' ticks get going."""
TURN_SECONDS = 8
LATEST_GENERATOR_MS = 10


class Turn(NamedTuple):
    cpu_seconds: float
    latencies: list[float]
    delays: list[float]

    @staticmethod
    def joined(turns: tuple[Turn, ...]) -> Turn:
        cpu, latencies, delays = zip(*turns, strict=True)
        return Turn(sum(cpu), list(chain(*latencies)), list(chain(*delays)))

    @property
    def cpu_us(self) -> float:
        return round(1e6 * self.cpu_seconds / len(self.delays), 1)


async def take_turn(server: Server, racers: list[Racer]) -> Turn:
    await play(racers, WARM_UP, INTERVAL)
    tally, cpu = racers[0].tally, server.cpu_seconds()
    tally.clear()
    await play(racers, TURN_SECONDS, INTERVAL)
    await drain(racers)
    return Turn(server.cpu_seconds() - cpu, tally.latencies.copy(), tally.delays.copy())


async def seat_racers(server: Server, count: int, depth: int) -> list[Racer]:
    racers = await fill_rooms(server.url, range(count // 4), Tally())
    # Cards go home mostly late in a game, and that is what is broadcast: so spread the racers over their games.
    await hurry(racers, lambda _: random.randrange(depth * 3 // 4 + 1))
    return racers


def load_a_baseline(options: argparse.Namespace, commit: str | None, orders: Connection) -> None:
    """The echo server, or a commit's. In a process of its own, since one may not be allowed the sockets for two."""

    async def obey() -> None:
        with scratch_server(echo=not commit, commit=commit) as server, contextlib.suppress(EOFError):
            await server.start()
            if commit:
                await asyncio.sleep(2)
                racers = await seat_racers(server, options.racers, options.depth)
            else:
                racers = await fill_rooms(server.url, range(options.racers // 4), Tally(), echoed=True)
            orders.send("ready")
            while await asyncio.to_thread(orders.recv):
                orders.send(await take_turn(server, racers))

    gc.disable()
    uvloop.run(obey())


@contextlib.asynccontextmanager
async def baseline(options: argparse.Namespace, commit: str | None) -> AsyncIterator[Callable[[], Awaitable[Turn]]]:
    context = multiprocessing.get_context("spawn")
    orders, theirs = context.Pipe()
    process = context.Process(target=load_a_baseline, args=(options, commit, theirs))
    process.start()
    theirs.close()

    async def its_turn() -> Turn:
        orders.send("your turn")
        return await asyncio.to_thread(orders.recv)

    try:
        await asyncio.to_thread(orders.recv)
        yield its_turn
    finally:
        orders.close()
        process.join()


async def run(options: argparse.Namespace) -> dict[str, float]:
    with scratch_server() as server:
        await server.start()
        await asyncio.sleep(2)  # the solver stocks the pool
        empty_kib = server.resident_kib()
        print("Seating the racers...", file=sys.stderr)
        racers = await seat_racers(server, options.racers, options.depth)

        # A shared machine's speed drifts by the minute, so the servers take short turns.
        async with contextlib.AsyncExitStack() as stack:
            commits = [None, options.against] if options.against else [None]
            others = [await stack.enter_async_context(baseline(options, commit)) for commit in commits]
            print("Measuring CPU and latency...", file=sys.stderr)
            turns = [partial(take_turn, server, racers), *others]
            rounds = [[await turn() for turn in turns] for _ in range(options.turns)]
        ours, echo, *earlier = (Turn.joined(turns) for turns in zip(*rounds, strict=True))

        print("Measuring memory...", file=sys.stderr)
        await hurry(racers, lambda _: options.depth)
        kib = (server.resident_kib() - empty_kib) / len(racers)

        server.kill()
        rows = server.query("SELECT race, seat, count(*) FROM journal GROUP BY race, seat")
    stored = {(race, seat): count for race, seat, count in rows}
    late_ms = max(percentile_ms(turn.delays, 0.99) for turn in (echo, ours, *earlier))
    compared = {
        name: figure
        for turn in earlier
        for name, figure in (
            ("against_cpu_us", turn.cpu_us),
            ("against_ack_p99_ms", percentile_ms(turn.latencies, 0.99)),
        )
    }
    return {
        "racers": len(racers),
        "cpu_ratio": round(ours.cpu_us / echo.cpu_us, 2),
        "cpu_us": ours.cpu_us,
        "echo_cpu_us": echo.cpu_us,
        **compared,
        "core_share": round(ours.cpu_seconds / (options.turns * TURN_SECONDS), 2),
        "ack_p50_ms": percentile_ms(ours.latencies, 0.5),
        "ack_p99_ms": percentile_ms(ours.latencies, 0.99),
        "kib_per_racer": round(kib, 1),
        "actions": sum(racer.sent for racer in racers),
        "lost": sum(racer.sent - min(racer.acknowledged, stored.get((racer.race, racer.seat), 0)) for racer in racers),
        "generator_p99_ms": late_ms,
        "void": late_ms > LATEST_GENERATOR_MS,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=10_000, help="40 to 18,000, in fours")
    parser.add_argument("--turns", type=int, default=5, help="turns for each server, 1 to 20")
    parser.add_argument("--depth", type=int, default=200, help="actions into each race at which to measure memory")
    parser.add_argument("--against", metavar="COMMIT", help="let that commit's server take turns too")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    options = parser.parse_args()
    if not (40 <= options.racers <= 18_000 and 1 <= options.turns <= 20 and 0 <= options.depth <= 300):
        parser.error("--racers is 40 to 18000, --turns 1 to 20, and --depth 0 to 300")
    take_the_other_core()
    gc.disable()  # a collection in the generator would pass for the server's latency
    figures = uvloop.run(run(options))
    print(json.dumps(figures) if options.json else "\n".join(f"{name:<20}{value}" for name, value in figures.items()))
    if figures["void"]:
        sys.exit("This run is void: the generator fell behind. Run it again on a quiet machine.")
    sys.exit(figures["lost"] > 0)


if __name__ == "__main__":
    main()

"""Racers in rooms of four on one core: CPU against a bare echo server, latency, memory, and actions lost."""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import random
import sys

import uvloop
from rig.games import games
from rig.racers import Racer, Tally, drain, fill_rooms, hurry, percentile_ms, play
from rig.servers import Server, scratch_server, take_the_other_core

INTERVAL = 2
WARM_UP = 3
LATEST_GENERATOR_MS = 10


async def measure(server: Server, racers: list[Racer], tally: Tally, seconds: float) -> dict[str, float]:
    await play(racers, WARM_UP, INTERVAL)
    await drain(racers)
    tally.clear()
    cpu = server.cpu_seconds()
    await play(racers, seconds, INTERVAL)
    await drain(racers)
    cpu = server.cpu_seconds() - cpu
    return {
        "cpu_us": round(1e6 * cpu / len(tally.delays), 1),
        "core_share": round(cpu / seconds, 2),
        "ack_p50_ms": percentile_ms(tally.latencies, 0.5),
        "ack_p99_ms": percentile_ms(tally.latencies, 0.99),
        "generator_p99_ms": percentile_ms(tally.delays, 0.99),
    }


async def baseline(options: argparse.Namespace) -> dict[str, float]:
    with scratch_server(echo=True) as server:
        await server.start()
        racers = await fill_rooms(server.url, range(options.racers // 4), tally := Tally(), echoed=True)
        return await measure(server, racers, tally, options.seconds)


async def racing(options: argparse.Namespace) -> dict[str, float]:
    with scratch_server() as server:
        await server.start()
        await asyncio.sleep(2)  # the solver stocks the pool
        empty_kib = server.resident_kib()
        racers = await fill_rooms(server.url, range(options.racers // 4), tally := Tally())
        # Cards go home mostly late in a game, and that is what is broadcast: so spread the racers over their games.
        await hurry(racers, lambda _: random.randrange(options.depth * 3 // 4 + 1))
        figures = await measure(server, racers, tally, options.seconds)
        await hurry(racers, lambda _: options.depth)
        kib = (server.resident_kib() - empty_kib) / len(racers)
        server.kill()
        rows = server.query("SELECT race, seat, count(*) FROM journal GROUP BY race, seat")
        stored = {(race, seat): count for race, seat, count in rows}
        lost = sum(racer.sent - min(racer.acknowledged, stored.get((racer.race, racer.seat), 0)) for racer in racers)
        return figures | {"kib_per_racer": round(kib, 1), "actions": sum(racer.sent for racer in racers), "lost": lost}


async def run(options: argparse.Namespace) -> dict[str, float]:
    print("Measuring the echo server...", file=sys.stderr)
    echo = await baseline(options)
    print("Measuring the race server...", file=sys.stderr)
    ours = await racing(options)
    void = max(echo["generator_p99_ms"], ours["generator_p99_ms"]) > LATEST_GENERATOR_MS
    ratio = round(ours["cpu_us"] / echo["cpu_us"], 2)
    return {"racers": options.racers, "cpu_ratio": ratio, "echo_cpu_us": echo["cpu_us"], **ours, "void": void}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=10_000, help="4 to 18,000, in fours")
    parser.add_argument("--seconds", type=float, default=40, help="how long to measure each server, 1 to 600")
    parser.add_argument("--depth", type=int, default=200, help="actions into each race at which to measure memory")
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    options = parser.parse_args()
    if not (4 <= options.racers <= 18_000 and 1 <= options.seconds <= 600 and 0 <= options.depth <= 300):
        parser.error("--racers is 4 to 18000, --seconds 1 to 600, and --depth 0 to 300")
    options.racers -= options.racers % 4
    take_the_other_core()
    games()
    gc.disable()  # a collection in the generator would pass for the server's latency
    figures = uvloop.run(run(options))
    print(json.dumps(figures) if options.json else "\n".join(f"{name:<18}{value}" for name, value in figures.items()))
    if figures["void"]:
        sys.exit("This run is void: the generator fell behind. Run it again on a quiet machine.")
    sys.exit(figures["lost"] > 0)


if __name__ == "__main__":
    main()

"""One room of 100 racers and 1,000 spectators: how evenly the deal arrives, and how soon progress is seen."""

from __future__ import annotations

import argparse
import asyncio
import gc
import json

import uvloop
from rig.freshness import Stopwatch
from rig.racers import Racer, Tally, a_few_at_a_time, drain, make_room, percentile_ms, play, seat
from rig.servers import scratch_server, take_the_other_core

RACERS = 100
SPECTATORS = 1000
TIMED_SPECTATORS = 20


async def run(seconds: float) -> dict[str, float]:
    with scratch_server() as server:
        await server.start()
        deal, racers = make_room(0, RACERS, tally := Tally())
        await seat(server.url, deal, racers)

        async def watch(spectator: Racer) -> None:
            await spectator.connect(server.url)
            spectator.code = racers[0].code
            spectator.send("join", code=spectator.code, watch=True)
            await spectator.expect("done")

        spectators = [Racer(f"fan {number}", None, tally) for number in range(SPECTATORS)]
        await a_few_at_a_time(map(watch, spectators))
        for racer in racers:
            racer.send("ready")
        await asyncio.gather(*(each.await_deal() for each in (*racers, *spectators)))

        delays: list[float] = []
        stopwatches = [Stopwatch(delays) for _ in range(TIMED_SPECTATORS)]
        for spectator, stopwatch in zip(spectators[:: SPECTATORS // TIMED_SPECTATORS], stopwatches, strict=True):
            spectator.on_progress = stopwatch.see

        def note(racer: Racer, due: float) -> None:
            assert racer.game
            before, after = [0, *racer.game.moves_after][racer.sent - 1 : racer.sent + 1]
            for stopwatch in stopwatches if after > before else ():
                stopwatch.start(racer.seat, after, due)

        await asyncio.sleep(1)
        cpu = server.cpu_seconds()
        await play(racers, seconds, 2, note)
        cpu = server.cpu_seconds() - cpu
        await drain(racers)
        await asyncio.sleep(1)
        never_seen = sum(each.stop() for each in stopwatches)
        dealt = [racer.dealt_at for racer in racers]
        return {
            "deal_spread_ms": round(1000 * (max(dealt) - min(dealt)), 1),
            "progress_p99_ms": percentile_ms(delays, 0.99),
            "progress_worst_ms": percentile_ms(delays, 1),
            "never_seen": never_seen,
            "ack_p99_ms": percentile_ms(tally.latencies, 0.99),
            "core_share": round(cpu / seconds, 2),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, choices=range(1, 601), metavar="1-600")
    options = parser.parse_args()
    take_the_other_core()
    gc.disable()
    print(json.dumps(uvloop.run(run(options.seconds))))


if __name__ == "__main__":
    main()

"""How long `admin rebuild` holds up a racer's acknowledgements."""

from __future__ import annotations

import argparse
import asyncio
import random
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from albert_client import connect
from albert_server.cli.data_folder import give_order
from albert_server.live.admin.orders import Rebuild
from albert_server.server import running
from albert_server.settings import Settings
from albert_server.solver.worker import SolverWorker
from albert_server.sqlite.database import open_writer

PLAYERS = 2000
RACERS = 4


class IdleProver(SolverWorker):
    """A server that has run for a while has a full pool, and no solver competing for the processor."""

    async def try_a_deal(self, *, only_easy: bool) -> None:
        await asyncio.Event().wait()


async def write_history(folder: Path, count: int) -> None:
    """Rated races, spread over a year, which everybody finished."""
    chance, first_day = random.Random(1), datetime(2026, 1, 1, tzinfo=UTC)
    races, results, attempts = [], [], []
    for race in range(1, count + 1):
        races.append((race, race, str(race), (first_day + timedelta(days=365 * race / count)).isoformat()))
        for seat, player in enumerate(chance.sample(range(1, PLAYERS + 1), RACERS)):
            results.append((race, seat, race, player, seat + 1, 60_000 * (seat + 2) + chance.randrange(60_000)))
            attempts.append((str(race), player, race))
    async with open_writer(folder) as db:
        await db.executemany("INSERT INTO players (name) VALUES (?)", [(f"p{n}",) for n in range(PLAYERS)])
        await db.executemany("INSERT INTO races VALUES (?, ?, 'ROOM', 'hosted', ?, 'easy', 0, 1, 0, ?, 360000)", races)
        await db.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, NULL, 'person', ?, 'finished', 52, 120, 90, ?, 0, NULL, NULL)",
            results,
        )
        await db.executemany("INSERT INTO attempts (deal, player, race, daily) VALUES (?, ?, ?, 0)", attempts)
        await db.commit()


async def measure(folder: Path, count: int) -> None:
    await write_history(folder, count)
    settings = Settings(host="127.0.0.1", port=0, data_dir=folder, countdown=0)
    async with running(settings, prover=IdleProver()) as server:
        await give_order(folder, Rebuild())  # so that the measured one has ratings to throw away
        async with connect(
            f"http://127.0.0.1:{server.port.number}", "racer", secret="a-secret-for-this-benchmark"
        ) as racer:
            await racer.practice(deal=2)
            move = next(iter((await racer.started()).board.legal_moves()))
            rebuilding, longest = asyncio.create_task(give_order(folder, Rebuild())), 0.0
            while not rebuilding.done():
                began = time.monotonic()
                await asyncio.gather(racer.play(move), racer.undo())
                longest = max(longest, time.monotonic() - began)
    print(f"{rebuilding.result().message} The longest wait for an acknowledgement was {longest:.2f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time a rebuild, as a racer feels it.")
    parser.add_argument("races", type=int, help="how many ended races the server has")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), parser.parse_args().races))

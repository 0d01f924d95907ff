"""Leaderboards and profiles over a large made-up history: how long each page takes, and whether racers notice."""

from __future__ import annotations

import argparse
import asyncio
import json
import random
import statistics
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import uvloop
from rig.racers import Tally, drain, fill_rooms, percentile_ms, play
from rig.servers import Server, scratch_server, take_the_other_core

from albert_server.sqlite import scores
from albert_server.sqlite.database import open_writer
from albert_shared.levels import GRADES

RESULTS_FOR_A_PLAYER = 20
RIVALRY_SHARE = 0.02
"""Two regulars meet in this share of all races, and as many are on one popular deal."""
READINGS = 20
RACERS = 400


async def make_history(folder: Path, results: int) -> None:
    """Rated races of four, spread over the past year."""
    players, races, now = results // RESULTS_FOR_A_PLAYER, results // 4, datetime.now(UTC)
    chance = random.Random(1)
    async with open_writer(folder) as db:
        names = [(number, f"player {number}", f"player{number}") for number in range(1, players + 1)]
        await db.executemany("INSERT INTO players (id, name, name_key) VALUES (?, ?, ?)", names)
        race_rows, result_rows, attempt_rows = [], [], []
        for race in range(1, races + 1):
            field = chance.sample(range(3, players + 1), 4)
            if chance.random() < RIVALRY_SHARE:
                field = chance.sample([1, 2, *field[:2]], 4)
            deal = "617" if chance.random() < RIVALRY_SHARE else str(10**15 + race)
            ended = (now - timedelta(days=365 * (1 - race / races))).isoformat(timespec="seconds")
            race_rows.append((race, race, deal, chance.choice(GRADES), ended))
            times = sorted(chance.sample(range(60_000, 900_000), 4))
            for seat, (player, ms) in enumerate(zip(field, times, strict=True)):
                result_rows.append((race, seat, race, player, seat + 1, ms))
                attempt_rows.append((deal, player, race))
        await db.executemany("INSERT INTO races VALUES (?, ?, 'ROOM', 'hosted', ?, ?, 0, 1, 0, ?, 900000)", race_rows)
        await db.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, NULL, 'person', ?, 'finished', 52, 120, 90, ?, 0, NULL, NULL)",
            result_rows,
        )
        await db.executemany(
            "INSERT OR IGNORE INTO attempts (deal, player, race, daily) VALUES (?, ?, ?, 0)", attempt_rows
        )
        await scores.rebuild(db)
        await db.commit()


async def fetch(server: Server, path: str) -> tuple[float, dict[str, int]]:
    began = time.monotonic()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET /api/{quote(path, safe='/?&=')} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if b" 200 " not in head:
        raise SystemExit(f"{path}: {body.decode()}")
    return time.monotonic() - began, json.loads(body)


async def pages(server: Server) -> list[str]:
    """The first and last page of each board, for a reader near the bottom, and the busiest player's profile."""
    [(weakest,)] = server.query("SELECT name FROM careers JOIN players ON id = player ORDER BY merit DESC LIMIT 1")
    paths = ["profile?name=player 1&me=player 2", f"profile?name={weakest}", "results?player=player 1", "results"]
    for board in ("ratings?", "wins?", "wins?period=month&", "times?", "times?period=week&", "deal?deal=617&"):
        first = f"leaderboards/{board}me={weakest}"
        paths += [first, f"{first}&page={(await fetch(server, first))[1]['pages']}"]
    return paths


async def run(results: int) -> None:
    with scratch_server() as server:
        await make_history(server.folder, results)
        began = time.monotonic()
        await server.start()
        print(f"{results:,} results; the server starts in {time.monotonic() - began:.1f} s")
        racers = await fill_rooms(server.url, range(RACERS // 4), tally := Tally())
        await play(racers, 10, 2)
        await drain(racers)
        undisturbed = percentile_ms(tally.latencies, 0.99)
        tally.clear()
        playing = asyncio.create_task(play(racers, 600, 2))
        worst = 0.0
        for path in await pages(server):
            times = []
            for _ in range(READINGS):
                times.append(1000 * (await fetch(server, path))[0])
                await asyncio.sleep(0.02)
            worst = max(worst, *times)
            print(f"{statistics.median(times):6.1f} ms median {max(times):6.1f} ms worst  {path}")
        playing.cancel()
        acks = {"ack_p99_ms_alone": undisturbed, "ack_p99_ms_with_pages": percentile_ms(tally.latencies, 0.99)}
        print(json.dumps({"results": results, "worst_page_ms": round(worst, 1)} | acks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--results", type=int, default=100_000, choices=range(10_000, 5_000_001), metavar="10000-5000000"
    )
    options = parser.parse_args()
    take_the_other_core()
    uvloop.run(run(options.results))


if __name__ == "__main__":
    main()

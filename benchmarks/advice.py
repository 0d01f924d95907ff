"""Ask for hints and reviews about the longest games allowed, and see how long another player's ping has to wait."""

from __future__ import annotations

import argparse
import asyncio
import json
import time

import httpx
from rig.servers import scratch_server, take_the_other_core
from websockets.sync.client import connect as open_socket

from albert_client import connect
from albert_server.http.advice import LONGEST_GAME, MOST_ADVISED_ACTIONS
from albert_shared import Game, Move, deal
from albert_shared.game import MOST_MOVES_IN_ACTION
from albert_shared.solver import solve

DEAL = "2"
SECRET = "a-secret-for-the-benchmark"


def longest_game() -> list[Move]:
    """The start of a win, and then one card to and fro."""
    game = Game(deal(DEAL))
    for move in solve(game.board).moves:
        game.play([move])
        for there in game.board.legal_moves():
            after = game.board.play(there)
            if back := next((each for each in after.legal_moves() if after.play(each) == game.board), None):
                return [*game.moves, *[there, back] * MOST_ADVISED_ACTIONS][:MOST_ADVISED_ACTIONS]
    raise AssertionError("Every win has a move that can be taken back.")


def longest_ping(url: str, is_over: asyncio.Event) -> float:
    """In a thread of its own, so that it times the server and not the benchmark's event loop."""
    longest = 0.0
    with open_socket(url, proxy=None) as socket:
        socket.send('{"type": "hello", "protocol": 2}')
        socket.recv()
        while not is_over.is_set():
            began = time.monotonic()
            socket.send('{"type": "ping", "ref": 1}')
            socket.recv()
            longest = max(longest, time.monotonic() - began)
            time.sleep(0.002)
    return longest


async def run() -> None:
    moves = longest_game()
    bodies = {
        "the first hint, which starts the process": ("hint", json.dumps({"actions": []})),
        "a hint at the start": ("hint", json.dumps({"actions": []})),
        "a hint after 20,000 moves": ("hint", json.dumps({"actions": [[str(move)] for move in moves]})),
        "a rewind after 20,000 moves": ("rewind", json.dumps({"actions": [[str(move)] for move in moves]})),
        "the largest body, of nonsense": ("hint", json.dumps({"actions": [[]] * (LONGEST_GAME // 4 - 4)})),
    }
    with scratch_server(flags=["--action-burst=1000000"]) as server:
        await server.start()
        url = server.url.replace("ws", "http", 1)
        http = httpx.AsyncClient(base_url=url, headers={"X-Player-Secret": SECRET}, trust_env=False, timeout=60)

        async def measure(question: str, method: str, path: str, body: str | None = None) -> None:
            pinging = asyncio.create_task(asyncio.to_thread(longest_ping, server.url, is_over := asyncio.Event()))
            await asyncio.sleep(0.3)
            began = time.monotonic()
            status = (await http.request(method, path, content=body)).status_code
            seconds = round(time.monotonic() - began, 2)
            is_over.set()
            figures = {"status": status, "answered_after_s": seconds, "longest_ping_ms": round(await pinging * 1000)}
            print(json.dumps({"question": question} | figures), flush=True)

        async with http, connect(url, "north", secret=SECRET) as north:
            while len(server.query("SELECT 1 FROM pool")) < 3:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            await north.practice(deal=DEAL)
            race = await north.started()
            await measure("none but the server's health", "GET", "/healthz")
            for question, (route, body) in bodies.items():
                await measure(question, "POST", f"/api/practice/{route}", body)
            for start in range(0, len(moves), MOST_MOVES_IN_ACTION):
                await north.play(*moves[start : start + MOST_MOVES_IN_ACTION])
            await north.resign()
            await north.until(lambda: race.result)
            await measure("a review of 20,000 moves", "GET", f"/api/races/{race.id}/review?seat=0")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    take_the_other_core()
    asyncio.run(run())

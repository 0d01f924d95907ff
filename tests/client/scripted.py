"""A server that a test speaks for, message by message, and messages for it to send."""

import asyncio
import contextlib
import json

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.support.deals import DEAL

WELCOME = {"type": "welcome", "protocol": 2, "id": 1, "name": "north"}
NORTH, SOUTH = ({"id": number, "name": name, "kind": "person"} for number, name in ((1, "north"), (2, "south")))


def room(**fields):
    return {
        "type": "room",
        "code": "ABC",
        "kind": "solo",
        "phase": "racing",
        "settings": {},
        "deal_chosen": False,
        "host": None,
        "members": [NORTH],
        "spectators": [],
        "watching": 0,
        "countdown_ms": None,
        "races": 0,
        "points": [],
        "agreed_to_end": [],
        "title": "Race",
    } | fields


def clock(elapsed_ms=0, **fields):
    return {"elapsed_ms": elapsed_ms, "deadline_ms": None} | fields


def racer(seat=0, **fields):
    counts = dict.fromkeys(["home", "best", "moves", "empty", "reserve", "restarts"], 0)
    return counts | {"seat": seat, "state": "racing", "connected": True, "finish_ms": None} | fields


def run(moves=(), **fields):
    """One action for each move."""
    return {"seat": 0, "n": len(moves), "actions": [[str(move)] for move in moves], "state": "racing"} | fields


def race(**fields):
    return {
        "type": "race",
        "race": 1,
        "deal": DEAL,
        "difficulty": None,
        "strict": False,
        "rated": False,
        "open_boards": False,
        "clock": clock(),
        "racers": [NORTH, SOUTH],
        "progress": [racer(0), racer(1)],
        "run": run(),
    } | fields


def progress(*racers, **fields):
    return {"type": "progress", "race": 1, "clock": clock(), "racers": racers} | fields


def standing(name="north", **fields):
    counts = dict.fromkeys(["home", "moves", "seat", "actions"], 0)
    usual = {"name": name, "place": 1, "finished": False, "seconds": None, "state": "racing", "kind": "person"}
    return counts | usual | fields


def result(*players, **fields):
    return {
        "id": 1,
        "deal": DEAL,
        "kind": "solo",
        "difficulty": None,
        "strict": False,
        "rated": False,
        "seconds": 60,
        "ended_at": "2026-03-11T12:00:00Z",
        "players": players or [standing()],
    } | fields


class ScriptedServer:
    """It welcomes each connection, and then says nothing that the test does not."""

    def __init__(self, welcome=WELCOME):
        self.connections = 0
        self._welcome, self._heard = welcome, asyncio.Queue()

    async def __aenter__(self):
        self._listener = await serve(self._talk, "127.0.0.1", 0, close_timeout=0.1)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        await self._listener.wait_closed()

    async def next(self):
        """The client's next message, on whichever connection."""
        return await self._heard.get()

    async def send(self, *events):
        for event in events:
            await self._socket.send(json.dumps(event))

    async def agree(self, request, *events):
        await self.send(*events, {"type": "done", "ref": request["ref"]})

    async def refuse(self, request, code):
        await self.send({"type": "error", "ref": request["ref"], "code": code, "message": "No."})

    def drop(self):
        self._socket.transport.abort()

    async def _talk(self, socket):
        with contextlib.suppress(ConnectionClosed):
            await socket.recv()
            self._socket = socket
            self.connections += 1
            await self.send(self._welcome)
            async for frame in socket:
                self._heard.put_nowait(json.loads(frame))

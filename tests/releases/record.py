"""Record what a release stores and says: .venv/bin/python -m tests.releases.record NUMBER

Run it once, when the release is made. The files are never edited afterwards.
"""

import asyncio
import contextlib
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import httpx

from albert_client import connect
from albert_client.files.profile import Profile
from albert_shared import GameFile
from albert_shared.protocol import RoomSettings
from tests.support.deals import DEAL, line_to, win
from tests.support.server import RealServer, finish, play, start_race

ROUTES = [
    *("results", "races/1", "races/2", "profile?name=north&me=Zoë"),
    *(f"leaderboards/{board}" for board in ("ratings", "wins", "times", "daily", f"deal?deal={DEAL}")),
]


def hello(name):
    return {"type": "hello", "protocol": 1, "name": name, "secret": f"a-recorded-secret-of-{name}"}


# Who sends what. CODE stands for the room's code, and a number lets that many seconds pass.
SCRIPT = [
    ("north", hello("north")),
    ("south", hello("south")),
    ("page", {"type": "hello", "protocol": 1}),
    ("north", {"type": "host", "ref": 1, "settings": {"deal": DEAL, "public": True}, "bots": ["page"]}),
    ("south", {"type": "follow_lobby", "ref": 1}),
    ("south", {"type": "join", "ref": 2, "code": "CODE"}),
    ("page", {"type": "join", "ref": 1, "code": "CODE", "watch": True}),
    ("north", {"type": "add_bot", "ref": 2, "level": "king"}),
    ("north", {"type": "kick", "ref": 3, "member": -1}),
    ("north", {"type": "kick", "ref": 4, "member": -2}),
    ("north", {"type": "configure", "ref": 5, "settings": {"open_boards": True, "time_limit": 600}}),
    ("south", {"type": "say", "ref": 3, "text": "Good luck"}),
    ("north", {"type": "mute", "ref": 6, "member": 2}),
    ("south", {"type": "start", "ref": 4}),
    ("north", {"type": "ready", "ref": 7}),
    ("south", {"type": "ready", "ref": 5}),
    ("page", {"type": "watch", "ref": 2, "seat": 0}),
    ("north", {"type": "act", "race": 1, "n": 1, "moves": ["AS-F", "AD-F"]}),
    ("north", {"type": "act", "race": 1, "n": 2, "moves": ["KH-1"]}),
    (None, 60),
    ("north", {"type": "act", "race": 1, "n": 2, "do": "undo"}),
    ("south", {"type": "act", "race": 1, "n": 1, "do": "restart"}),
    ("north", {"type": "act", "race": 1, "n": 3, "moves": [str(move) for move in win()]}),
    (None, 5),
    ("north", {"type": "end_race", "ref": 8}),
    ("north", {"type": "reset_points", "ref": 9}),
    ("north", {"type": "hand_over", "ref": 10, "member": 2}),
    ("north", {"type": "leave", "ref": 11}),
    ("north", {"type": "challenge", "ref": 12, "race": 1}),
    ("north", {"type": "act", "race": 2, "n": 1, "do": "resign"}),
    ("north", {"type": "solo", "ref": 13, "practice": True, "deal": "617"}),
    ("north", {"type": "pause", "ref": 14}),
    ("north", {"type": "daily", "ref": 15}),
    ("north", {"type": "quick_match", "ref": 16}),
    ("north", {"type": "rename", "ref": 17, "name": "northeast"}),
    ("north", {"type": "replace_secret", "ref": 18, "secret": "another-recorded-secret"}),
    ("thief", hello("south") | {"secret": "not-the-secret-of-south"}),
]


async def record_exchange(server, folder):
    wires, code, steps = {}, "CODE", []
    for who, what in SCRIPT:
        if who:
            wires[who] = wires.get(who) or await server.wire(hello=False)
            await wires[who].socket.send(json.dumps(what).replace("CODE", code))
        else:
            await server.advance(what)
        heard = {name: await all_that_comes(wire) for name, wire in wires.items()}
        if who and what["type"] == "host":
            code = wires[who].last("room")["code"]
        steps.append({"who": who, "does": what, "heard": {name: each for name, each in heard.items() if each}})
    lines = "".join(f"{json.dumps(step, ensure_ascii=False)}\n" for step in steps)
    (folder / "exchange.jsonl").write_text(lines.replace(code, "CODE"), encoding="utf-8")


async def all_that_comes(wire):
    heard = []
    with contextlib.suppress(TimeoutError):
        while not heard or heard[-1]["type"] != "bye":
            heard.append(await asyncio.wait_for(wire.next(), 0.15))
    return heard


async def record_storage(server, folder):
    """Ended races of each sort, and a race and a practice game that are under way."""
    async with connect(server.url, "north") as north, connect(server.url, "Zoë") as zoe:
        await north.host(RoomSettings(), bots=["queen"])
        await zoe.join(north.room.code)
        await start_race([north, zoe])
        await play(zoe, line_to(9, zoe.race.deal))
        await zoe.undo()
        await server.advance(95.5)
        await finish(north)
        await zoe.resign()
        for enter in (lambda: zoe.solo(deal=DEAL), zoe.daily):
            await enter()
            await zoe.started()
            await server.advance(200)
            await finish(zoe)
        await zoe.practice(deal=DEAL)
        await zoe.started()
        await play(zoe, win()[:7])
        await zoe.join(north.room.code)
        await start_race([north, zoe])
        await server.advance(20)
        await play(north, win(north.race.deal)[:12])
        await north.undo()
        await server.advance(1)

        async with httpx.AsyncClient(trust_env=False) as http:
            answers = {route: (await http.get(f"{server.url}/api/{route}")).json() for route in ROUTES}
        game = GameFile(north.race.deal, tuple(north.race.game.moves))
        facts = {"server": server.url, "date": server.clock.date.isoformat(), "answers": answers}
        (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", encoding="utf-8")
        (folder / "game.txt").write_text(str(game))
        shutil.copy(Profile.path(), folder / "profile.json")
        with contextlib.closing(sqlite3.connect(server.database)) as db:
            db.execute("VACUUM INTO ?", [str(folder / "database.sqlite")])


async def main(folder):
    folder.mkdir()
    for record in (record_exchange, record_storage):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["KING_ALBERT_HOME"] = scratch
            server = RealServer(Path(scratch) / "server")
            await server.start()
            try:
                await record(server, folder)
            finally:
                await server.close()


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).with_name(sys.argv[1])))

"""Race real clients through kill -9 after kill -9 and cut connections, then compare what they were told with the disk.

The exit status is 1 if anything was lost or doubled.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import json
import os
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rig.servers import Server, scratch_server

from albert_client import Client, ClientError, connect
from albert_shared import Move, deal
from albert_shared.game import Verb
from albert_shared.protocol import RoomSettings, events
from albert_shared.protocol.records import RaceResult
from albert_shared.runs import unpack
from albert_shared.solver import solve

ROOM = 4
KNOWN_DEAL = "2"
"""Half of the rooms race this one to a finish. The others play rated races at random, and resign."""
PATIENCE = 120

Action = tuple[Verb, tuple[Move, ...]]
Place = tuple[int, int, int]
"""A race, a seat and an action's number."""


@dataclass
class Told:
    """All that the clients did, and were told."""

    made: defaultdict[Place, set[Action]] = field(default_factory=lambda: defaultdict(set))
    acknowledged: defaultdict[Place, list[Action]] = field(default_factory=lambda: defaultdict(list))
    results: defaultdict[int, set[RaceResult]] = field(default_factory=lambda: defaultdict(set))
    started: set[int] = field(default_factory=set)


class Player:
    def __init__(self, client: Client, told: Told, win: Sequence[Move], chance: random.Random) -> None:
        self.client, self.is_going_home = client, False
        self._told, self._win, self._chance = told, win, chance
        client.listen(self._note)

    async def play(self) -> None:
        """Online or not, as a person would."""
        while True:
            await asyncio.sleep(self._chance.uniform(0.05, 0.6))
            race, me = self.client.race, self.client.me
            if race and race.playing:
                self._act(self._choose())
            elif me and me.ready == self.is_going_home:
                with contextlib.suppress(ClientError):
                    await self.client.ready(not self.is_going_home)

    def cut_connection(self) -> bool:
        if connection := self.client._link._connection:
            connection.transport.abort()
        return connection is not None

    def _choose(self) -> Action:
        race, roll = self.client.race, self._chance.random()
        assert race
        if self.is_going_home or roll < (0.002 if race.deal == KNOWN_DEAL else 0.03):
            return "resign", ()
        if len(race.game) and (roll < 0.2 or race.board.status == "lost"):
            return "undo", ()
        if race.deal == KNOWN_DEAL:
            return "play", tuple(self._win[len(race.game.moves) :][: self._chance.randint(1, 8)])
        legal = race.board.legal_moves()
        return ("play", (self._chance.choice(legal),)) if legal else ("resign", ())

    def _act(self, action: Action) -> None:
        race = self.client.race
        assert race and race.seat is not None
        stored = race._act(*action)
        place = race.id, race.seat, race._run.pending[-1].n
        self._told.made[place].add(action)
        acknowledged = self._told.acknowledged
        stored.add_done_callback(lambda _: None if stored.exception() else acknowledged[place].append(action))

    def _note(self, event: object) -> None:
        if isinstance(event, events.RaceState):
            self._told.started.add(event.race)
        elif isinstance(event, events.RaceEnded):
            self._told.results[event.result.id].add(event.result)


def audit(server: Server, told: Told) -> dict[str, int]:
    """Each of these counts is 0 if all is well."""
    stored = {
        (race, seat, n): (action.verb, action.moves)
        for race, seat, run in server.query("SELECT race, seat, actions FROM runs")
        for n, action in enumerate(unpack(run), 1)
    }
    races = {race for (race,) in server.query("SELECT id FROM races")}
    raced = Counter(player for (player,) in server.query("SELECT player FROM results"))
    credited = Counter(dict(server.query("SELECT player, races FROM careers")))
    # A number that was acknowledged twice was lost in between, even if the same move was then made again.
    kept = sum(stored.get(place) == actions[-1] for place, actions in told.acknowledged.items())
    told_twice = sum(len(results) - 1 for results in told.results.values())
    return {
        "acknowledged_actions_lost": sum(map(len, told.acknowledged.values())) - kept,
        "actions_doubled": sum(action not in told.made[place] for place, action in stored.items()),
        "results_doubled": told_twice + len(races - told.started) + (credited - raced).total(),
        "results_lost": len(told.started - races) + (raced - credited).total(),
    }


async def seat(clients: Sequence[Client]) -> None:
    for number, first in enumerate(range(0, len(clients), ROOM)):
        host, *guests = clients[first : first + ROOM]
        await host.host(RoomSettings(deal=KNOWN_DEAL if number % 2 else None, difficulty="any"))
        assert host.room
        await asyncio.gather(*(guest.join(host.room.code) for guest in guests))


async def torment(server: Server, players: Sequence[Player], kills: int, chance: random.Random) -> int:
    """Returns how many connections were cut."""
    cuts = 0
    for kill in range(1, kills + 1):
        # Most kills find nearly everybody back and racing, and some catch the crowd as it returns.
        async with asyncio.timeout(PATIENCE):
            wanted = len(players) * chance.choice([0.3, 0.95, 0.95])
            while sum(player.client.status == "online" for player in players) < wanted:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        for _ in range(chance.randint(5, 25)):
            await asyncio.sleep(0.1)
            cuts += chance.choice(players).cut_connection()
        server.kill()
        print(f"kill {kill} of {kills}", end="\r", file=sys.stderr)
        await server.start()
    return cuts


async def run(count: int, kills: int, seed: int) -> tuple[dict[str, int], dict[str, int]]:
    chance, told, win, began = random.Random(seed), Told(), solve(deal(KNOWN_DEAL)).moves, time.monotonic()
    with scratch_server() as server:
        os.environ |= {"KING_ALBERT_HOME": str(server.folder / "home"), "KING_ALBERT_SPEED_CHECK": "false"}
        await server.start()
        async with contextlib.AsyncExitStack() as stack:
            visits = (connect(server.url, f"racer {n}", secret=f"soak-secret-{n:020}") for n in range(count))
            clients = [await stack.enter_async_context(visit) for visit in visits]
            await seat(clients)
            players = [Player(client, told, win, chance) for client in clients]
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(player.play()) for player in players]
                cuts = await torment(server, players, kills, chance)
                await go_home(server, players)
                for task in playing:
                    task.cancel()
            faults = audit(server, told)
        [(races, finishes)] = server.query("SELECT count(DISTINCT race), count(finish_ms) FROM results")
    size = {"clients": count, "kills": kills, "connections_cut": cuts, "races": races, "finishes": finishes}
    acknowledged = sum(map(len, told.acknowledged.values()))
    return size | {"actions_acknowledged": acknowledged, "seconds": round(time.monotonic() - began)}, faults


async def go_home(server: Server, players: Sequence[Player]) -> None:
    """Wait until every race has ended. One that never does is found by the audit."""

    def is_done(client: Client) -> bool:
        waiting = client.room and client.room.phase == "waiting" and not (client.me and client.me.ready)
        return client.status == "online" and bool(waiting) and not (client.race and client.race.unconfirmed)

    for player in players:
        player.is_going_home = True
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while server.query("SELECT 1 FROM running_races") or not all(is_done(each.client) for each in players):  # noqa: ASYNC110
                await asyncio.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    size, faults = asyncio.run(run(arguments.clients, arguments.kills, arguments.seed))
    print(json.dumps(size | faults, indent=2))
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()

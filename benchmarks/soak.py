"""Race real clients through kill -9, stalls, full disks, lost answers and cut connections, and audit the records.

The exit status is 1 if anything was lost or doubled, a time is shorter than the truth, or a fault changed a place.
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
from collections import Counter
from collections.abc import Callable, Sequence

from rig.audit import Action, TrueRun, Truth, audit_actions, audit_results
from rig.servers import Server, scratch_server

from albert_client import Client, ClientError, connect
from albert_shared import Move, deal
from albert_shared.protocol import RoomSettings, events
from albert_shared.solver import solve

ROOM = 4
KNOWN_DEAL = "2"
"""Half of the rooms race this one to a finish. The others play rated races at random, and resign."""
PATIENCE = 120
OTHER_FAULTS = 0.1
"""The chance of a stall between two kills, and the same for a full disk."""


class Player:
    def __init__(self, client: Client, truth: Truth, win: Sequence[Move], chance: random.Random) -> None:
        self.client, self.is_going_home = client, False
        self._truth, self._win, self._chance = truth, win, chance
        self._is_cut_off = False
        client.listen(self._note)

    async def play(self) -> None:
        """Through any outage of the server. A racer's own network does cost time, so there they wait."""
        while True:
            await asyncio.sleep(self._chance.uniform(0.05, 0.6))
            race, me = self.client.race, self.client.me
            if race and race.playing:
                if not self._is_cut_off:
                    self._act(self._choose())
            elif me and me.ready == self.is_going_home:
                with contextlib.suppress(ClientError):
                    await self.client.ready(not self.is_going_home)

    async def cut_connection(self, *, deaf_for: float = 0) -> bool:
        """While it is deaf, its requests and actions get through, and the answers are lost."""
        connection, race = self.client._link._connection, self.client.race
        if not connection or self._is_cut_off or (race and race.unconfirmed):
            return False
        connection.transport.pause_reading()
        await asyncio.sleep(deaf_for)
        self._is_cut_off = True
        await asyncio.sleep(0.05)  # a reset would take the last action out of the server's socket
        connection.transport.abort()
        return True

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
        race, (verb, moves) = self.client.race, action
        assert race and race.seat is not None
        run, board, now = self._truth.runs[race.id, race.seat], race.board, time.monotonic()
        for move in moves:
            board = board.play(move)
            run.best = max(run.best, board.home)
        run.finished_at = now if run.best == 52 else None
        stored = race._act(verb, moves)
        place = race.id, race.seat, race._run.pending[-1].n
        self._truth.made[place].add(action)
        acknowledged = self._truth.acknowledged
        stored.add_done_callback(lambda _: None if stored.exception() else acknowledged[place].append(action))

    def _note(self, event: object) -> None:
        if isinstance(event, events.RaceState) and event.run:
            self._truth.runs.setdefault((event.race, event.run.seat), TrueRun(dealt_at=time.monotonic()))
            self._is_cut_off = False
        elif isinstance(event, events.RaceEnded):
            self._truth.results[event.result.id].add(event.result)
        elif isinstance(event, events.RoomState) and event.phase != "racing":
            self._is_cut_off = False


async def seat(clients: Sequence[Client]) -> None:
    for number, first in enumerate(range(0, len(clients), ROOM)):
        host, *guests = clients[first : first + ROOM]
        await host.host(RoomSettings(deal=KNOWN_DEAL if number % 2 else None, difficulty="any"))
        assert host.room
        await asyncio.gather(*(guest.join(host.room.code) for guest in guests))


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def make_faults(server: Server, players: Sequence[Player], kills: int, chance: random.Random) -> Counter[str]:
    made = Counter(kills=kills)
    for kill in range(1, kills + 1):
        # Most kills find nearly everybody back and racing, and some catch the crowd as it returns.
        wanted = len(players) * chance.choice([0.3, 0.95, 0.95])
        await until(lambda wanted=wanted: sum(player.client.status == "online" for player in players) >= wanted)
        cut, deaf = chance.sample(players, 2)
        seconds = chance.uniform(0.2, 1)
        was_cut, was_deaf, _ = await asyncio.gather(
            cut.cut_connection(), deaf.cut_connection(deaf_for=seconds), asyncio.sleep(seconds)
        )
        made.update(connections_cut=was_cut, spells_of_lost_answers=was_deaf)
        for name, fault in (("stalls", server.stalled), ("full_disks", server.with_full_disk)):
            if chance.random() < OTHER_FAULTS:
                made[name] += 1
                with fault():
                    await asyncio.sleep(chance.uniform(0.5, 3))
                await asyncio.sleep(chance.choice([0, 1.2]))
        server.kill()
        print(f"kill {kill} of {kills}", end="\r", file=sys.stderr)
        await server.start()
    return made


async def run(options: argparse.Namespace) -> tuple[dict[str, int], dict[str, int]]:
    chance, truth, win, began = random.Random(options.seed), Truth(), solve(deal(KNOWN_DEAL)).moves, time.monotonic()
    with scratch_server(commit=options.server) as server:
        os.environ |= {"KING_ALBERT_HOME": str(server.folder / "home"), "KING_ALBERT_SPEED_CHECK": "false"}
        server.expected += [b"Cannot write to the database", b"stood still"]
        await server.start()
        async with contextlib.AsyncExitStack() as stack:
            visits = (connect(server.url, f"racer {n}", secret=f"soak-secret-{n:020}") for n in range(options.clients))
            clients = [await stack.enter_async_context(visit) for visit in visits]
            await seat(clients)
            players = [Player(client, truth, win, chance) for client in clients]
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(player.play()) for player in players]
                made = await make_faults(server, players, options.kills, chance)
                await go_home(server, players)
                for task in playing:
                    task.cancel()
            faults = audit_actions(server, truth)
        [(races,)] = server.query("SELECT count(*) FROM races")
    seen, wrong = audit_results(truth)
    acknowledged = sum(map(len, truth.acknowledged.values()))
    size = {"clients": options.clients, **made, "races": races, "actions_acknowledged": acknowledged, **seen}
    return size | {"seconds": round(time.monotonic() - began)}, faults | wrong


async def go_home(server: Server, players: Sequence[Player]) -> None:
    """Wait until every race has ended. One that never does is found by the audit."""

    def is_done(client: Client) -> bool:
        waiting = client.room and client.room.phase == "waiting" and not (client.me and client.me.ready)
        return client.status == "online" and bool(waiting) and not (client.race and client.race.unconfirmed)

    for player in players:
        player.is_going_home = True
    with contextlib.suppress(TimeoutError):
        await until(
            lambda: all(is_done(each.client) for each in players) and not server.query("SELECT 1 FROM running_races")
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--server", metavar="COMMIT", help="run that commit's server, to see what the audit finds")
    size, faults = asyncio.run(run(parser.parse_args()))
    print(json.dumps(size | faults, indent=2))
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()

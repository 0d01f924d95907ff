"""A racer on a bare WebSocket, for tests of what exactly the server says."""

from albert_shared import Board, Game, Move
from tests.support.deals import win
from tests.support.visitors import Visitor
from tests.support.wire import secret_of


class Seat:
    def __init__(self, server, name, wire):
        self.server, self.name, self.wire = server, name, wire
        self.id = wire.last("welcome")["id"]

    @classmethod
    async def connect(cls, server, name, **hello):
        wire = await server.wire(hello=False)
        assert (await wire.hello(name, **hello))["type"] == "welcome"
        return cls(server, name, wire)

    @property
    def room(self):
        return self.wire.last("room")

    async def ask(self, kind, **fields):
        answer = await self.wire.ask(kind, **fields)
        assert answer["type"] == "done", answer

    async def refusal(self, kind, **fields):
        return (await self.wire.ask(kind, **fields))["code"]

    async def heard(self, kind):
        """Every message of that type that the server has sent so far."""
        await self.ask("follow_lobby", on=False)  # its answer comes behind them
        return [each for each in self.wire.heard if each["type"] == kind]

    async def latest_room(self):
        """After a tick."""
        await self.server.advance(1)
        return (await self.heard("room"))[-1]

    async def begin(self, kind, **fields):
        """Send a request that leads into a race, and wait for that."""
        await self.wire.send(kind, **fields)
        await self.dealt()

    async def dealt(self):
        self.race = await self.wire.next("race", "error")
        assert self.race["type"] == "race", self.race
        actions = [list(map(Move.parse, action)) for action in self.race["run"]["actions"]]
        self.game, self.n = Game(Board.model_validate(self.race["start"]), actions), self.race["run"]["n"]

    async def act(self, *moves, do="play"):
        answer = await self.wire.act(self.race["race"], self.n + 1, *moves, do=do)
        if answer["type"] == "ack":
            self.n += 1
            self.game.do(do, moves)
        return answer

    def rest_of_win(self):
        return win(self.race["deal"])[len(self.race["opening"]) + len(self.game.moves) :]

    async def finish(self, seconds=0):
        await self.server.advance(seconds)
        assert (await self.act(*self.rest_of_win()))["type"] == "ack"

    async def result(self):
        while not any(
            each["type"] == "result" and each["result"]["id"] == self.race["race"] for each in self.wire.heard
        ):
            await self.wire.next("result")
        return self.wire.last("result")["result"]

    async def win_alone(self, seconds=0, **solo):
        await self.begin("solo", **solo)
        await self.finish(seconds)
        return await self.result()

    async def get(self, route):
        async with Visitor(self.server, secret_of(self.name)) as api:
            return await api.ask(route)


async def seated(server, *names, bots=(), **settings):
    """In one room, the host first. Nobody is ready."""
    host, *guests = seats = [await Seat.connect(server, name) for name in names]
    await host.ask("host", settings=settings, bots=bots)
    for guest in guests:
        await guest.ask("join", code=host.room["code"])
    return seats


async def start(seats):
    for seat in seats:
        await seat.wire.send("ready")
    for seat in seats:
        await seat.dealt()

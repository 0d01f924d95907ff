import json

from websockets.asyncio.client import connect

from albert_shared.protocol import PROTOCOL


def secret_of(name):
    return f"secret-for-tests-only-{name.encode().hex()}"[:128]


def shows(part, whole):
    """Whether `whole` has all that `part` shows of it."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and shows(part[key], whole[key]) for key in part)
    if isinstance(part, list):
        return len(part) == len(whole) and all(map(shows, part, whole))
    return part == whole


class Wire:
    """A bare WebSocket, with none of the client library's manners. `heard` keeps every message read."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self._ref = 1000

    @classmethod
    async def open(cls, url, **options):
        return cls(
            await connect(url.replace("http", "ws", 1), proxy=None, compression=None, close_timeout=0.1, **options)
        )

    async def hello(self, name=None, **fields):
        """Returns the answer, whatever it is."""
        identity = {"name": name, "secret": secret_of(name)} if name else {}
        await self.send("hello", **{"protocol": PROTOCOL} | identity | fields)
        return await self.next()

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind} | fields))

    async def next(self, *kinds):
        """The next message, or the next of these types."""
        while True:
            self.heard.append(json.loads(await self.socket.recv()))
            if not kinds or self.heard[-1]["type"] in kinds:
                return self.heard[-1]

    async def ask(self, kind, **fields):
        """Returns the `done` or the `error`."""
        self._ref += 1
        await self.send(kind, ref=self._ref, **fields)
        while (answer := await self.next("done", "error"))["ref"] != self._ref:
            pass
        return answer

    async def act(self, race, n, *moves, do="play"):
        """Returns the `ack` or the refusal."""
        await self.send("act", race=race, n=n, do=do, moves=[str(move) for move in moves])
        return await self.next("ack", "refused", "error")

    def last(self, kind):
        return next(message for message in reversed(self.heard) if message["type"] == kind)

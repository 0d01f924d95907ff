"""The baseline: the least that a server on websockets can do with a message. Run with a port."""

import contextlib
import sys

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from albert_server.garbage import collect_garbage


async def echo(connection: ServerConnection) -> None:
    with contextlib.suppress(ConnectionClosed):
        async for message in connection:
            await connection.send(message)


async def main() -> None:
    async with serve(echo, "127.0.0.1", int(sys.argv[1]), compression=None, ping_interval=None, backlog=4096) as server:
        await collect_garbage(lambda: len(server.connections))


if __name__ == "__main__":
    uvloop.run(main())

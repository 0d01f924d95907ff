"""The baseline: the least that a server on websockets can do with a message. Run with a port."""

import asyncio
import contextlib
import sys

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from albert_server.process import tune_garbage_collection


async def echo(connection: ServerConnection) -> None:
    with contextlib.suppress(ConnectionClosed):
        async for message in connection:
            await connection.send(message)


async def main() -> None:
    async with serve(echo, "127.0.0.1", int(sys.argv[1]), compression=None, backlog=4096):
        tune_garbage_collection()
        await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(main())

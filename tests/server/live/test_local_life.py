"""When a local server listens on the LAN, and when it exits."""

import asyncio
import socket

import pytest

from albert_client import connect
from albert_server.local import LINGER, live_locally
from tests.support.server import eventually

LAN = "127.0.0.2"


@pytest.fixture
async def life(server):
    living = asyncio.create_task(live_locally(server.server, lambda: [LAN]))
    await asyncio.sleep(0)
    yield living
    living.cancel()


def is_on_the_lan(server):
    with socket.socket() as probe:
        return probe.connect_ex((LAN, server.settings.port)) == 0


async def pass_time(server, seconds):
    for _ in range(seconds):
        await server.advance(1)
        await asyncio.sleep(0)


async def test_it_is_on_the_lan_only_while_a_hosted_room_exists(server, life):
    north = await server.player("north")
    await north.practice()
    await pass_time(server, 2)
    assert not is_on_the_lan(server)

    await north.host()
    await eventually(lambda: is_on_the_lan(server))
    assert north.invite.startswith(f"http://{LAN}:")
    async with connect(north.invite.partition("/r/")[0], "south") as south:
        await south.join(north.room.code)
        await north.leave()
        await pass_time(server, 2)
        assert is_on_the_lan(server)
    await eventually(lambda: not is_on_the_lan(server))


async def test_it_lives_while_anyone_is_connected_and_exits_soon_after(server, life):
    north = await server.player("north")
    await north.practice()
    await pass_time(server, 3 * LINGER)
    await north.close()
    await eventually(lambda: not server.connections)
    await pass_time(server, LINGER - 2)
    assert not life.done()
    await pass_time(server, 4)
    assert life.done()
    assert len(server.sql("SELECT * FROM running_races")) == 1


async def test_a_room_without_a_race_is_not_kept_to_open_the_lan_at_the_next_start(server, life):
    north = await server.wire("north")
    await north.ask("host")
    north.socket.transport.abort()
    await eventually(lambda: not server.connections)
    await pass_time(server, LINGER + 3)
    assert (life.done(), server.sql("SELECT * FROM rooms")) == (True, [])


async def test_a_visit_between_two_looks_counts_as_company(server, life):
    await pass_time(server, LINGER - 2)
    await server.api.results()
    await pass_time(server, LINGER - 2)
    assert not life.done()

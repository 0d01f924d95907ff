"""When a local server listens on the LAN, and when it exits."""

import asyncio
import socket

import pytest

from albert_client import Api, connect
from albert_server.local import BROWSER_LINGER, GUEST_LINGER, LINGER, live_locally
from tests.support.server import eventually
from tests.support.visitors import Visitor
from tests.support.wire import secret_of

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
    assert len(server.sql("SELECT * FROM parked_games")) == 1


async def test_a_tournament_keeps_it_up_and_on_the_lan_without_its_organiser(server, life):
    north = await server.wire("north")
    await north.ask("new_tournament")
    await north.socket.close()
    await pass_time(server, 3 * LINGER)
    await eventually(lambda: is_on_the_lan(server))
    assert not life.done()
    back = await server.wire("north")
    await back.ask("direct_tournament", code=north.last("entry")["tournament"], do="cancel")
    await pass_time(server, 2)
    assert not is_on_the_lan(server)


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


async def test_once_a_browser_has_come_it_waits_half_an_hour_for_the_next(server, life):
    async with Visitor(server) as browser:
        await browser.get("/")
    await pass_time(server, BROWSER_LINGER - 2)
    assert not life.done() and not is_on_the_lan(server)
    await pass_time(server, 4)
    assert life.done()


async def test_it_waits_on_the_lan_for_a_device_that_is_to_be_linked_from_elsewhere(server, life):
    api = Api(server.url, secret=secret_of("north"))
    await (await server.player("north")).close()
    await api.link_code(same_machine=True)
    await pass_time(server, 2)
    assert not is_on_the_lan(server)
    offer = await api.link_code()
    await pass_time(server, offer.seconds - 2)
    await eventually(lambda: is_on_the_lan(server))
    await pass_time(server, 4)
    assert life.done()


async def test_a_guests_browser_can_read_on_after_the_room_has_closed(server, life):
    async with Visitor(server) as browser:
        await browser.get("/")
    [north] = await server.room("north")
    await eventually(lambda: is_on_the_lan(server))
    guest = await server.wire("guest", local_addr=("127.0.0.3", 0))
    await north.leave()
    await pass_time(server, 2 * GUEST_LINGER)
    await guest.socket.close()
    await server.disconnected("guest")
    await pass_time(server, GUEST_LINGER - 2)
    assert not server.server.lobby.rooms and is_on_the_lan(server)
    await pass_time(server, 4)
    assert not is_on_the_lan(server)

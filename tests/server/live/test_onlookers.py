"""A projector sees what its owner may see, and for no longer."""

import pytest

from albert_server.cli.data_folder import give_order
from albert_server.live.admin.orders import AboutPlayer
from tests.support.seats import Seat, seated
from tests.support.wire import secret_of


@pytest.fixture
async def locked(server):
    host, owner = await seated(server, "north", "south")
    await host.ask("set_door", door="locked")
    projector = await Seat.connect(server, "south", onlooker=True)
    await projector.ask("join", code=host.room["code"], watch=True)
    return host, owner, projector


async def test_it_leaves_the_room_when_its_owner_is_kicked(locked):
    host, owner, projector = locked
    await host.ask("kick", member=owner.id)
    assert (await projector.wire.next("left"))["code"] == "kicked"
    assert await projector.refusal("join", code=host.room["code"], watch=True) == "room_locked"


@pytest.mark.parametrize(("verb", "code"), [("ban", "banned"), ("reset-secret", "secret_replaced")])
async def test_it_is_shut_out_with_its_owner(server, locked, verb, code):
    assert (await give_order(server.settings.data_dir, AboutPlayer(verb=verb, name="south"))).done
    assert (await locked[2].wire.next("bye"))["code"] == code


async def test_it_is_shut_out_when_its_secret_is_replaced(locked):
    _, owner, projector = locked
    await owner.ask("replace_secret", secret=secret_of("another"))
    assert (await projector.wire.next("bye"))["code"] == "secret_replaced"


async def test_it_is_shut_out_when_its_device_is_revoked(server, locked):
    lobby = server.server.lobby
    first = await lobby.devices.find(secret_of("south"))
    offer = await lobby.devices.offer_link(first, same_machine=False)
    second = await lobby.devices.link("127.0.0.1", offer.code, secret_of("another"), "Phone", None)
    await lobby.devices.revoke(second, first.id)
    assert (await locked[2].wire.next("bye"))["code"] == "secret_replaced"

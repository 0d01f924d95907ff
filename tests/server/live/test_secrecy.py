"""What goes over the wire, seen from bare sockets."""

import json
import re

import pytest

from albert_shared import deal
from tests.support.deals import PROVED, win

CARD = re.compile(r'"[A2-9TJQK][CDHS](-[1-9F])?"')


async def everything_heard(server, wire):
    await server.advance(5)
    await wire.ask("follow_lobby")
    for message in wire.heard:
        if message["type"] == "race":  # the opening board says no more than the deal's number does
            assert message.pop("start") == deal(message["deal"]).model_dump(mode="json")
    heard, wire.heard = json.dumps(wire.heard), []
    return heard


@pytest.mark.parametrize("chosen", [None, "98765432109876543210"])
async def test_nobody_learns_the_deal_before_the_start(serve, chosen):
    server = await serve(countdown=30)
    host, guest, spectator, page, passer_by = [await server.wire(name) for name in ("host", "guest", "fan", None, None)]
    await passer_by.ask("follow_lobby")
    await host.ask("host", settings={"deal": chosen, "public": True, "open_boards": True}, bots=["page"])
    code = host.last("room")["code"]
    for wire in (guest, spectator, page):
        await wire.ask("join", code=code, watch=wire is not guest)
    await host.ask("ready")
    await guest.ask("ready")
    while guest.last("room")["phase"] != "countdown":
        await guest.next("room")
    assert (await page.ask("watch", seat=0))["type"] == "error"

    before = [await everything_heard(server, wire) for wire in (host, guest, spectator, page, passer_by)]
    await server.advance(5)
    await server.advance(5)
    number = (await guest.next("race"))["deal"]
    assert number == chosen or number in PROVED
    for heard in before:
        assert code in heard
        assert f'"{number}"' not in heard
        assert not CARD.search(heard)
    assert f'"{number}"' not in await everything_heard(server, passer_by)


@pytest.mark.parametrize("open_boards", [False, True])
async def test_nobody_sees_a_board_or_a_move_that_they_may_not(server, open_boards):
    [north] = await server.room("north", players=3, open_boards=open_boards)
    rival, quitter, late, page = [await server.wire(name) for name in ("rival", "quitter", "late", None)]
    for wire in (rival, quitter):
        await wire.ask("join", code=north.room.code)
        await wire.ask("ready")
    await north.ready()
    race = await north.started()
    await north.play(*win(race.deal)[:10])
    for wire in (late, page):
        await wire.ask("join", code=north.room.code)
    await quitter.act(race.id, 1, do="resign")
    # Coming back as a spectator does not get a racer any further.
    await rival.ask("leave")
    await rival.ask("join", code=north.room.code, watch=True)

    may_watch = {rival: False, quitter: True, late: open_boards, page: open_boards}
    for wire, allowed in may_watch.items():
        assert ((await wire.ask("watch", seat=race.seat))["type"] == "done") is allowed
    await north.play(*win(race.deal)[10:20])
    for wire, allowed in may_watch.items():
        await server.advance(1)
        await wire.ask("follow_lobby")
        if allowed:
            assert wire.last("board")["board"] == north.race.board.model_dump(mode="json")
        heard = await everything_heard(server, wire)
        assert '"moves": 20' in heard
        assert bool(CARD.search(heard)) is allowed
    assert await server.api.results() == []


async def test_the_right_to_watch_does_not_carry_over_to_the_next_race(server):
    [north] = await server.room("north", players=2)
    rival = await server.wire("rival")
    await rival.ask("join", code=north.room.code)
    for first in (True, False):
        await rival.ask("ready")
        await north.ready()
        race = await north.started()
        if first:
            await rival.act(race.id, 1, do="resign")
            assert (await rival.ask("watch", seat=race.seat))["type"] == "done"
            await north.resign()
            await everything_heard(server, rival)
    await north.play(*win(race.deal)[:5])
    assert not CARD.search(await everything_heard(server, rival))


async def test_an_ended_race_does_not_give_away_its_rooms_code(server):
    [north] = await server.race("north")
    await north.resign()
    records = [*await server.api.results(), await server.api.replay(north.race.id), await server.api.profile("north")]
    assert len(records) == 3
    assert not any(north.room.code in record.model_dump_json() for record in records)

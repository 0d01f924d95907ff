"""The assist's warnings, from the real solver's process unless a test holds its answers back."""

import asyncio
import random

import pytest

from albert_server.solver import advice_jobs
from albert_server.solver.advice import AdviceWorker
from albert_shared import Game, deal
from albert_shared.solver import solve
from tests.support.deals import DEAL, UNWINNABLE, win
from tests.support.seats import Seat, seated, start
from tests.support.server import eventually


def blunder():
    """Moves that keep the win, and then one that loses it and leaves another to make."""
    rng = random.Random(1)
    while True:
        game = Game(deal(DEAL), [[move] for move in win()[: rng.randrange(3, 20)]])
        game.play([rng.choice(game.board.legal_moves())])
        if game.board.legal_moves() and solve(game.board, nodes=500).verdict == "unwinnable":
            return game.moves[:-1], game.moves[-1]


@pytest.fixture
def held_checks(monkeypatch):
    """Each check waits in this queue until its event is set."""
    checks = asyncio.Queue()

    async def rewind_if_lost(worker, game):
        checks.put_nowait(go := asyncio.Event())
        await go.wait()
        return advice_jobs.rewind_if_lost(game)

    monkeypatch.setattr(AdviceWorker, "rewind_if_lost", rewind_if_lost)
    return checks


async def warnings_so_far(seat, server):
    await eventually(lambda: not server.server.services.advice_queue.jobs)
    await seat.ask("follow_lobby", on=False)
    return [(each["n"], each["winnable_at"]) for each in seat.wire.heard if each["type"] == "lost"]


async def test_only_the_assisted_seat_is_warned_and_it_is_told_the_way_back(server):
    (good, bad), (north, south) = blunder(), await seated(server, "north", "south", deal=DEAL)
    await north.ask("handicap", member=south.id, assist=True)
    await start([north, south])
    for seat in (north, south):
        await seat.act(*good)
        await seat.act(bad)
    await south.wire.next("lost")
    await south.act(south.game.board.legal_moves()[0])
    assert await warnings_so_far(south, server) == [(2, 1), (3, 1)]

    back = await Seat.connect(server, "south")
    await back.begin("join", code=south.room["code"])
    for _ in range(2):
        await back.act(do="undo")
    assert await warnings_so_far(back, server) == [(3, 1), (4, 1)]
    await back.finish()
    await north.act(do="resign")
    assert [each["assisted"] for each in (await north.result())["players"]] == [True, False]
    assert await warnings_so_far(north, server) == []


async def test_a_verdict_on_a_move_that_has_been_taken_back_is_not_passed_on(server, held_checks):
    (good, bad), north = blunder(), await Seat.connect(server, "north")
    await north.begin("solo", deal=DEAL, assist=True)
    first = await held_checks.get()
    await north.act(*good)
    await north.act(bad)
    first.set()
    about_the_blunder = await held_checks.get()
    await north.act(do="undo")
    await north.act(*north.rest_of_win()[:5])
    about_the_blunder.set()
    (await held_checks.get()).set()
    assert await warnings_so_far(north, server) == []


async def test_a_deal_that_was_never_winnable_has_no_way_back(server):
    north = await Seat.connect(server, "north")
    await north.begin("solo", deal=UNWINNABLE, assist=True)
    assert (await north.wire.next("lost"))["winnable_at"] is None


async def test_an_assisted_race_is_unrated_and_sets_no_time(server):
    north, south = await seated(server, "north", "south", assist=True)
    await start([north, south])
    await north.finish(60)
    await south.finish(60)
    assert not (north.race["rated"] or (await north.result())["rated"])
    assert not (await north.get("leaderboards/times"))["rows"]

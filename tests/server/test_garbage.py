import asyncio
import gc
import weakref

import pytest

from albert_server import garbage
from tests.support.server import eventually


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def connections(monkeypatch):
    """The collector at work, on a server with this many."""
    monkeypatch.setattr(garbage, "_LOOK_EVERY", 0)
    count = [500]
    collecting = asyncio.create_task(garbage.collect_garbage(lambda: count[0]))
    await eventually(lambda: not gc.isenabled())
    yield count
    collecting.cancel()
    await asyncio.wait([collecting])
    gc.unfreeze()


async def test_a_busy_server_collects_only_once_litter_has_piled_up(connections):
    litter = weakref.ref(Cycle())
    for _ in range(1000):
        await asyncio.sleep(0)
    assert litter()
    for _ in range(140_000):
        Cycle()
    await eventually(lambda: not litter())


async def test_a_quiet_server_tidies_up(connections):
    litter = weakref.ref(Cycle())
    connections[0] = 3
    await eventually(lambda: not litter())

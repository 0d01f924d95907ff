import contextlib

import pytest

from tests.support.visitors import Visitor


@pytest.fixture
async def visitor():
    """`await visitor(server)` is a new browser, `visitor(server, "north")` one that takes that name."""
    async with contextlib.AsyncExitStack() as stack:

        async def arrive(server, name=None, *, secret=None):
            arrival = await stack.enter_async_context(Visitor(server, secret))
            if name:
                assert (await arrival.ask("session", name=name))["name"] == name
            return arrival

        yield arrive

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import Processes
from tests.support.server import RealServer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores interrupts, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the simulation of rooms and races for minutes.")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A user's folder for this test alone, and a "LAN" that is still loopback."""
    for name in [name for name in os.environ if name.startswith("KING_ALBERT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KING_ALBERT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("KING_ALBERT_LAN_ADDRESS", "127.0.0.2")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.delenv("LC_ALL", raising=False)
    return tmp_path / "home"


@pytest.fixture
async def serve(tmp_path):
    """`await serve(**settings)` starts a `RealServer`."""
    servers = []

    async def start(**settings):
        servers.append(RealServer(tmp_path / f"server-{len(servers)}", **settings))
        await servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        await server.close()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def processes(tmp_path):
    """Starts real `king-albert` processes, and leaves none behind."""
    started = Processes(tmp_path)
    yield started
    await started.close()

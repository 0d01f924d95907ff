import pytest

from albert_server.solver.advice import AdviceWorker
from tests.client import games


@pytest.fixture(autouse=True)
def terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "COLORFGBG", "COLORTERM", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def settings_file(home):
    home.mkdir(exist_ok=True)
    return home / "settings.toml"


@pytest.fixture
def no_autoplay(settings_file):
    """So that a known winning line can be followed move by move."""
    settings_file.write_text("autoplay = false\n")


@pytest.fixture
def known_puzzle(monkeypatch):
    """Every fresh puzzle is the one of `games.puzzle`, where the server would draw one by chance."""

    async def fresh_puzzle(worker):
        return games.puzzle()

    monkeypatch.setattr(AdviceWorker, "fresh_puzzle", fresh_puzzle)

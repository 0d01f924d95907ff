import pytest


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

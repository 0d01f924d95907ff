import re
from pathlib import Path

import pytest

from albert_server.settings import BadSettings, Settings, read_settings

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "settings.md").read_text()


@pytest.fixture
def from_file(tmp_path):
    def read(content, *flags):
        (tmp_path / "settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_settings(["--config", str(tmp_path / "settings.toml"), *flags])

    return read


def test_the_page_has_every_setting_once_with_its_default():
    def shown(default):
        return "none" if default in (None, ()) else f"`{str(default).lower()}`"

    documented = re.findall(r"^\| `(\w+)` \| (\S+) \|", PAGE, re.MULTILINE)
    assert sorted(documented) == sorted((name, shown(field.default)) for name, field in Settings.model_fields.items())


def test_the_page_names_only_codes_that_the_server_uses():
    source = "".join(path.read_text() for path in (ROOT / "server").rglob("*.py"))
    codes = re.findall(r"`(\w+)`", "".join(row.split("|")[-2] for row in PAGE.splitlines() if row.count("|") == 5))
    assert len(codes) > 10
    assert [code for code in codes if f'"{code}"' not in source] == []


def test_the_pages_example_is_a_settings_file(from_file):
    assert from_file(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]).public_url == "https://race.example.org"


def test_flags_win_over_variables_and_variables_over_the_file(from_file, monkeypatch):
    for name, value in {"ROOMS": "2", "SEATS": "2", "SPECTATORS": ""}.items():
        monkeypatch.setenv(f"KING_ALBERT_{name}", value)
    settings = from_file("rooms = 1\nseats = 1\nspectators = 1", "--rooms", "3")
    assert (settings.rooms, settings.seats, settings.spectators) == (3, 2, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_editors_save_it(from_file, encoding, line_end):
    settings = from_file(f'Seat-Hold\u00a0= 9{line_end}password = "sésame"{line_end}'.encode(encoding))
    assert (settings.seat_hold, settings.password.get_secret_value()) == (9, "sésame")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("prot = 1", "no setting called 'prot'"),
        ("port = 70000", r"settings.toml: port: "),
        ("port = true", "port: "),
        ("rooms = 1\nRooms = 2", "'rooms' twice"),
        ("countdown = nan", "countdown: "),
        ("password = hush", r"not TOML .*line 1"),
        (f'password = "{"hush" * 60}"', "password: "),
        (f"rooms = {'9' * 5000}", "not TOML"),
        (f"rooms = {'[' * 5000}", "not TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_cause_and_without_its_secrets(from_file, content, cause):
    with pytest.raises(BadSettings, match=cause) as error:
        from_file(content)
    assert "hush" not in str(error.value)

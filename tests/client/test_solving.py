import json
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from albert_client.cli import app
from albert_client.errors import ClientError
from albert_client.library.api import Api
from albert_shared import GameFile, Move
from albert_shared.protocol.records import RaceResult, Replay, Standing
from albert_shared.runs import TimedAction

OPENING = "AD-F AS-F 9H-2 3S-3"
THROWN = f"{OPENING} KS-1"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.setenv("KING_ALBERT_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("KING_ALBERT_SERVER", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "thrown.txt").write_text(f"deal 2\n{THROWN}\n")
    (tmp_path / "open.txt").write_text(f"deal 2\n{OPENING}\n")
    (tmp_path / "illegal.txt").write_text("deal 2\nKS-F\n")


@pytest.fixture
def race(monkeypatch):
    """Race 7 on deal 2: north threw it away, and south made the same move but undid it."""
    run = [TimedAction(1000 * at, "play", (Move.parse(move),)) for at, move in enumerate(THROWN.split(), 1)]
    alike = {"place": 1, "finished": False, "home": 2, "moves": 5, "seconds": None, "state": "racing", "kind": "person"}
    players = (Standing(name="south", seat=1, actions=6, **alike), Standing(name="north", seat=0, actions=5, **alike))
    terms = {"kind": "private", "difficulty": None, "strict": False, "rated": False}
    result = RaceResult.model_construct(id=7, deal="2", ended_at=datetime.now(UTC), seconds=9, players=players, **terms)

    async def replay(self, number, openings_apart):
        assert number == 7
        return Replay(result=result, runs=(tuple(run), (*run, TimedAction(6000, "undo"))))

    monkeypatch.setattr(Api, "replay", replay)


def run(command: str, status: int = 0) -> str:
    done = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def answers(command: str) -> list[dict]:
    return [json.loads(line) for line in run(f"{command} --nodes 5000 --json").splitlines()]


def test_numbers_ranges_and_files_are_answered_in_order():
    found = answers("solve #002 1-2 thrown.txt open.txt")
    assert [(each["deal"], each["played"], each["verdict"]) for each in found] == [
        ("2", 0, "winnable"),
        ("1", 0, "unwinnable"),
        ("2", 0, "winnable"),
        ("2", 5, "unwinnable"),
        ("2", 4, "winnable"),
    ]
    assert GameFile.parse(f"deal 2 {' '.join(found[0]['moves'])}").board.status == "won"
    assert GameFile.parse(f"deal 2 {OPENING} {' '.join(found[4]['moves'])}").board.status == "won"


def test_workers_give_the_same_answers():
    alone, shared = ([each | {"seconds": 0} for each in answers(f"solve 1-3 --jobs {jobs}")] for jobs in (1, 2))
    assert alone == shared


def test_one_deal_is_shown_with_its_moves_and_several_with_a_count():
    assert "AD-F" in run("solve 2 --nodes 5000")
    assert run("solve 1..2 --nodes 5000").endswith("1 winnable, 1 unwinnable, 0 unknown.\n")
    assert "--time-limit" in run("solve 1 --nodes 1")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("0", "not a deal number"),
        ("1-100000000000000000000", "not a deal number"),
        ("9-3", "runs backwards"),
        ("1 --time-limit nan", "above 0"),
        ("1 --time-limit 0", "above 0"),
        ("1 --jobs 0", "--jobs"),
    ],
)
def test_wrong_usage_is_explained(arguments, reason):
    assert reason in run(f"solve {arguments}", status=2)


@pytest.mark.parametrize("command", ["solve", "review"])
@pytest.mark.parametrize(("file", "reason"), [("missing.txt", "Cannot read"), ("illegal.txt", "Move 1 .* is illegal")])
def test_a_bad_file_gets_a_sentence(command, file, reason):
    with pytest.raises(ClientError, match=reason):
        run(f"{command} {file}")


def test_review_names_the_move_and_shows_the_way_to_win():
    assert "Move 5, K♠ to column 1, threw the game away" in run("review thrown.txt --nodes 5000")
    (found,) = answers("review thrown.txt")
    assert (found["outcome"], found["move"], found["winnable_until"]) == ("thrown", "KS-1", 4)
    assert GameFile.parse(f"deal 2 {OPENING} {' '.join(found['line'])}").board.status == "won"


@pytest.mark.usefixtures("race")
def test_review_of_a_race_takes_the_named_racers_game_without_what_they_undid():
    assert answers("review 7 NORTH")[0]["move"] == "KS-1"
    assert answers("review #7 south")[0]["outcome"] == "winnable"


@pytest.mark.usefixtures("race")
def test_review_of_a_race_lists_the_racers_when_none_has_that_name():
    with pytest.raises(ClientError, match="Race 7 had only south, north"):
        run("review 7 west")

import pytest

from albert_server.solver.worker import prove, prove_easy, prove_gentle, prove_sprint
from albert_shared import GameFile, deal
from albert_shared.grading import grade
from albert_shared.openings import after


@pytest.mark.parametrize("prover", [prove, prove_easy])
def test_a_deal_is_stocked_only_with_a_win_and_its_true_grade(prover):
    tried = [prover(str(number)) for number in range(1, 13)]
    assert None in tried
    assert any(tried)
    for proved in filter(None, tried):
        assert GameFile(proved.number, proved.solution).board.status == "won"
        assert grade(deal(proved.number), proved.solution) == proved.category


def test_gentle_deals_and_sprints_are_stocked_with_the_whole_win():
    gentle, sprint = prove_gentle("1232"), prove_sprint("1003")
    assert (gentle.category, sprint.category, prove_gentle("18"), prove_sprint("18")) == (
        "gentle",
        "sprint",
        None,
        None,
    )
    assert after(deal(sprint.number), sprint.solution[: sprint.sprint_from]).stuck == 20
    assert all(GameFile(each.number, each.solution).board.status == "won" for each in (gentle, sprint))

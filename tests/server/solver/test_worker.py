import pytest

from albert_server.solver.worker import prove, prove_easy
from albert_shared import GameFile, deal
from albert_shared.grading import grade


@pytest.mark.parametrize("prover", [prove, prove_easy])
def test_a_deal_is_stocked_only_with_a_win_and_its_true_grade(prover):
    tried = [prover(str(number)) for number in range(1, 13)]
    assert None in tried
    assert any(tried)
    for proved in filter(None, tried):
        assert GameFile(proved.number, proved.solution).board.status == "won"
        assert grade(deal(proved.number), proved.solution) == proved.difficulty

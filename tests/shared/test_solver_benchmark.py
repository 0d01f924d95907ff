"""The solver's benchmark fails for a fault, and not by chance."""

import math

import pytest

from albert_shared.solver.relaxation import Relaxation
from benchmarks import solver
from benchmarks.solver import PUBLISHED_SHARE, share_bounds

DEALS = 2000


def chance_of_failing(true_share):
    """Exactly, over every count of wins that a sample can have."""

    def chance(won):
        ways = math.lgamma(DEALS + 1) - math.lgamma(won + 1) - math.lgamma(DEALS - won + 1)
        return math.exp(ways + won * math.log(true_share) + (DEALS - won) * math.log(1 - true_share))

    bounds = {won: share_bounds(won, 0, DEALS) for won in range(DEALS + 1)}
    return sum(chance(won) for won, (low, high) in bounds.items() if not low <= PUBLISHED_SHARE <= high)


def test_the_share_seldom_fails_a_sound_solver_and_fails_one_that_loses_a_tenth_of_the_wins():
    assert chance_of_failing(PUBLISHED_SHARE) < 0.0011
    assert chance_of_failing(0.9 * PUBLISHED_SHARE) > 0.99


def test_one_wrong_verdict_is_enough_to_fail(monkeypatch):
    monkeypatch.setattr("sys.argv", ["solver", "--first=1", "--deals=2"])
    solver.main()
    monkeypatch.setattr(Relaxation, "is_lost", True)
    with pytest.raises(SystemExit, match="Deal 2 was called unwinnable"):
        solver.main()

"""Ratings, from openskill's Bradley-Terry model.

That model weighs each racer against each other one, so equal places count as draws, the order of the
racers never matters, and whoever beats everybody cannot lose skill.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

PROVISIONAL_RACES = 5

_MU = 1500.0
_SIGMA = 250.0
_LEAST_SIGMA = 50.0
_BETA = 150.0
_TAU = 10.0


@dataclass(frozen=True)
class Skill:
    mu: float = _MU
    sigma: float = _SIGMA

    @property
    def rating(self) -> int:
        return round(self.mu)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill] | None:
    """The skills after a race, or `None` if it was tied throughout and so says nothing."""
    if len(set(places)) < 2:
        return None
    model = BradleyTerryFull(mu=_MU, sigma=_SIGMA, beta=_BETA, tau=_TAU)
    # Floating-point sums depend on their order, so fix one that owes nothing to the order of joining.
    order = sorted(range(len(skills)), key=lambda at: (places[at], skills[at].mu, skills[at].sigma))
    teams = [[model.rating(skills[at].mu, skills[at].sigma)] for at in order]
    rated = dict(zip(order, model.rate(teams, ranks=[places[at] for at in order]), strict=True))
    # The model counts n - 1 independent duels, which would let one race of 30 move a rating by thousands.
    weight = (len(skills) - 1) ** -0.5
    after = []
    for at, skill in enumerate(skills):
        gain = (rated[at][0].mu - skill.mu) * weight
        # A draw with someone far stronger or weaker must not turn last place into a gain, or first into a loss.
        if places[at] == max(places):
            gain = min(gain, 0)
        elif places[at] == min(places):
            gain = max(gain, 0)
        after.append(
            Skill(skill.mu + gain, max(_LEAST_SIGMA, skill.sigma + (rated[at][0].sigma - skill.sigma) * weight))
        )
    return after

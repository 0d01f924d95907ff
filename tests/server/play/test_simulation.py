"""Rooms and races under random joins, moves, drops, duplicates, timeouts and restarts. `--long` runs many more."""

from collections import Counter

import pytest

from albert_server.play.race import Race
from tests.support.simulated_server import SimulatedServer
from tests.support.simulation import Simulation

STEPS = 2500
EVENTFUL = {
    *("races", "acknowledged", "boards compared", "duplicates", "refusals", "drops in a race", "crashes in a race"),
    *("unstored actions lost", "ended finished", "ended resigned", "ended racing"),
}


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("batch", range(2))
async def test_nothing_is_lost_or_doubled_boards_agree_and_each_race_has_one_ranking(batch, pytestconfig):
    seen = Counter()
    for seed in range(batch, 2000 if pytestconfig.getoption("long") else 20, 2):
        try:
            seen += Simulation(seed).run(STEPS)
        except Exception as error:
            error.add_note(f"To see it again: Simulation({seed}).run({STEPS})")
            raise
    print(dict(seen))
    assert seen.keys() >= EVENTFUL


async def test_it_would_notice_an_answer_ahead_of_its_commit():
    class Hasty(SimulatedServer):
        def act(self, player, act):
            waiting, self.outbox = self.outbox, []
            super().act(player, act)
            for inbox, event in self.outbox:
                inbox.append(event)
            self.outbox = waiting

    with pytest.raises(AssertionError, match="acknowledged action was lost"):
        Simulation(0, Hasty()).run(STEPS)


async def test_it_would_notice_a_repeat_that_counts_twice(monkeypatch):
    def renumbered(race, racer, act, now, act_as_usual=Race.act):
        return act_as_usual(race, racer, act.model_copy(update={"n": max(act.n, racer.actions + 1)}), now)

    monkeypatch.setattr(Race, "act", renumbered)
    with pytest.raises(AssertionError, match=r"doubled|took its place"):
        for seed in range(5):
            Simulation(seed).run(STEPS)

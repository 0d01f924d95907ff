"""Rooms and races under random joins, moves, drops, duplicates, timeouts and restarts. `--long` runs many more."""

from collections import Counter

import pytest

from albert_server.live.outbox import Outbox
from albert_server.play.race import Race
from albert_shared.protocol.wire import write_ack
from tests.support.simulation.evening import Evening

STEPS = 2500
EVENTFUL = {
    *("races", "acknowledged", "boards compared", "duplicates", "refusals", "drops in a race", "crashes in a race"),
    *("unstored actions lost", "ended finished", "ended resigned", "ended racing"),
}


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("batch", range(2))
async def test_nothing_is_lost_or_doubled_boards_agree_and_each_race_has_one_ranking(batch, pytestconfig):
    seen = Counter()
    for seed in range(batch, 2000 if pytestconfig.getoption("long") else 20, 2):
        try:
            seen += await Evening(seed).run(STEPS)
        except Exception as error:
            error.add_note(f"To see it again: await Evening({seed}).run({STEPS})")
            raise
    print(dict(seen))
    assert seen.keys() >= EVENTFUL


async def test_it_would_notice_an_answer_ahead_of_its_commit(monkeypatch):
    monkeypatch.setattr(Outbox, "acknowledge", lambda _, to, race, n: to.channel.send(write_ack(race, n)))
    with pytest.raises(AssertionError, match="acknowledged action was lost"):
        await Evening(0).run(STEPS)


async def test_it_would_notice_a_repeat_that_counts_twice(monkeypatch):
    def renumbered(race, racer, act, now, act_as_usual=Race.act):
        return act_as_usual(race, racer, act.model_copy(update={"n": max(act.n, racer.actions + 1)}), now)

    monkeypatch.setattr(Race, "act", renumbered)
    with pytest.raises(AssertionError, match=r"doubled|took its place"):
        for seed in range(5):
            await Evening(seed).run(STEPS)

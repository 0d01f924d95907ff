"""One racer's actions and the server's word, with no connection between them."""

import pytest

from albert_client import Refused
from albert_client.play.clock_sync import ClockSync
from albert_client.play.run_sync import RunSync, Update
from albert_shared import Game, IllegalMove, deal
from albert_shared.protocol import events
from albert_shared.protocol.records import RaceResult
from tests.client import scripted
from tests.support.deals import DEAL, win


def racing(**fields):
    return RunSync(events.RaceState(**scripted.race(**fields)))


def run_of(count):
    return events.Run(**scripted.run(win()[:count]))


def played(sync, count):
    """Each move at as many seconds as its number. Returns what was to be sent."""
    return [act for at in range(count) for act in sync.act("play", [win()[at]], 1000 * (at + 1)).send]


def numbers(acts):
    return [act.n for act in acts]


def board_after(count):
    return Game(deal(DEAL), [[move] for move in win()[:count]]).board


def test_every_action_is_sent_however_many_are_unacknowledged():
    assert numbers(played(racing(), 100)) == list(range(1, 101))


def test_an_acknowledgement_confirms_all_up_to_it_once():
    played(sync := racing(), 5)
    assert numbers(sync.acknowledged(3).confirmed) == [1, 2, 3]
    assert sync.acknowledged(3) == Update()
    assert (numbers(sync.pending), sync.game.board) == ([4, 5], board_after(5))


def test_after_a_drop_only_what_the_server_lacks_is_sent_again_with_its_first_reading():
    sync = racing()
    sync.disconnected()
    assert played(sync, 5) == []
    update = sync.resumed(run_of(2))
    assert (numbers(update.confirmed), update.given_up) == ([1, 2], ())
    assert [(act.n, act.ms) for act in update.send] == [(3, 3000), (4, 4000), (5, 5000)]


def test_the_race_told_twice_on_one_connection_sends_nothing_twice():
    played(sync := racing(), 3)
    assert sync.resumed(run_of(1)).send == ()
    assert sync.game.board == board_after(3)


def test_a_refusal_rolls_back_to_the_servers_game_and_frees_the_number():
    played(sync := racing(), 4)
    sync.acknowledged(2)
    refusal = events.ActionRefused(race=1, n=3, code="illegal_move", message="No.", run=run_of(2))
    update = sync.receive(refusal)
    assert (numbers(update.given_up), update.reason.code, sync.game.board) == ([3, 4], "illegal_move", board_after(2))

    assert numbers(sync.act("undo", (), 9000).send) == [3]
    assert sync.receive(refusal.model_copy(update={"n": 4, "run": None})) == Update()
    assert sync.game.board == board_after(1)


def test_the_result_confirms_what_counted_and_gives_up_the_rest():
    played(sync := racing(), 4)
    update = sync.ended(RaceResult(**scripted.result(scripted.standing(actions=3))))
    assert (numbers(update.confirmed), numbers(update.given_up), update.reason.code) == ([1, 2, 3], [4], "race_over")
    assert (sync.game.board, sync.playing) == (board_after(3), False)


def test_news_of_another_race_changes_nothing():
    played(sync := racing(), 2)
    assert sync.receive(events.Ack(race=2, n=2)) == Update()
    assert numbers(sync.pending) == [1, 2]


@pytest.mark.parametrize(
    ("fields", "error"),
    [({"strict": True}, IllegalMove), ({"run": None}, Refused), ({"run": scripted.run(state="cut")}, Refused)],
)
def test_an_action_that_cannot_be_made_leaves_nothing_pending(fields, error):
    sync = racing(**fields)
    with pytest.raises(error):
        sync.act("restart", (), 0)
    assert not sync.pending


def test_play_starts_from_the_board_that_the_server_sent():
    sync = racing(start=board_after(30))
    sync.act("play", [win()[30]], 0)
    sync.act("restart", (), 0)
    assert sync.game.board == board_after(30)


def reading(elapsed_ms, **fields):
    return events.RaceClock(**scripted.clock(elapsed_ms, **fields))


def test_a_late_message_never_sets_the_clock_back_but_may_move_the_deadline():
    clock = ClockSync(reading(0, deadline_ms=60_000), now=100)
    clock.follow(reading(5000, deadline_ms=90_000), now=130)
    assert (clock.stamp(131), clock.deadline_ms) == (31_000, 90_000)


def test_a_clock_that_started_from_a_late_message_catches_up():
    clock = ClockSync(reading(0), now=100)
    clock.follow(reading(31_000), now=101)
    assert clock.stamp(102) == 32_000


def test_a_pause_sets_the_clock_back_and_holds_it():
    clock = ClockSync(reading(0), now=100)
    clock.follow(reading(5000, paused=True), now=4000)
    assert clock.stamp(5000) == 5000
    clock.follow(reading(5000), now=6000)
    assert clock.stamp(6001) == 6000


def test_a_reading_is_rounded_up():
    assert ClockSync(reading(0), now=0).stamp(0.0101) == 11

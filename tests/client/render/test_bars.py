import pytest

from albert_client.render.bars import draw_bars, rank, shortlist
from albert_client.render.canvas import Canvas
from albert_client.render.chart import Line, draw_chart
from albert_client.render.look import Look
from albert_client.render.words import ordinal
from albert_shared.protocol.events import Racer, RacerProgress


def standings(*bests, names=None, **finishes):
    names = names or [f"R{seat}" for seat in range(len(bests))]
    usual = {"moves": 0, "empty": 0, "reserve": 7, "restarts": 0, "state": "racing", "connected": True}
    progress = {
        seat: RacerProgress(seat=seat, home=best, best=best, finish_ms=finishes.get(names[seat]), **usual)
        for seat, best in enumerate(bests)
    }
    return rank([Racer(id=seat, name=name, kind="person") for seat, name in enumerate(names)], progress)


def test_finishers_rank_by_time_and_equals_share_a_place():
    entries = standings(12, 52, 12, 52, 30, 0, R1=9000, R3=8000)
    assert [(each.place, each.name) for each in entries] == [
        (1, "R3"),
        (2, "R1"),
        (3, "R4"),
        (4, "R0"),
        (4, "R2"),
        (6, "R5"),
    ]


@pytest.mark.parametrize("room", [5, 8, 9, 20])
def test_the_leader_and_my_neighbours_always_make_the_list(room):
    entries = standings(*range(30, 0, -1))
    for seat in range(30):
        shown = shortlist(entries, seat, room)
        assert len(shown) == room
        assert {0, max(0, seat - 1), seat, min(29, seat + 1)} <= {each.progress.seat for each in shown if each}


def test_a_bot_stays_marked_in_a_narrow_list():
    canvas = Canvas(23, 3, Look())
    draw_bars(canvas, canvas.area, standings(9, 3, 2, names=["Knight 2 (bot)", "A very long name", "Me"]), 2)
    assert [line[:14] for line in str(canvas).split("\n")] == [" 1★Knigh…(bot)", " 2 A very lon…", " 3▸Me         "]


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 100))) == "1st 2nd 3rd 4th 11th 12th 13th 21st 100th"


def test_the_chart_puts_each_racer_where_their_cards_were():
    canvas = Canvas(34, 7, Look("none", ascii_only=True))
    lines = [Line("Up", [(0, 0), (50, 26), (100, 52)], 100), Line("Flat", [(0, 0), (10, 13)], 80)]
    draw_chart(canvas, canvas.area, lines, [0, 1])
    rows = str(canvas).split("\n")
    assert rows[0].split() == ["52|", "*", "*", "Up"]
    assert rows[2].split() == ["26|", "*" * 12]
    assert rows[3].endswith("o Flat")
    assert rows[6].split() == ["0:00", "0:50", "1:40"]

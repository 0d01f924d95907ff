from hypothesis import given
from hypothesis import strategies as st

from albert_server.play.ratings import Skill, rate

skills = st.builds(Skill, st.floats(500, 2500), st.floats(50, 250))
fields = st.lists(st.tuples(skills, st.integers(1, 6)), min_size=2, max_size=12).filter(
    lambda field: len({place for _, place in field}) > 1
)


def rated(field):
    return rate([skill for skill, _ in field], [place for _, place in field])


@given(fields, st.randoms())
def test_the_order_of_joining_never_matters(field, random):
    shuffled = random.sample(field, len(field))
    assert dict(zip(field, rated(field), strict=True)) == dict(zip(shuffled, rated(shuffled), strict=True))


@given(fields)
def test_first_place_never_loses_and_last_place_never_gains(field):
    places = [place for _, place in field]
    for (before, place), after in zip(field, rated(field), strict=True):
        assert after.mu >= before.mu or place != min(places)
        assert after.mu <= before.mu or place != max(places)


def test_a_race_that_is_tied_throughout_is_unrated():
    assert rate([Skill(1200), Skill(1800), Skill()], [1, 1, 1]) is None
    assert rate([Skill()], [1]) is None


def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same():
    first, also_first, third, fourth = (skill.mu for skill in rate([Skill()] * 4, [1, 1, 3, 4]))
    assert first == also_first > Skill().mu > third > fourth


def test_a_large_race_does_not_throw_ratings_about():
    after = rate([Skill()] * 30, range(1, 31))
    assert 1700 < after[0].rating < 2000
    assert all(skill.sigma < Skill().sigma for skill in after)

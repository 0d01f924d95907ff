import pytest

from albert_client.errors import ClientError
from albert_client.library.club_settings import new_club
from albert_client.library.room_settings import room_settings
from albert_client.library.tournament_settings import tournament_settings


@pytest.mark.parametrize(
    ("read", "sentence"),
    [
        (lambda: room_settings(time_limit="99h"), "The setting time-limit must be at most 86400 seconds."),
        (lambda: tournament_settings("series", break_seconds="9h"), "The setting break must be at most 3600 seconds."),
        (lambda: tournament_settings("knockout", best_of="2"), "The setting best-of must be 1, 3, 5 or 7."),
        (lambda: new_club(name="Owls", season_nights=0), "The setting season-nights must be at least 1."),
    ],
)
def test_a_setting_past_its_limit_is_named_as_it_is_typed(read, sentence):
    with pytest.raises(ClientError) as refused:
        read()
    assert str(refused.value) == sentence

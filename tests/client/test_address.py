import pytest

from albert_client import ClientError, Invite
from albert_client.address import Address


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ws://127.0.0.1:9000", "http://127.0.0.1:9000"),
        (" WSS://Race.Example.org/ ", "https://race.example.org"),
        ("race.example.org", "https://race.example.org"),
        ("race.example.org:9000", "http://race.example.org:9000"),
        ("localhost", "http://localhost:7452"),
        ("192.0.2.7", "http://192.0.2.7:7452"),
        ("http://[::1]:9000", "http://[::1]:9000"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, meant):
    assert str(Address.parse(typed)) == meant


@pytest.mark.parametrize("typed", ["", "ftp://host", "http://", "host:99999", "host:port", "two words", "http://[::1"])
def test_what_is_no_address_says_how_to_write_one(typed):
    with pytest.raises(ClientError, match="http://HOST:7452"):
        Address.parse(typed)


@pytest.mark.parametrize(
    "pasted",
    [
        "http://host:9000/r/ACF234",
        '  "http://host:9000/r/acf234"\n',
        "“http://host:9000/r/ACF234/”",
        "Invite: <http://host:9000/r/ACF234>.",
        "host:9000/r/ACF234?from=chat",
    ],
)
def test_an_invite_survives_being_pasted(pasted):
    assert Invite.parse(pasted) == Invite(Address("host", 9000), "ACF234")


@pytest.mark.parametrize("typed", ["acf234", " 'ACF 234' ", "acf-234"])
def test_a_code_alone_is_an_invite(typed):
    assert Invite.parse(typed) == Invite(None, "ACF234")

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


@pytest.mark.parametrize(
    "pasted",
    [
        "[Join my race](http://host:9000/r/ACF234)",
        "[host:9000/r/ACF…](http://host:9000/r/ACF234)",
        "[http://host:9000/r/ACF234]",
        "<http://host:9000/r/ACF234|host:9000/r/ACF234>",
        "**http://host:9000/r/ACF234**",
        "_http://host:9000/r/ACF234_",
        "||http://host:9000/r/ACF234||",
        "Invite:http://host:9000/r/ACF234",
        "king-albert join http://host:9000/r/ACF234 --name Ann",
        "来吧http://host:9000/r/ACF234来吧",
        "ｈｔｔｐ：／／ｈｏｓｔ：９０００／ｒ／ＡＣＦ２３４",
        "\ufeff\u202ahttp://ho\u00adst:9000/\u200br/ACF\u2060234\u202c",
        "\x1b[1mhttp://host:9000\x1b[0m/r/ACF234",
        '<a href="http:&#x2F;&#x2F;host:9000&#x2F;r&#x2F;ACF234">race</a>',
        '{"invite": "http:\\/\\/host:9000\\/r\\/ACF234"}',
        "https://safe.example.org/?url=http%3A%2F%2Fhost%3A9000%2Fr%2FACF234&data=05%7C02",
        "https://search.example.org/url?q=http://host:9000/r/ACF234&sa=D",
        "https://filter.example.org/v3/__http://host:9000/r/ACF234__;!!x$",
        "http://host:90\r\n00/r/ACF234",
        "> http://host:9000/r/\n> ACF234",
        "http://host:9000/r/ACF\n234",
        "http://host:9000/r/ACF234\nOK",
        "http://host:9000\nhttp://host:9000/r/ACF234",
        "http://host:9000//r/ACF234/projector",
    ],
)
def test_an_invite_is_found_as_it_comes_out_of_other_programs(pasted):
    assert Invite.parse(pasted) == Invite(Address("host", 9000), "ACF234")


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("https://race.example.org/t/acf234", ("ACF234", "tournament", None)),
        ("race.example.org/t/ACF234/projector", ("ACF234", "tournament", None)),
        ("https://race.example.org/c/Friday-Night.", ("friday-night", "club", None)),
        ("https://race.example.org/c/friday?from=chat", ("friday", "club", None)),
        ("https://race.example.org/c/friday#aB_3-x", ("friday", "club", "aB_3-x")),
        ("https://race.example.org/c/friday/?from=chat#aB_3-x", ("friday", "club", "aB_3-x")),
        ("<https://race.example.org/c/friday?from=chat&invite=aB_3-x>", ("friday", "club", "aB_3-x")),
    ],
)
def test_an_invite_may_be_to_a_tournament_or_a_club(pasted, meant):
    assert Invite.parse(pasted) == Invite(Address("race.example.org", 443, secure=True), *meant)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("http://host:9000/r/ACF234 or http://host:9000/r/HJK567", "2 invites"),
        ("http://host:9000/races/3", "no code in it"),
        ("http://host:port/r/ACF234", "not a server address"),
        ("http://host:90 00/r/ACF234", "a gap in its address"),
        ("ftp://host/r/ACF234", "not an invite"),
        ("", "not an invite"),
    ],
)
def test_what_is_not_one_invite_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(ClientError, match=cause):
        Invite.parse(pasted)

"""The bytes that terminals send, and what they are read as."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from albert_client.tui.terminal.reader import ESCAPE_WAIT, LONGEST_WAIT, InputReader
from albert_client.tui.terminal.sequences import CanSynchronise, Pasted
from albert_client.tui.view import Pointer

MEANT = {
    b"1": ["1"],
    b" ": ["space"],
    b"\r\n": ["enter"],
    b"\x7f": ["backspace"],
    b"\x03": ["ctrl+c"],
    "é".encode(): ["é"],
    "к".encode(): ["к"],
    b"\x1b3": ["escape", "3"],
    b"\x1b!": ["escape", "!"],
    b"\x1bX": ["escape", "X"],
    b"\x1bPq": ["escape", "P", "q"],
    b"\x1b\x1b[A": ["escape", "up"],
    b"\x1b[D": ["left"],
    b"\x9bD": ["left"],
    b"\x1bOB": ["down"],
    b"\x1bOP": ["f1"],
    b"\x1bOs": ["3"],
    b"\x1b[[A": ["f1"],
    b"\x1b[Z": ["shift+tab"],
    b"\x1b[5~": ["pageup"],
    b"\x1b[24~": ["f12"],
    b"\x1b[1;5C": ["ctrl+right"],
    b"\x1b[27;5;122~": ["ctrl+z"],
    # kitty
    b"\x1b[27u": ["escape"],
    b"\x1b[27;193u": ["escape"],
    b"\x1b[1;129A": ["up"],
    b"\x1b[9;2u": ["shift+tab"],
    b"\x1b[13;2u": ["enter"],
    b"\x1b[99;69u": ["ctrl+c"],
    b"\x1b[104;5u": ["backspace"],
    b"\x1b[1089;5u": ["ctrl+c"],
    b"\x1b[1089::99;5u": ["ctrl+c"],
    b"\x1b[1103::122;5u": ["ctrl+z"],
    b"\x1b[106::99;5u": ["enter"],  # Dvorak's Ctrl+J, on the C key
    b"\x1b[51;3u": ["escape", "3"],
    b"\x1b[57402;129u": ["3"],
    b"\x1b[57414u": ["enter"],
    b"\x1b[49:33;2u": ["!"],
    b"\x1b[49;2;33u": ["!"],
    b"\x1b[121;2u": ["Y"],
    b"\x1b[0;;229:228u": ["å", "ä"],
    b"\x1b[49;1:2u": ["1"],
    # the mouse
    b"\x1b[<0;12;5M": [Pointer("press", 11, 4)],
    b"\x1b[<18;12;5M": [Pointer("right", 11, 4)],
    b"\x1b[<32;300;5M": [Pointer("drag", 299, 4)],
    b"\x1b[<0;-3;5m": [Pointer("release", -4, 4)],
    b"\x1b[<65;1;1M": ["wheel_down"],
    b"\x1b[32;12;5M": [Pointer("press", 11, 4)],
    b"\x1b[M \x84%": [Pointer("press", 99, 4)],
    b"\x1b[M#11": [Pointer("release", 16, 16)],
    b"\x1b[200~1 2\x1b[A\x03\xe9\x1b[201~": [Pasted("1 2\x1b[A\x03")],
    b"\x1b[?2026;2$y": [CanSynchronise()],
}
IGNORED = [
    b"\x00",
    b"\xff",
    b"\x1b[MC\x84%",
    b"\x1b[M \x00%",
    b"\x1b[<128;12;5M",  # the mouse's Back button
    b"\x1b[<2;12;5m",
    b"\x1b[<66;12;5M",
    b"\x1b[<35;12;5M",
    b"\x1b[I",
    b"\x1b[12;34R",
    b"\x1b[?62;1;2;4;6;9;15;16;17;18;21;22;28;29c",
    b"\x1b[?2026;4$y",
    b"\x1b[?5u",
    b"\x1b[48;24;80;0;0t",
    b"\x1b]11;rgb:1234/1234/1234\x07",
    b"\x1b]52;c;MTIz\x1b\\",
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1b_Gi=12;OK\x1b\\",
    b"\x1b[201~",
    b"\x1b[3$",
    b"\x1b[57441;2u",  # Shift itself
    b"\x1b[49;1:3u",  # a release
    b"\x1b[49;9u",  # with the Super key
    b"\x1b[49;2u",
    b"\x1b[55296u",
    b"\x1b[99999999999u",
    b"\x1b[" + b"1" * 5000 + b"u",
]
ALL = MEANT | dict.fromkeys(IGNORED, [])  # noqa: RUF024


def read(*chunks, pause=0.01, encoding="utf-8"):
    reader, found = InputReader(encoding), []
    for at, chunk in enumerate(chunks):
        found += reader.expire(at * pause) + reader.feed(chunk, at * pause)
    return found + reader.expire(len(chunks) * pause + LONGEST_WAIT)


@pytest.mark.parametrize("sent", ALL, ids=lambda sent: repr(sent[:30]))
def test_each_is_read_rightly_or_ignored_and_the_next_key_is_its_own(sent):
    assert read(sent + b"2") == [*ALL[sent], "2"]


@given(st.lists(st.sampled_from(list(ALL))), st.lists(st.integers(1, 9), min_size=1))
def test_it_makes_no_difference_how_the_bytes_are_cut_up(sent, sizes):
    data, chunks = b"".join(sent), []
    while data:
        size = sizes[len(chunks) % len(sizes)]
        chunks.append(data[:size])
        data = data[size:]
    assert read(*chunks) == [found for each in sent for found in ALL[each]]


@pytest.mark.parametrize("cut", range(1, 10))
def test_a_click_that_a_slow_link_tears_is_never_digits(cut):
    click = b"\x1b[<0;12;5M"
    assert read(click[:cut], click[cut:], pause=0.5) == ["escape"] * (cut == 1) + MEANT[click]


def test_escape_alone_waits_only_a_moment():
    reader = InputReader()
    assert (reader.feed(b"\x1b", 0), reader.expire(ESCAPE_WAIT / 2)) == ([], [])
    assert (reader.expire(ESCAPE_WAIT), reader.feed(b"[", 1)) == (["escape"], ["["])


def test_what_never_ends_does_not_keep_the_keyboard():
    assert read(b"\x1b[200~abc", b"\x03", pause=LONGEST_WAIT) == [Pasted("abc"), "ctrl+c"]
    assert read(b"\x1b[<0;1", b"2", pause=LONGEST_WAIT) == ["2"]
    assert read(b"\x1b[<0;1\x03") == read(b"\x1b]11;rgb\x03") == read(b"\x1b[M\x03") == ["ctrl+c"]


def test_a_byte_that_is_no_utf_8_takes_no_key_with_it():
    assert read(b"\xe9", b"1", b"\xe9\x1b[A") == ["1", "up"]
    assert read(b"\xe9", encoding="latin-1") == ["é"]


def test_noise_raises_nothing_and_afterwards_keys_work():
    rng = random.Random(16)
    parts = [*ALL, *(bytes([byte]) for byte in b"\x1b\x1b\x1b[[[;;::<-$0123456789uuM~O]P\x9b\xe9")]
    for _ in range(3000):
        noise = b"".join(
            rng.choice(parts)[: rng.randrange(1, 20)] + rng.randbytes(rng.random() < 0.2) for _ in range(9)
        )
        *found, last = read(noise, b"\x03", pause=2 * LONGEST_WAIT)
        assert last == "ctrl+c", noise
        assert all(each.isprintable() and each.strip() for each in found if isinstance(each, str)), noise

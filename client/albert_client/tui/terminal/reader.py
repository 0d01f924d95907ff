"""Cuts the bytes from a terminal into keys, clicks and pastes. It does no I/O, and is told the time."""

from __future__ import annotations

import codecs
import math
import re

from albert_client.tui.terminal.sequences import Input, Pasted, read_character, read_csi, read_mouse, read_ss3

ESCAPE_WAIT = 0.1
"""Seconds after which an `ESC` with nothing behind it is the Esc key."""
SEQUENCE_WAIT = 1.0
"""The same for `ESC [` and `ESC O`, which are seldom typed."""
LONGEST_WAIT = 5.0
"""For the rest of what nobody types. Read as keys, the digits of a mouse report would be moves."""

_ESC, _EIGHT_BIT_CSI = b"\x1b", b"\x9b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_LONGEST_PASTE = 1 << 16
_LONGEST_CSI = 256

_STRING = rb"(?:\]\d|P\d{0,4}[$+>!=]|_G)[^\x00-\x1f]*"  # an answer to a question that an earlier program asked
_WHOLE = re.compile(
    rb"\x1b(?:\[M(?P<mouse>[^\x01-\x1f]{3})"
    rb"|\[(?!M)(?P<csi>\[[@-~]|\d+\$|(?!\[)[ -?]*[@-~])"
    rb"|O(?P<ss3>[\d;]*[@-~])"
    rb"|" + _STRING + rb"(?:\x07|\x1b\\))"
)
_BEGUN = re.compile(
    rb"\x1b(?:(?P<untyped>\[M[^\x01-\x1f]{0,2}|\[\[|\[[ -?]+|O[\d;]+|" + _STRING + rb"(?:\x1b\Z)?)"
    rb"|(?P<seldom_typed>[\[O])|[\]_]|P\d{0,4}|)"
)
_LATE_TAIL = re.compile(rb"\[[ -~]|O[@-~]")


class InputReader:
    def __init__(self, encoding: str = "utf-8") -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._waiting = b""
        self._paste: bytes | None = None
        self._escaped_at = -math.inf
        self._previous = b""
        self.deadline = math.inf
        """When to call `expire`, if nothing comes before."""

    def feed(self, data: bytes, now: float) -> list[Input]:
        if now - self._escaped_at < LONGEST_WAIT and _LATE_TAIL.match(data):
            data = _ESC + data  # a slow link tore a sequence right after its first byte
        self._escaped_at, self.deadline = -math.inf, math.inf
        data, self._waiting = self._waiting + data, b""
        found: list[Input] = []
        while data:
            if self._paste is not None:
                data = self._take_paste(data, found)
            elif data.startswith(_ESC):
                data = self._take_sequence(data, found, now)
            elif data.startswith(_EIGHT_BIT_CSI) and not self._decoder.getstate()[0]:
                data = b"\x1b[" + data[1:]
            else:
                byte, data = data[:1], data[1:]
                if self._previous + byte != b"\r\n":  # one Enter, from a terminal in its new-line mode
                    found += [key for each in self._decoder.decode(byte) for key in read_character(each)]
                self._previous = byte
        if self._paste is not None:
            self.deadline = now + LONGEST_WAIT
        return found

    def expire(self, now: float) -> list[Input]:
        """Give up waiting for the rest, if it is time."""
        if now < self.deadline:
            return []
        waiting, self._waiting, self.deadline = self._waiting, b"", math.inf
        if self._paste is not None:
            return [self._end_paste(waiting)]
        if (begun := _BEGUN.match(waiting)) and begun["untyped"]:
            return []
        keys: list[Input] = ["escape", *self.feed(waiting[1:], now)]
        self._escaped_at = now if waiting == _ESC else -math.inf
        return keys

    def _take_sequence(self, data: bytes, found: list[Input], now: float) -> bytes:
        """Like `_take_paste`, it adds to `found` and returns the bytes that are left."""
        self._decoder.reset()
        self._previous = _ESC
        if whole := _WHOLE.match(data):
            if whole[0] == _PASTE_START:
                self._paste = b""
            elif whole["mouse"]:
                found += read_mouse(*(byte - 32 for byte in whole["mouse"]))
            elif whole["csi"] and len(whole["csi"]) <= _LONGEST_CSI:
                found += read_csi(whole["csi"].decode())
            elif whole["ss3"]:
                found += read_ss3(whole["ss3"].decode())
            return data[whole.end() :]
        begun = _BEGUN.match(data)
        assert begun
        if begun.end() == len(data):
            self._waiting = data if len(data) <= 2 * _LONGEST_CSI else data[:_LONGEST_CSI] + data[-_LONGEST_CSI:]
            wait = LONGEST_WAIT if begun["untyped"] else SEQUENCE_WAIT if begun["seldom_typed"] else ESCAPE_WAIT
            self.deadline = now + wait
            return b""
        if begun["untyped"]:  # it was cut short
            return data[begun.end() :]
        found.append("escape")
        return data[1:]

    def _take_paste(self, data: bytes, found: list[Input]) -> bytes:
        text, end, rest = data.partition(_PASTE_END)
        if end:
            found.append(self._end_paste(text))
        else:
            kept = len(_PASTE_END) - 1  # the end may come in two parts
            self._paste, self._waiting = ((self._paste or b"") + text[:-kept])[:_LONGEST_PASTE], text[-kept:]
        return rest

    def _end_paste(self, last_part: bytes) -> Pasted:
        content, self._paste = ((self._paste or b"") + last_part)[:_LONGEST_PASTE], None
        return Pasted(content.decode(self._encoding, "ignore"))

"""Feed nearly right and plainly wrong input to the message parsers and the game-file reader.

Each input must be read, or refused with the reader's own error and a harmless sentence, within a second.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import random
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from albert_shared import GameFile, NotationError, deal
from albert_shared.gamefile import IllegalGame
from albert_shared.protocol import BadMessage, json_schema, read_event, read_request, write_event, write_request
from albert_shared.protocol.events import Error
from albert_shared.text import scrub

HANG_SECONDS = 1
LARGEST = 1 << 20
"""The largest game file that the command reads."""

_WORDS = ("north", "Zoë", "李雷", "7H-3", "AS-F", "KD", "617", "ABC234", "some_code", "s" * 30)
_NASTY = (
    *("", " ", "\0", "\x1b[2J", "\x9b", "\u202e", "\ud800", "\ufeff", "\u200d", "\u0301\u0323", "\u0f73", "\ufdfa"),
    *("\r", "\n", "\u2028", "#", ",", ";", "-", "->", "–", "♥", "10", "deal ", "0", "٣", "²", "9" * 25, "[/x]"),
    *("[", "{", '"', "\\", "\\ud800", "1e999", "NaN", '{"a":'),
)
_WRONG_VALUES: tuple[object, ...] = (None, True, -1, 0, 2**53, 2**70, 1.5, float("nan"), [], {}, [[]], *_NASTY)
_ENCODINGS = ("utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Inputs:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._definitions = json_schema()["$defs"]

    def request(self) -> bytes:
        return self._message("Request")

    def event(self) -> bytes:
        return self._message("Event")

    def game_file(self) -> bytes:
        chance = self._chance
        number = chance.randrange(1, 10 ** chance.randint(1, 20))
        board, text = deal(number), f"deal {number}\n"
        while chance.random() < 0.85 and (legal := board.legal_moves()):
            board = board.play(move := chance.choice(legal))
            text += str(move) + chance.choice(" ,\n")
        return self._mangle(text, chance.choice(_ENCODINGS))

    def _message(self, union: str) -> bytes:
        return self._mangle(json.dumps(self._value(self._definitions[union]), ensure_ascii=False), "utf-8")

    def _value(self, schema: dict[str, Any]) -> object:
        """Something that fits the schema, but for a slip now and then. So every type of message is reached."""
        chance = self._chance
        if chance.random() < 0.01:
            return chance.choice(_WRONG_VALUES)
        match schema:
            case {"$ref": name}:
                return self._value(self._definitions[name.rpartition("/")[2]])
            case {"oneOf": choices} | {"anyOf": choices}:
                return self._value(chance.choice(choices))
            case {"const": value}:
                return value
            case {"enum": values}:
                return chance.choice(values)
            case {"properties": fields}:
                wanted = [name for name in fields if name in schema.get("required", ()) or chance.random() < 0.6]
                return {name: self._value(fields[name]) for name in wanted}
            case {"prefixItems": items}:
                return [self._value(item) for item in items]
            case {"items": item}:
                return [self._value(item) for _ in range(schema.get("minItems", 0) + chance.choice([0, 0, 1, 2]))]
            case {"type": "integer" | "number"}:
                return chance.choice([schema.get("minimum", 0), schema.get("maximum", 9), 1])
            case {"format": "date-time"}:
                return "2026-03-11T12:00:00Z"
            case {"pattern": pattern}:
                return chance.choice([word for word in _WORDS if re.match(pattern, word)] or _WORDS)
            case {"type": "string"}:
                return chance.choice(_WORDS) + chance.choice(_NASTY) * chance.choice([0, 0, 1, 50])
        return {"boolean": chance.random() < 0.5}.get(schema.get("type", ""))

    def _mangle(self, text: str, encoding: str) -> bytes:
        chance = self._chance
        while chance.random() < 0.35:
            start = chance.randint(0, len(text))
            end = start + chance.choice([0, 0, 1, 5])
            piece = chance.choice([chance.choice(_NASTY), text[chance.randint(0, start) : end][-20:]])
            # What takes quadratic time or deep recursion shows only in long repeats.
            [times] = chance.choices([1, 3, 1000, LARGEST // (4 * len(piece) + 1)], [800, 150, 48, 2])
            text = text[:start] + piece * times + text[end:]
        content = bytearray(text.encode(encoding, "surrogatepass" if "utf" in encoding else "replace")[:LARGEST])
        while content and chance.random() < 0.15:
            at = chance.randrange(len(content))
            content[at : at + chance.choice([1, 1, len(content)])] = chance.randbytes(chance.randint(0, 3))
        return bytes(content)


def check_request(frame: bytes) -> bool:
    """Each check says whether its input was accepted, and raises if the reader misbehaved."""
    try:
        request = read_request(frame)
    except BadMessage as error:
        answer = Error(ref=error.ref, code=error.code, message=str(error))
        assert read_event(write_event(answer)) == answer
        assert answer.message == str(error)
        return False
    assert read_request(write_request(request)) == request
    return True


def check_event(frame: bytes) -> bool:
    with contextlib.suppress(BadMessage):
        if event := read_event(frame):
            assert _is_harmless(event.model_dump(mode="json"))
            return True
    return False


def check_game_file(content: bytes) -> bool:
    try:
        game = GameFile.parse(content)
    except (NotationError, IllegalGame) as error:
        assert _is_harmless(str(error))
        assert len(str(error)) < 500
        return False
    assert GameFile.parse(str(game)) == game
    return True


def _is_harmless(value: object) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_harmless, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, str) or scrub(value) == value


TARGETS: dict[str, tuple[Callable[[Inputs], bytes], Callable[[bytes], bool]]] = {
    "requests": (Inputs.request, check_request),
    "events": (Inputs.event, check_event),
    "game-files": (Inputs.game_file, check_game_file),
}


@dataclass
class Report:
    inputs: int
    accepted: int = 0
    slowest_seconds: float = 0
    crashes: list[str] = field(default_factory=list)
    hangs: list[str] = field(default_factory=list)


def fuzz(target: str, count: int, seed: int) -> Report:
    (make, check), inputs, report = TARGETS[target], Inputs(seed), Report(count)
    for _ in range(count):
        content = make(inputs)
        began = time.process_time()
        try:
            report.accepted += check(content)
        except Exception as error:
            report.crashes.append(f"{error!r:.200} on {content!r:.300}")
        if (seconds := time.process_time() - began) > HANG_SECONDS:
            report.hangs.append(f"{seconds:.1f} s on {content!r:.300}")
        report.slowest_seconds = max(report.slowest_seconds, round(seconds, 3))
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=TARGETS)
    arguments = parser.parse_args()
    targets = [arguments.only] if arguments.only else TARGETS
    reports = {target: fuzz(target, arguments.inputs, arguments.seed) for target in targets}
    print(json.dumps({target: vars(report) for target, report in reports.items()}, indent=2))
    sys.exit(any(report.crashes or report.hangs for report in reports.values()))


if __name__ == "__main__":
    main()

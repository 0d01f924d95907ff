"""A run: everything that one racer did, with the time of each action."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import Annotated, NamedTuple, get_args

from pydantic import Field

from albert_shared.game import MOST_MOVES_IN_ACTION, Verb
from albert_shared.moves import MOVES, TARGETS, Move

LONGEST_RUN_MS = 2**32 - 1

# Databases hold this packing, so neither it nor the order of the verbs may change.
_HEAD = struct.Struct("<IBB")  # milliseconds, verb, number of moves; then a card and a target for each move
_VERBS: tuple[Verb, ...] = get_args(Verb)
_PACKED_MOVES = [{to: bytes([card, at]) for at, to in enumerate(TARGETS)} for card in range(len(MOVES))]


class TimedAction(NamedTuple):
    """One action. In JSON: `[5120, "play", ["7H-3"]]`."""

    ms: Annotated[int, Field(ge=0, le=LONGEST_RUN_MS)]
    """The race clock when the server accepted it."""
    verb: Verb
    moves: Annotated[tuple[Move, ...], Field(max_length=MOST_MOVES_IN_ACTION)] = ()

    def pack(self) -> bytes:
        """The stored form. Packed actions, end to end, are a packed run."""
        packed = _HEAD.pack(self.ms, _VERBS.index(self.verb), len(self.moves))
        for move in self.moves:
            packed += _PACKED_MOVES[move.card.number][move.to]
        return packed


def unpack(run: bytes) -> Iterator[TimedAction]:
    """The actions of a packed run."""
    end = 0
    while end < len(run):
        ms, verb, count = _HEAD.unpack_from(run, end)
        start = end + _HEAD.size
        end = start + 2 * count
        if count == 1:  # most are, and a restart reads them by the hundred thousand
            moves: tuple[Move, ...] = (MOVES[run[start]][run[start + 1]],)
        else:
            moves = tuple([MOVES[run[at]][run[at + 1]] for at in range(start, end, 2)])
        yield TimedAction(ms, _VERBS[verb], moves)

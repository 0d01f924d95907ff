"""Moves, counts and times, as they read in a sentence."""

from __future__ import annotations

from albert_shared.moves import FOUNDATION, Move


def in_words(move: Move) -> str:
    """`7♥ to column 3`, or `A♠ home`."""
    return f"{move.card.label} {'home' if move.to == FOUNDATION else f'to column {move.to}'}"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def clock_text(seconds: float) -> str:
    """`4:07`, or `1:04:07`."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"

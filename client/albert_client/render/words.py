"""Numbers, times and the values of the protocol in words."""

from __future__ import annotations

from albert_shared.wording import clock_text


def readable(value: str) -> str:
    """A value from one of the protocol's open sets, which may be one that we have never heard of."""
    return value.replace("_", " ")


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def percent(share: float) -> str:
    return f"{round(100 * share)}%"


def finish_time(seconds: float) -> str:
    """`4:07.25`: close races are decided by the hundredths."""
    return f"{clock_text(seconds)}.{round(seconds * 1000) % 1000 // 10:02}"


def gap_text(seconds: float) -> str:
    """How one time stands to another: `0:04 ahead`, `1:10 behind`."""
    if not round(seconds):
        return "level"
    return f"{clock_text(round(abs(seconds)))} {'behind' if seconds > 0 else 'ahead'}"

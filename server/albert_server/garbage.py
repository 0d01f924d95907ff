"""Python's cycle collector, run only when it has something to find.

Moves make no cycles, but they keep replacing objects. At 10,000 racers, looking through those young
objects costs a tenth of the core if it is done often, and stops the world if it is done seldom.
"""

from __future__ import annotations

import asyncio
import gc
import itertools
from collections.abc import Callable

_LOOK_EVERY = 0.5
_LEAST_GROWTH = 30_000
_GROWTH_FOR_A_CONNECTION = 200  # about twice what one holds
_LOOKS_BETWEEN_TIDYING = 120
_FEW_CONNECTIONS = 500


async def collect_garbage(connections: Callable[[], int]) -> None:
    """Collect when there are far more objects than the connections need, and each minute while that is quick."""
    gc.collect()
    gc.freeze()
    gc.disable()
    try:
        for look in itertools.count(1):
            await asyncio.sleep(_LOOK_EVERY)
            has_piled_up = gc.get_count()[0] > _LEAST_GROWTH + _GROWTH_FOR_A_CONNECTION * connections()
            is_time_to_tidy = look % _LOOKS_BETWEEN_TIDYING == 0 and connections() < _FEW_CONNECTIONS
            if has_piled_up or is_time_to_tidy:
                gc.collect()
    finally:
        gc.enable()

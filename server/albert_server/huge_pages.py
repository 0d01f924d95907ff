"""Asking Linux to keep a busy server's objects in huge pages.

Each action touches a hundred objects that have gone cold since its racer's last one, and with small pages the processor
must look most of their addresses up again. Python's allocator does not ask for huge pages by itself.
"""

from __future__ import annotations

import asyncio
import ctypes
import mmap
import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

_LOOK_EVERY = 3
_MANY_CONNECTIONS = 1000
_MOST_GROWTH = 1.05
"""Copying pages is put off while a crowd comes in, as after a restart, since it would hold them up."""
_HUGE_PAGE = 2 * 1024 * 1024
_LEAST_CHANGE = 2 * _HUGE_PAGE
"""Asking takes the core for 10 ms or more even when there is nothing to copy."""
_REST = 9
"""After each page, so many times as long as it took. A busy server has about a tenth of its core to spare."""
_MADV_COLLAPSE = 25  # Linux 6.1 and later. An earlier one refuses it, which does no harm.
_LEAST_USED = 0.75
"""A huge page is resident as a whole, so a mapping that is mostly unused, as a thread's stack is, is left alone."""
_HEAP = re.compile(r"^(\w+)-(\w+) rw-p 0+ 00:00 0 *(?:\[heap\])?\n(?:.*\n)*?Rss: +(\d+) kB", re.MULTILINE)


async def use_huge_pages(connections: Callable[[], int]) -> None:
    size_when_asked = 0
    while sys.platform == "linux":
        before = connections()
        await asyncio.sleep(_LOOK_EVERY)
        is_settled = _MANY_CONNECTIONS <= connections() <= _MOST_GROWTH * before
        if is_settled and abs(_resident_bytes() - size_when_asked) >= _LEAST_CHANGE:
            await _collapse()
            size_when_asked = _resident_bytes()


def heap_pages(smaps: str) -> Iterator[int]:
    """The address of each huge page that fits into a well-used mapping of plain memory."""
    for mapping in _HEAP.finditer(smaps):
        start, end, resident = int(mapping[1], 16), int(mapping[2], 16), 1024 * int(mapping[3])
        if resident >= _LEAST_USED * (end - start):
            yield from range(start + -start % _HUGE_PAGE, end - _HUGE_PAGE + 1, _HUGE_PAGE)


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


async def _collapse() -> None:
    """The whole process waits while a page is copied, and all of them in a row would stall it for half a second."""
    madvise = ctypes.CDLL(None).madvise
    for address in heap_pages(await asyncio.to_thread(Path("/proc/self/smaps").read_text)):
        began = time.monotonic()
        madvise(ctypes.c_void_p(address), ctypes.c_size_t(_HUGE_PAGE), _MADV_COLLAPSE)
        await asyncio.sleep(_REST * (time.monotonic() - began))

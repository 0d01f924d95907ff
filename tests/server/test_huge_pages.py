import itertools
import sys
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from albert_server import huge_pages
from albert_server.huge_pages import heap_pages

MIB = 1024 * 1024


def mapping(start_mib, end_mib, resident_mib, rest="00:00 0 "):
    size, resident = (end_mib - start_mib) * 1024, resident_mib * 1024
    return (
        f"{start_mib * MIB:x}-{end_mib * MIB:x} rw-p 00000000 {rest}\nSize: {size} kB\nRss: {resident} kB\nPss: 0 kB\n"
    )


def test_only_whole_pages_of_well_used_plain_memory_are_asked_for():
    objects, heap = mapping(1, 7, 6), mapping(10, 12, 2, "00:00 0      [heap]")
    stack, file = mapping(20, 28, 1), mapping(30, 38, 8, "fe:00 1234   /data/king-albert.db")
    assert list(heap_pages(objects + stack + file + heap)) == [2 * MIB, 4 * MIB, 10 * MIB]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked")
@pytest.mark.parametrize(("before", "after", "times"), [(900, 900, 0), (2000, 4000, 0), (4000, 4010, 1)])
async def test_they_are_asked_for_once_many_have_come_and_no_more_are_coming(monkeypatch, before, after, times):
    asked, counts = AsyncMock(), [before, after]
    monkeypatch.setattr(huge_pages, "_LOOK_EVERY", 0)
    monkeypatch.setattr(huge_pages, "_collapse", asked)
    with pytest.raises(IndexError):  # which ends it after one look
        await huge_pages.use_huge_pages(lambda: counts.pop(0))
    assert asked.await_count == times


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked")
@pytest.mark.parametrize(("growth_mib", "times"), [(1, 1), (8, 2)])
async def test_they_are_asked_for_again_only_once_memory_has_grown(monkeypatch, growth_mib, times):
    asked, sizes = AsyncMock(), [200 * MIB] * 2 + [(200 + growth_mib) * MIB] * 4
    monkeypatch.setattr(huge_pages, "_LOOK_EVERY", 0)
    monkeypatch.setattr(huge_pages, "_collapse", asked)
    monkeypatch.setattr(huge_pages, "_resident_bytes", lambda: sizes.pop(0))
    with pytest.raises(IndexError):
        await huge_pages.use_huge_pages(lambda: 4000)
    assert asked.await_count == times


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked")
async def test_the_server_goes_on_between_two_pages_for_far_longer_than_one_takes(monkeypatch):
    steps = Mock(sleep=AsyncMock())
    monkeypatch.setattr(huge_pages, "heap_pages", lambda _: [2 * MIB, 4 * MIB])
    monkeypatch.setattr(huge_pages.ctypes, "CDLL", lambda _: steps)
    monkeypatch.setattr(huge_pages, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    monkeypatch.setattr(huge_pages, "asyncio", SimpleNamespace(sleep=steps.sleep, to_thread=AsyncMock()))
    await huge_pages._collapse()
    assert [name for name, *_ in steps.mock_calls] == ["madvise", "sleep"] * 2
    steps.sleep.assert_awaited_with(9)

"""A short run of the fuzzer in benchmarks/, and the worst input that is known."""

import pytest

from albert_shared import GameFile
from benchmarks import fuzz


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_no_input_crashes_or_hangs_a_reader(target):
    report = fuzz.fuzz(target, count=1500, seed=7)
    assert (report.crashes, report.hangs) == ([], [])
    assert 300 < report.accepted < 1200


@pytest.mark.timeout(60, method="thread")
def test_a_mebibyte_of_accents_does_not_take_minutes():
    assert GameFile.parse("deal 2\n# " + "\u0301\u0323" * (fuzz.LARGEST // 4)) == GameFile("2")

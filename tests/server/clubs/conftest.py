from functools import partial

import pytest

from tests.support.clubs import ClubCrowd


@pytest.fixture
def found(serve):
    """`await found(3)` is a private club with its owner and three members."""
    return partial(ClubCrowd.found, serve)

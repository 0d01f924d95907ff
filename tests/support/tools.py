"""Programs that some tests need and that pip cannot install."""

import os
import shutil

import pytest

IN_CI = os.environ.get("CI") == "true"


def tool(*names):
    """The path of the first that is installed. Without any the test is skipped, except in CI."""
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if IN_CI else pytest.skip)(f"{names[0]} is not installed; .ci/run installs it")
    return found

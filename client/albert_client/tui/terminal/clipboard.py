"""Copying. A terminal never says whether it took the text, so the words promise only what is known."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys

_SELECTING = {"Apple_Terminal": "Fn", "iTerm.app": "Option"}
"""The key that gives the mouse back to the terminal, where it is not Shift."""


def copy_with_the_system(text: str) -> bool:
    """On a Mac's own screen, whose Terminal ignores the clipboard sequence. Returns whether it was done."""
    if sys.platform == "darwin" and "SSH_CONNECTION" not in os.environ:
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            in_utf8 = os.environ | {"LC_ALL": "en_US.UTF-8"}
            subprocess.run(["pbcopy"], input=text.encode(), env=in_utf8, capture_output=True, check=True, timeout=2)
            return True
    return False


def after_asking_the_terminal(what: str) -> str:
    program = os.environ.get("TERM_PROGRAM", "")
    by_hand = f"hold {_SELECTING.get(program, 'Shift')} and select the {what}."
    if program == "Apple_Terminal":
        return f"This terminal lets no program copy: {by_hand}"
    return f"Copied. If your terminal does not allow that, {by_hand}"

"""Game files on disk."""

from __future__ import annotations

import sys
from pathlib import Path

from albert_client.errors import ClientError
from albert_shared import GameFile
from albert_shared.text import scrub

LARGEST_GAME_FILE = 1 << 20


def read_game(path: Path) -> GameFile:
    """Read a game file, or standard input for `-`. Raises `ClientError`, `NotationError` or `IllegalGame`."""
    try:
        with sys.stdin.buffer if path == Path("-") else path.open("rb") as file:
            content = file.read(LARGEST_GAME_FILE + 1)
    except OSError as error:
        raise ClientError(f"Cannot read {scrub(str(path))} ({error.strerror}): check the file's name.") from None
    if len(content) > LARGEST_GAME_FILE:
        raise ClientError(f"{scrub(str(path))} is over 1 MiB, too large for a game file: check the file's name.")
    return GameFile.parse(content)


def write_game(path: Path, game: GameFile) -> None:
    """Save a game as a new file, never over another. Raises `ClientError`."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(str(game))
    except OSError as error:
        raise ClientError(f"Cannot save {scrub(str(path))} ({error.strerror}): choose another name.") from None

"""Saving a game as a file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from albert_client.errors import ClientError
from albert_client.files.games import write_game
from albert_client.files.home import typed_path
from albert_client.tui.screens.dialogs import Prompt
from albert_client.tui.ui import Ui
from albert_client.tui.widgets.field import Field
from albert_shared import GameFile

if TYPE_CHECKING:
    pass


def save_game(ui: Ui, game: GameFile) -> None:
    def save(name: str) -> None:
        if not name.strip():
            raise ClientError("Type a name for the file.")
        path = typed_path(name)
        write_game(path, game)
        ui.say(f"Saved as {path}", "good")

    text = "The replay, review, verify and solve commands all read it."
    ui.show(Prompt(ui, "Save as a game file", text, save, Field(f"deal-{game.deal}.txt")))

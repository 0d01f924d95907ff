"""What the server's commands are told about the machine that they run on."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from albert_server.settings import Settings


@dataclass(frozen=True)
class Machine:
    """The program that offers the commands passes one as its context's `obj`."""

    user_folder: Callable[[], Path]
    lan_addresses: Callable[[], list[str]]
    """The one that friends most likely reach first."""

    def settings(self, flags: Sequence[str]) -> Settings:
        """The server's settings, with a data folder among the user's files unless they name one."""
        from albert_server.settings import BadSettings, read_settings

        try:
            settings = read_settings(flags)
        except BadSettings as error:
            print(error, file=sys.stderr)
            raise typer.Exit(2) from None
        return settings.model_copy(update={"data_dir": settings.data_dir or self.user_folder() / "server"})

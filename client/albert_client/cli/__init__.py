"""The `king-albert` command.

A command imports what it needs when it runs, so that `--help` does not wait for pydantic or Textual.
"""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

from albert_client.cli import cards, serving, solving
from albert_client.errors import ClientError

app = typer.Typer(
    help="Race other people at King Albert solitaire. With no command, opens the home screen.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # its crash report prints local variables, and those can be secrets
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(cards.commands)
app.add_typer(solving.commands)
app.add_typer(serving.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"king-albert {version('king-albert')}")
        raise typer.Exit


@app.callback()
def home(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="king-albert")
    except ClientError as error:
        sys.exit(str(error))
    except BrokenPipeError:
        # Whoever read our output has seen enough. Keep Python from complaining as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

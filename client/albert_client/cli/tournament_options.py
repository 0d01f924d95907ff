"""A tournament's options, which `tournament new` and `club schedule` share."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Annotated, Literal

import typer

from albert_client.errors import ClientError

TournamentFormat = Annotated[
    Literal["series", "knockout", "arena"], typer.Argument(metavar="FORMAT", help="series, knockout or arena.")
]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="What to call the tournament.")]
Rounds = Annotated[int | None, typer.Option(min=1, max=20, metavar="N", help="For a series. Default: 3.")]
Cuts = Annotated[str | None, typer.Option(metavar="N,N", help="For a series: how many go on to its last rounds.")]
BestOf = Annotated[int | None, typer.Option(metavar="N", help="For a knockout: 1 (the default), 3, 5 or 7.")]
Minutes = Annotated[int | None, typer.Option(min=1, max=240, metavar="N", help="For an arena. Default: 30.")]
Break = Annotated[
    str | None, typer.Option("--break", metavar="TIME", help="Between races, like 30s or 2m. Default: the server's.")
]
FillingBots = Annotated[
    Literal["page", "knight", "queen", "king"] | None, typer.Option("--bots", help="Bots that fill empty places.")
]
TimeLimit = Annotated[str, typer.Option(metavar="TIME", help="Of each race, like 15m, 90s or 12:30.")]
Grace = Annotated[str, typer.Option(metavar="TIME", help="Time to play on after the first finish.")]
EveryoneFinishes = Annotated[bool, typer.Option("--everyone-finishes", help="No grace period.")]
Strict = Annotated[bool, typer.Option("--strict", help="No undo and no restart.")]
OpenBoards = Annotated[bool, typer.Option("--open-boards", help="Spectators may see the boards.")]
Rated = Annotated[bool, typer.Option("--rated/--unrated", help="Whether races count for ratings.")]


@contextlib.contextmanager
def as_usage() -> Iterator[None]:
    """What cannot be read from the arguments is wrong usage, with the exit status of that."""
    try:
        yield
    except ClientError as error:
        raise typer.BadParameter(str(error)) from None


def given_settings(context: typer.Context) -> dict[str, object]:
    """Those of a command's options that are about its tournament, and have a value."""
    others = "club", "format_", "server", "name", "password"
    return {option: value for option, value in context.params.items() if option not in others and value is not None}

"""Reading a club's seasons, and ending one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from albert_client.cli import options
from albert_client.cli.clubs.reaching import Which, carry_out, for_members, locate
from albert_client.cli.output import print_json, print_rows, show
from albert_client.cli.records import Format

if TYPE_CHECKING:
    from albert_client.library.client import Client
    from albert_client.library.clubs import Clubs
    from albert_shared.protocol.clubs import Club

commands = typer.Typer()


@commands.command()
def season(
    club: Which,
    number: Annotated[int | None, typer.Argument(min=1, metavar="[N]", help="Default: the one under way.")] = None,
    server: options.Server = None,
    form: Format = "table",
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Show a season's whole table, or export it."""
    import asyncio

    from albert_client import Api
    from albert_client.render.clubs import describe_night, season_view

    where, invite = locate(club, server)
    api = Api(where, name, password=password)
    number = number or _season_under_way(asyncio.run(api.clubs.get(invite.code, invite=invite.token)))
    found = asyncio.run(api.clubs.season(invite.code, number))
    if form == "table":
        show(season_view(found, api.name))
    elif form == "json":
        print_json(found.model_dump(mode="json"))
    else:
        rows = [dict(row) | {"nights": "; ".join(map(describe_night, row.scores))} for row in found.rows]
        print_rows(form, ("place", "name", "points", "wins", "nights"), rows)


@commands.command()
def end_season(
    club: Which, server: options.Server = None, name: options.Name = None, password: options.Password = None
) -> None:
    """As an organiser: end the season now, and begin the next."""
    from albert_client.render.clubs import describe_champions

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        return "\n".join(describe_champions(await clubs.end_season(found.slug, _season_under_way(found)))[:1])

    carry_out(club, server, name, password, order)


def _season_under_way(club: Club) -> int:
    return for_members(club.season, "season").number

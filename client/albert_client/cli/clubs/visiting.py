"""Listing clubs, reading one, and going into its room."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from albert_client.cli import options, playing
from albert_client.cli.clubs.reaching import Which, for_members, locate
from albert_client.cli.output import print_json, print_rows, show
from albert_client.cli.records import Format

if TYPE_CHECKING:
    from albert_client.library.client import Client

commands = typer.Typer()


@commands.command("list")
def list_(
    server: options.Server = None, form: Format = "table", name: options.Name = None, password: options.Password = None
) -> None:
    """List your clubs, and the open ones."""
    import asyncio

    from albert_client import Api
    from albert_client.render.clubs import clubs_table

    listed = asyncio.run(Api(server, name, password=password).clubs.listed())
    clubs = [*listed.mine, *listed.open]
    if form == "table":
        show(clubs_table(clubs))
        if not (clubs or server):
            show(options.ONLY_THIS_MACHINE)
    else:
        print_rows(
            form,
            ("slug", "name", "open", "member_count", "role", "next_at"),
            [each.model_dump(mode="json") for each in clubs],
        )


@commands.command("show")
def show_(
    club: Which,
    server: options.Server = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all of it as JSON.")] = False,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Show a club's schedule, nights, season, champions and members."""
    import asyncio

    from albert_client import Api
    from albert_client.render.clubs import club_view, members_table

    where, invite = locate(club, server)
    api = Api(where, name, password=password)
    found = asyncio.run(api.clubs.get(invite.code, invite=invite.token))
    if as_json:
        print_json(found.model_dump(mode="json"))
        return
    show(club_view(found, api.name))
    if found.members:
        show(members_table(found.members))


@commands.command()
def room(
    club: Which,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
    plain: options.Plain = False,
) -> None:
    """Go into a club's room."""
    from albert_client.launch import LaunchOptions

    where, invite = locate(club, server)

    async def enter(client: Client) -> None:
        found = await client.records().clubs.get(invite.code, invite=invite.token)
        await client.join(for_members(found.room, "room"))

    playing.open_client(LaunchOptions(where, name, password, enter), plain)

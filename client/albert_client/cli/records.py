"""Commands that read a server's records: `results`, `leaderboard` and `profile`."""

from __future__ import annotations

import sys
from datetime import datetime
from typing import Annotated, Literal

import typer

from albert_client.cli import options
from albert_client.cli.output import print_json, show

commands = typer.Typer()

Format = Annotated[Literal["table", "json", "csv"], typer.Option("--format", help="How to print it.")]
Page = Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="Which page.")]
Size = Annotated[int, typer.Option("--page-size", min=1, max=200, metavar="N", help="Rows on a page.")]


@commands.command()
def results(
    server: options.Server = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's races.")] = None,
    room: Annotated[str | None, typer.Option(metavar="CODE", help="Only this room's races: a code or invite.")] = None,
    race: Annotated[int | None, typer.Option(min=1, metavar="N", help="One race, with its full standings.")] = None,
    page: Page = 1,
    size: Size = 20,
    form: Format = "table",
    password: options.Password = None,
) -> None:
    """List ended races, newest first."""
    import asyncio

    from albert_client import Api, Invite
    from albert_client.files import exports
    from albert_client.render.tables import results_table, standings_table
    from albert_shared.spreadsheets import as_csv

    invite = Invite.parse(room) if room else None
    if invite and invite.kind != "room":
        raise typer.BadParameter(f"That invite is a {invite.kind}'s: --room takes a room's.")
    api = Api(server or (invite.server if invite else None), password=password)
    if race:
        found = [asyncio.run(api.replay(race)).result]
    else:
        found = asyncio.run(api.results(player=player, room=invite.code if invite else None, page=page, size=size))
    if form == "json":
        print_json([result.model_dump(mode="json") for result in found])
    elif form == "csv":
        sys.stdout.buffer.write(as_csv(exports.RESULT_COLUMNS, exports.result_rows(found)))
    elif not found and (player or room or page > 1):
        print("No ended race matches that.")
    else:
        show(standings_table(found[0], api.name) if race else results_table(found, player))


@commands.command()
def leaderboard(
    which: Annotated[
        Literal["ratings", "wins", "times", "daily"] | None,
        typer.Argument(metavar="[BOARD]", help="ratings (the default), wins, times or daily."),
    ] = None,
    server: options.Server = None,
    deal: options.Deal = None,
    difficulty: Annotated[options.Category | None, typer.Option(help="For best times. Default: easy.")] = None,
    sprint: Annotated[bool, typer.Option("--sprint", help="The ratings or best times of sprints.")] = False,
    period: Annotated[Literal["all", "month", "week"], typer.Option(help="For wins and best times.")] = "all",
    day: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="For an earlier daily deal.")] = None,
    page: Page = 1,
    size: Size = 20,
    form: Format = "table",
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Show ratings, wins, best times or the daily deal.

    With --deal, it shows the first attempts at that deal.
    """
    import asyncio

    from albert_client import Api
    from albert_client.files import exports
    from albert_client.render.tables import leaderboard_table
    from albert_shared.protocol.records import BoardName
    from albert_shared.spreadsheets import as_csv

    implied: BoardName = "daily" if day else "times" if difficulty else "wins" if period != "all" else "ratings"
    chosen: BoardName = which or ("deal" if deal else implied)
    for given, option, leaderboards in (
        (deal, "--deal", ("deal",)),
        (difficulty, "--difficulty", ("times",)),
        (period != "all", "--period", ("wins", "times")),
        (sprint, "--sprint", ("ratings", "times")),
        (day, "--day", ("daily",)),
    ):
        if given and chosen not in leaderboards:
            raise typer.BadParameter(f"{option} does not go with the {chosen} leaderboard: leave one of them out.")
    if sprint and difficulty not in (None, "sprint"):
        raise typer.BadParameter("A sprint has no difficulty: leave out --sprint or --difficulty.")
    reading = Api(server, name, password=password).leaderboard(
        chosen,
        period=period,
        difficulty=difficulty or "easy",
        sprint=sprint,
        deal=deal,
        day=day.date() if day else None,
        page=page,
        size=size,
    )
    found = asyncio.run(reading)
    if form == "json":
        print_json(exports.leader_rows(found))
    elif form == "csv":
        sys.stdout.buffer.write(as_csv(exports.leader_columns(found), exports.leader_rows(found)))
    else:
        show(leaderboard_table(found))


@commands.command()
def profile(
    player: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Whose. Default: your own.")] = None,
    server: options.Server = None,
    form: Format = "table",
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Show a player's rating, streaks and recent races."""
    import asyncio

    from albert_client import Api
    from albert_client.files import exports
    from albert_client.render.tables import profile_view
    from albert_shared.spreadsheets import as_csv

    api = Api(server, name, password=password)
    if not (player := player or api.name):
        raise typer.BadParameter("You have not played on that server: name a player.")
    found = asyncio.run(api.profile(player))
    if form == "json":
        print_json(found.model_dump(mode="json"))
    elif form == "csv":
        own_rows = [row for row in exports.result_rows(found.recent) if row["name"] == found.name]
        sys.stdout.buffer.write(as_csv(exports.RESULT_COLUMNS, own_rows))
    else:
        show(profile_view(found))

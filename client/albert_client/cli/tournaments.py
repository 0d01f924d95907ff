"""The `tournament` commands."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from albert_client.cli import options, playing
from albert_client.cli.output import print_json, show
from albert_client.cli.records import Format
from albert_client.errors import ClientError

if TYPE_CHECKING:
    from albert_client.address import Address
    from albert_client.library.client import Client
    from albert_shared.protocol.tournaments import Tournament, TournamentSettings

commands = typer.Typer(
    name="tournament", help="Make a tournament, read its standings, or direct it.", no_args_is_help=True
)

Invitation = Annotated[str, typer.Argument(metavar="INVITE", help="http://HOST:PORT/t/CODE, or just the code.")]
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


def settings_from(format_: str, **given: object) -> TournamentSettings:
    """Options that were left out are `None`."""
    from albert_client.library.tournament_settings import tournament_settings

    try:
        return tournament_settings(format_, **{name: value for name, value in given.items() if value is not None})
    except ClientError as error:
        raise typer.BadParameter(str(error)) from None


@commands.command()
def new(
    format_: TournamentFormat,
    title: Title = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Like 19:30, 'fri 19:30', '2027-01-05 19:30' or 'in 10m'.")
    ] = None,
    players: Annotated[int | None, typer.Option(min=2, metavar="N", help="Start once N have entered.")] = None,
    rounds: Rounds = None,
    cuts: Cuts = None,
    best_of: BestOf = None,
    minutes: Minutes = None,
    break_seconds: Break = None,
    bots: FillingBots = None,
    difficulty: playing.HowHard = "easy",
    sprint: playing.Sprint = False,
    assist: playing.Assist = False,
    time_limit: TimeLimit = "15m",
    grace: Grace = "auto",
    everyone_finishes: EveryoneFinishes = False,
    strict: Strict = False,
    open_boards: OpenBoards = False,
    rated: Rated = True,
    public: Annotated[bool, typer.Option("--public/--private", help="Whether it is listed for everybody.")] = False,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Make a tournament, and print its invite. You organise it, and enter it like anybody else, with 'join'."""
    import asyncio

    from albert_client import connect
    from albert_client.render.tournaments import describe_stage, describe_terms

    settings = settings_from(
        format_,
        name=title,
        starts_at=start,
        players=players,
        public=public,
        rounds=rounds,
        cuts=cuts,
        best_of=best_of,
        minutes=minutes,
        break_seconds=break_seconds,
        bots=bots,
        difficulty=difficulty,
        sprint=sprint,
        assist=assist,
        time_limit=time_limit,
        grace=grace,
        everyone_finishes=everyone_finishes,
        strict=strict,
        open_boards=open_boards,
        rated=rated,
    )

    async def make() -> None:
        async with connect(server, name, password=password) as client:
            made = await client.new_tournament(settings)
            print(f"{made.name}. {describe_terms(made)}\n{describe_stage(made)}", file=sys.stderr)
            if not (settings.starts_at or settings.players):
                print(f"'king-albert tournament start {made.code}' does that.", file=sys.stderr)
            print(f"Invite: {client.tournament_invite}")

    asyncio.run(make())


@commands.command("list")
def list_(
    server: options.Server = None,
    form: Format = "table",
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """List the public tournaments, and your own."""
    import asyncio

    from albert_client import Api
    from albert_client.render.tournaments import tournaments_table
    from albert_shared.spreadsheets import as_csv

    listed = asyncio.run(Api(server, name, password=password).tournaments())
    rows = [each.model_dump(mode="json") for each in listed]
    if form == "json":
        print_json(rows)
    elif form == "csv":
        sys.stdout.buffer.write(as_csv(("code", "name", "format", "state", "cancelled", "starts_at", "entrants"), rows))
    else:
        show(tournaments_table(listed))


@commands.command()
def standings(
    invite: Invitation,
    server: options.Server = None,
    form: Format = "table",
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Show a tournament's whole table, or export it. It needs no account."""
    from albert_client.files.exports import tournament_file
    from albert_client.render.tournaments import standings_view

    tournament = _read(invite, server, name, password)
    if form == "table":
        show(standings_view(tournament))
    else:
        sys.stdout.buffer.write(tournament_file(tournament, form))


@commands.command("show")
def show_(
    invite: Invitation, server: options.Server = None, name: options.Name = None, password: options.Password = None
) -> None:
    """Show a tournament's settings, rules, bracket, running races and summary."""
    from albert_client.render.tournaments import describe_bracket, describe_heat, describe_stage, describe_terms

    tournament = _read(invite, server, name, password)
    parts = [
        f"{tournament.name}. {describe_terms(tournament)}\n{describe_stage(tournament)}",
        "\n".join(tournament.rules),
        tournament.bracket and describe_bracket(tournament),
        "\n".join(f"{heat.room}: {describe_heat(heat)}" for heat in tournament.heats),
        tournament.summary,
    ]
    print("\n\n".join(part for part in parts if part))


def _add_order(order: Literal["start", "pause", "resume", "cancel"], meaning: str) -> None:
    @commands.command(order, help=f"As its organiser: {meaning}")
    def give(
        invite: Invitation, server: options.Server = None, name: options.Name = None, password: options.Password = None
    ) -> None:
        _direct(invite, server, name, password, lambda client, _: client.direct_tournament(order))


_add_order("start", "start it now.")
_add_order("pause", "call no further race.")
_add_order("resume", "go on after a pause.")
_add_order("cancel", "call it off for good.")


@commands.command()
def remove(
    invite: Invitation,
    entrant: Annotated[str, typer.Argument(metavar="ENTRANT", help="Their name.")],
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """As its organiser: remove an entrant."""
    from albert_client.library.tournaments import entrant_in

    async def order(client: Client, tournament: Tournament) -> None:
        row = entrant_in(await client.records().tournament(tournament.code), entrant)
        await client.remove_entrant(row.member)
        print(f"{row.name} is removed.")

    _direct(invite, server, name, password, order)


@commands.command()
def rerun(
    invite: Invitation,
    race: Annotated[str, typer.Argument(metavar="RACE", help="An ended race's number, or a running one's room.")],
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """As its organiser: have a race run again."""
    from albert_client.library.tournaments import race_or_room

    _direct(invite, server, name, password, lambda client, found: client.run_again(race_or_room(found, race)))


def _locate(text: str, server: str | None) -> tuple[Address | str | None, str]:
    from albert_client.address import Invite

    invite = Invite.parse(text)
    if invite.server and invite.kind != "tournament":
        raise typer.BadParameter(f"That invite is a {invite.kind}'s. A tournament's is like http://HOST:PORT/t/CODE.")
    return invite.server or playing.usual_server(server), invite.code


def _read(invite: str, server: str | None, name: str | None, password: str | None) -> Tournament:
    import asyncio

    from albert_client import Api

    where, code = _locate(invite, server)
    return asyncio.run(Api(where, name, password=password).tournament(code))


def _direct(
    invite: str,
    server: str | None,
    name: str | None,
    password: str | None,
    order: Callable[[Client, Tournament], Awaitable[None]],
) -> None:
    import asyncio

    from albert_client import connect
    from albert_client.render.tournaments import describe_stage

    where, code = _locate(invite, server)

    async def give() -> None:
        async with connect(where, name, password=password) as client:
            await order(client, await client.follow_tournament(code))
            if client.tournament:
                print(f"{client.tournament.name}: {describe_stage(client.tournament)}")

    asyncio.run(give())

"""The `club` commands."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from albert_client.cli import options, playing, tournaments
from albert_client.cli.output import print_json, show
from albert_client.cli.records import Format
from albert_client.errors import ClientError

if TYPE_CHECKING:
    from albert_client.address import Address, Invite
    from albert_client.library.client import Client
    from albert_client.library.clubs import Clubs
    from albert_shared.protocol.clubs import Club, MemberAction

T = TypeVar("T")

commands = typer.Typer(name="club", help="Found, read and run a club. 'join' joins one.", no_args_is_help=True)

Which = Annotated[str, typer.Argument(metavar="CLUB", help="http://HOST:PORT/c/NAME, or just that last part.")]
Open = Annotated[bool | None, typer.Option("--open/--private", help="Whether anybody may read and join it.")]
SeasonNights = Annotated[int | None, typer.Option(min=1, max=60, metavar="N", help="A season ends after so many.")]
BestNights = Annotated[int | None, typer.Option(min=1, max=60, metavar="N", help="So many of a player's nights count.")]
Replace = Annotated[bool, typer.Option("--replace", help="Make a new one. The old one stops working.")]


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
    else:
        _export(
            form,
            ("slug", "name", "open", "member_count", "role", "next_at"),
            [each.model_dump(mode="json") for each in clubs],
        )


@commands.command()
def new(
    title: Annotated[str, typer.Argument(metavar="TITLE", help="What to call it.")],
    slug: Annotated[str | None, typer.Option(metavar="WORD", help="Its address. Default: from its title.")] = None,
    is_open: Open = None,
    season_nights: SeasonNights = None,
    best_nights: BestNights = None,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Found a club, and print its invite. It is private, with the best 6 of 10 nights a season, unless you say."""
    import asyncio

    from albert_client import connect
    from albert_client.library.club_settings import new_club

    with _as_usage():
        club = new_club(name=title, slug=slug, open=is_open, season_nights=season_nights, best_nights=best_nights)

    async def found() -> None:
        async with connect(server, name, password=password) as client:
            made = await client.records().clubs.create(club)
            print(f"{made.name} is founded: 'king-albert club schedule {made.slug}' gives it nights.", file=sys.stderr)
            print(f"Invite: {client.link_to(made.invite or f'/c/{made.slug}')}")

    asyncio.run(found())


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

    where, invite = _locate(club, server)
    api = Api(where, name, password=password)
    found = asyncio.run(api.clubs.get(invite.code, invite=invite.token))
    if as_json:
        print_json(found.model_dump(mode="json"))
        return
    show(club_view(found, api.name))
    if found.members:
        show(members_table(found.members))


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

    where, invite = _locate(club, server)
    api = Api(where, name, password=password)
    number = number or _season_of(asyncio.run(api.clubs.get(invite.code, invite=invite.token)))
    found = asyncio.run(api.clubs.season(invite.code, number))
    if form == "table":
        show(season_view(found, api.name))
    elif form == "json":
        print_json(found.model_dump(mode="json"))
    else:
        rows = [dict(row) | {"nights": "; ".join(map(describe_night, row.scores))} for row in found.rows]
        _export(form, ("place", "name", "points", "wins", "nights"), rows)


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

    where, invite = _locate(club, server)

    async def enter(client: Client) -> None:
        found = await client.records().clubs.get(invite.code, invite=invite.token)
        await client.join(_for_members(found.room, "room"))

    playing.open_client(LaunchOptions(where, name, password, enter), plain)


@commands.command()
def invite(
    club: Which,
    replace: Replace = False,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Print a club's invite."""

    async def order(client: Client, clubs: Clubs, found: Club) -> str:
        if not (path := (await clubs.replace_invite(found.slug) if replace else found).invite):
            raise ClientError("Only its organisers have a private club's invite: ask one of them.")
        return f"Invite: {client.link_to(path)}"

    _carry_out(club, server, name, password, order)


@commands.command()
def calendar(
    club: Which,
    replace: Replace = False,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Print the address of your calendar feed of its nights."""

    async def order(client: Client, clubs: Clubs, found: Club) -> str:
        path = (await clubs.replace_calendar(found.slug) if replace else found).calendar
        return client.link_to(_for_members(path, "calendar"))

    _carry_out(club, server, name, password, order)


@commands.command()
def leave(
    club: Which, server: options.Server = None, name: options.Name = None, password: options.Password = None
) -> None:
    """Leave a club."""

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        await clubs.leave(found.slug)
        return f"You have left {found.name}."

    _carry_out(club, server, name, password, order)


@commands.command()
def change(
    club: Which,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="What to call it.")] = None,
    is_open: Open = None,
    season_nights: SeasonNights = None,
    best_nights: BestNights = None,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """As an organiser: change its name, who may join, or its seasons."""
    from albert_client.library.club_settings import club_change

    with _as_usage():
        wanted = club_change(name=title, open=is_open, season_nights=season_nights, best_nights=best_nights)

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        return f"{(await clubs.change(found.slug, wanted)).name} is changed."

    _carry_out(club, server, name, password, order)


@commands.command()
def schedule(
    club: Which,
    format_: tournaments.TournamentFormat,
    at: Annotated[str, typer.Option(metavar="TIME", help="The first start, like 'tue 19:30' or '2027-01-05 19:30'.")],
    repeat: Annotated[Literal["once", "daily", "weekly", "fortnightly"], typer.Option(help="How often.")] = "once",
    zone: Annotated[str | None, typer.Option(metavar="NAME", help="Like Europe/London. Default: your own.")] = None,
    counts: Annotated[bool, typer.Option("--counts/--friendly", help="Whether it counts for the season.")] = True,
    title: tournaments.Title = None,
    rounds: tournaments.Rounds = None,
    cuts: tournaments.Cuts = None,
    best_of: tournaments.BestOf = None,
    minutes: tournaments.Minutes = None,
    break_seconds: tournaments.Break = None,
    bots: tournaments.FillingBots = None,
    difficulty: playing.HowHard = "easy",
    sprint: playing.Sprint = False,
    assist: playing.Assist = False,
    time_limit: tournaments.TimeLimit = "15m",
    grace: tournaments.Grace = "auto",
    everyone_finishes: tournaments.EveryoneFinishes = False,
    strict: tournaments.Strict = False,
    open_boards: tournaments.OpenBoards = False,
    rated: tournaments.Rated = True,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """As an organiser: add a night, or a repeating one, to its schedule."""
    from albert_client.library.club_settings import schedule_entry

    given: dict[str, object] = {"at": at, "repeat": repeat, "zone": zone, "counts": counts, "name": title}
    given |= {"rounds": rounds, "cuts": cuts, "best_of": best_of, "minutes": minutes, "break_seconds": break_seconds}
    given |= {"difficulty": difficulty, "sprint": sprint, "assist": assist, "time_limit": time_limit, "grace": grace}
    given |= {"everyone_finishes": everyone_finishes, "strict": strict, "open_boards": open_boards}
    given |= {"bots": bots, "rated": rated}
    with _as_usage():
        entry = schedule_entry(format_, **{option: value for option, value in given.items() if value is not None})

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        return _schedule_of(await clubs.schedule(found.slug, entry))

    _carry_out(club, server, name, password, order)


@commands.command()
def unschedule(
    club: Which,
    entry: Annotated[int, typer.Argument(min=0, metavar="N", help="Its number, from 'club show'.")],
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """As an organiser: take an entry off its schedule."""

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        return _schedule_of(await clubs.unschedule(found.slug, entry))

    _carry_out(club, server, name, password, order)


@commands.command()
def end_season(
    club: Which, server: options.Server = None, name: options.Name = None, password: options.Password = None
) -> None:
    """As an organiser: end the season now, and begin the next."""
    from albert_client.render.clubs import describe_champions

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        return "\n".join(describe_champions(await clubs.end_season(found.slug, _season_of(found)))[:1])

    _carry_out(club, server, name, password, order)


@commands.command()
def close(
    club: Which,
    yes: Annotated[bool, typer.Option("--yes", help="You mean it.")] = False,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """As its owner: close a club for good."""
    if not yes:
        raise typer.BadParameter("That closes the club for good: add --yes if you mean it.")

    async def order(_: Client, clubs: Clubs, found: Club) -> str:
        await clubs.close(found.slug)
        return f"{found.name} is closed."

    _carry_out(club, server, name, password, order)


def _add_member_order(action: MemberAction, meaning: str) -> None:
    @commands.command(action.replace("_", "-"), help=meaning)
    def give(
        club: Which,
        member: Annotated[str, typer.Argument(metavar="MEMBER", help="Their name.")],
        server: options.Server = None,
        name: options.Name = None,
        password: options.Password = None,
    ) -> None:
        from albert_client.library.clubs import member_of
        from albert_client.render.clubs import MEMBER_ACTIONS

        async def order(_: Client, clubs: Clubs, found: Club) -> str:
            chosen = member_of(found, member)
            await clubs.order(found.slug, chosen.id, action)
            return f"{chosen.name} {MEMBER_ACTIONS[action][1]}."

        _carry_out(club, server, name, password, order)


_add_member_order("remove", "As an organiser: put a member out.")
_add_member_order("readmit", "As an organiser: let somebody who was removed back.")
_add_member_order("promote", "As its owner: make a member an organiser.")
_add_member_order("demote", "As its owner: make an organiser a plain member.")
_add_member_order("hand_over", "As its owner: give the club to a member.")


@contextlib.contextmanager
def _as_usage() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        raise typer.BadParameter(str(error)) from None


def _locate(text: str, server: str | None) -> tuple[Address | str | None, Invite]:
    from albert_client.library.club_settings import club_invite

    with _as_usage():
        found = club_invite(text)
    return found.server or playing.usual_server(server), found


def _carry_out(
    club: str,
    server: str | None,
    name: str | None,
    password: str | None,
    order: Callable[[Client, Clubs, Club], Awaitable[str]],
) -> None:
    import asyncio

    from albert_client import connect

    where, found = _locate(club, server)

    async def give() -> None:
        async with connect(where, name, password=password) as client:
            clubs = client.records().clubs
            print(await order(client, clubs, await clubs.get(found.code, invite=found.token)))

    asyncio.run(give())


def _for_members(value: T | None, what: str) -> T:
    if not value:
        raise ClientError(f"That club's {what} is for its members: 'king-albert join' takes its invite.")
    return value


def _season_of(club: Club) -> int:
    return _for_members(club.season, "season").number


def _schedule_of(club: Club) -> str:
    from albert_client.render.clubs import describe_schedule_entry

    return "\n".join(f"{each.id}. {describe_schedule_entry(each)}" for each in club.schedule) or "Nothing is scheduled."


def _export(form: str, columns: tuple[str, ...], rows: list[dict[str, object]]) -> None:
    from albert_shared.spreadsheets import as_csv

    if form == "json":
        print_json(rows)
    else:
        sys.stdout.buffer.write(as_csv(columns, rows))

"""The commands that start a server and look after it: the only part of the client that imports it."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from albert_client.cli import options
from albert_client.errors import ClientError

if TYPE_CHECKING:
    from albert_server.admin.orders import Order, PlayerVerb, Report
    from albert_server.process import Life
    from albert_server.server import Server
    from albert_server.settings import Settings

commands = typer.Typer()
admin = typer.Typer(name="admin", help="Look after a server on this machine, running or not.", no_args_is_help=True)
commands.add_typer(admin)

DataDir = Annotated[str | None, typer.Option(metavar="FOLDER", help="The server's data folder. Default: as 'serve'.")]
Config = Annotated[str | None, typer.Option(metavar="FILE", help="The server's settings file, if it names the folder.")]
PlayerName = Annotated[str, typer.Argument(parser=options.player_name, metavar="NAME")]


# The server's own settings make the flags and the help.
@commands.command(add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def serve(context: typer.Context) -> None:
    """Run a lobby server."""
    import asyncio
    import logging

    async def life(server: Server) -> None:
        # Whatever collects JSON from both streams must not be fed anything else.
        if server.services.settings.log_format == "json":
            for line in _banner(server).splitlines():
                logging.getLogger("albert_server").info(line)
        else:
            print(_banner(server), flush=True)
        await asyncio.Event().wait()

    _run(_settings(context.args), life)


@commands.command(hidden=True)
def local_server() -> None:
    """Run the user's local server. Other commands start it when they need it."""
    from albert_client.library.local_server import LOOPBACK, LocalServer, lan_addresses, port_is_free
    from albert_server.local import live_locally

    local = LocalServer()

    async def life(server: Server) -> None:
        local.announce(server.port)
        await live_locally(server, lan_addresses)

    with local.running():
        port = local.port if port_is_free(local.port) else 0
        _run(_settings(["--host", LOOPBACK, "--port", str(port), "--data-dir", str(local.folder)]), life)


@admin.command()
def backup(
    target: Annotated[
        Path | None,
        typer.Argument(metavar="[TARGET]", help="A new file, or a folder. Default: 'backups' in the data folder."),
    ] = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Copy the database. It is safe while races run."""
    import asyncio

    from albert_server.admin.folder import make_backup

    _tell(asyncio.run(make_backup(_data_folder(data_dir, config), target)))


@admin.command()
def void(
    race: Annotated[int, typer.Argument(min=1, max=2**53 - 1, metavar="RACE", help="A number from 'results'.")],
    undo: Annotated[bool, typer.Option("--undo", help="Make a void race count again.")] = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Take a race off ratings and boards. It stays in the results, marked."""
    from albert_server.admin.orders import Void

    _give(Void(race=race, undo=undo), data_dir, config)


@admin.command()
def ban(name: PlayerName, data_dir: DataDir = None, config: Config = None) -> None:
    """Disconnect a player and keep them out. Their name and results stay."""
    _see_to_player("ban", name, data_dir, config)


@admin.command()
def unban(name: PlayerName, data_dir: DataDir = None, config: Config = None) -> None:
    """Let a banned player back in."""
    _see_to_player("unban", name, data_dir, config)


@admin.command()
def remove(
    name: PlayerName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, even on a terminal.")] = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Erase a player for good: the name is freed, and ratings and boards are rebuilt without them."""
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Remove {name} for good?", abort=True)
    _see_to_player("remove", name, data_dir, config)


@admin.command()
def reset_secret(name: PlayerName, data_dir: DataDir = None, config: Config = None) -> None:
    """Replace a player's lost secret, and print the key for their 'account import'."""
    _see_to_player("reset-secret", name, data_dir, config)


@admin.command()
def rebuild(data_dir: DataDir = None, config: Config = None) -> None:
    """Work out ratings and boards again from the results."""
    from albert_server.admin.orders import Rebuild

    _give(Rebuild(), data_dir, config)


def _see_to_player(verb: PlayerVerb, name: str, data_dir: str | None, config: str | None) -> None:
    from albert_server.admin.orders import AboutPlayer

    _give(AboutPlayer(verb=verb, name=name), data_dir, config)


def _give(order: Order, data_dir: str | None, config: str | None) -> None:
    import asyncio

    from albert_server.admin.folder import give_order

    _tell(asyncio.run(give_order(_data_folder(data_dir, config), order)))


def _tell(report: Report) -> None:
    """A key is alone on standard output, so that it can be piped."""
    if not report.done:
        raise ClientError(report.message)
    if report.key:
        print(report.key)
    print(report.message, file=sys.stderr if report.key else sys.stdout)


def _data_folder(data_dir: str | None, config: str | None) -> Path:
    flags = {"--data-dir": data_dir, "--config": config}
    folder = _settings([f"{flag}={value}" for flag, value in flags.items() if value]).data_dir
    assert folder
    return folder.expanduser()


def _settings(arguments: list[str]) -> Settings:
    from albert_client.files.home import home_folder
    from albert_server.settings import BadSettings, read_settings

    try:
        settings = read_settings(arguments)
    except BadSettings as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None
    return settings if settings.data_dir else settings.model_copy(update={"data_dir": home_folder() / "server"})


def _run(settings: Settings, life: Life) -> None:
    from albert_server.process import run
    from albert_server.refusal import CannotStart

    try:
        run(settings, life)
    except CannotStart as error:
        raise ClientError(str(error)) from None


def _banner(server: Server) -> str:
    from albert_client.address import Address
    from albert_client.library.local_server import LOOPBACK, lan_addresses

    settings = server.services.settings
    host = next(iter(lan_addresses()), LOOPBACK) if settings.host in ("0.0.0.0", "::", "") else settings.host
    url = settings.public_url or Address(host, server.port)
    password = " --password PASSWORD" if settings.password else ""
    return (
        f"Listening on {settings.host} port {server.port}, with data in {settings.data_dir}\n"
        f"Leaderboards and live races: {url}/\n"
        f"Tell players: king-albert lobby --server {url}{password}"
    )

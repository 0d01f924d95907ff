"""The commands that start a server: the only part of the client that imports it."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import typer

from albert_client.errors import ClientError

if TYPE_CHECKING:
    from albert_server.process import Life
    from albert_server.server import Server
    from albert_server.settings import Settings

commands = typer.Typer()


# The server's own settings make the flags and the help.
@commands.command(add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def serve(context: typer.Context) -> None:
    """Run a lobby server."""
    import asyncio

    async def life(server: Server) -> None:
        print(_banner(server), flush=True)
        await asyncio.Event().wait()

    _run(_settings(context.args), life)


@commands.command(hidden=True)
def local_server() -> None:
    """Run the user's local server. Other commands start it when they need it."""
    from albert_client.local import LOOPBACK, LocalServer, lan_addresses, port_is_free
    from albert_server.local import live_locally

    local = LocalServer()

    async def life(server: Server) -> None:
        local.announce(server.port)
        await live_locally(server, lan_addresses)

    with local.running():
        port = local.port if port_is_free(local.port) else 0
        _run(_settings(["--host", LOOPBACK, "--port", str(port), "--data-dir", str(local.folder)]), life)


def _settings(arguments: list[str]) -> Settings:
    from albert_client.home import home_folder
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
    from albert_client.local import LOOPBACK, lan_addresses

    settings = server.services.settings
    host = next(iter(lan_addresses()), LOOPBACK) if settings.host in ("0.0.0.0", "::", "") else settings.host
    url = settings.public_url or Address(host, server.port)
    password = " --password PASSWORD" if settings.password else ""
    return (
        f"Listening on {settings.host} port {server.port}, with data in {settings.data_dir}\n"
        f"Tell players: king-albert lobby --server {url}{password}"
    )

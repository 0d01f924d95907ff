"""The `account` commands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from albert_client.cli import options

commands = typer.Typer(name="account", help="Move, rename or secure the names that you own.", no_args_is_help=True)


@commands.command("list")
def list_accounts() -> None:
    """Show your names, and the server of each."""
    from albert_client.files.profile import Profile

    owned = [(each.name, known.url) for known in Profile.load().servers.values() for each in known.identities]
    for name, url in owned:
        print(f"{name} on {url or 'your local server'}")
    if not owned:
        print("You have no account yet. One is made when you first play under a name.")


@commands.command()
def export(server: options.Server = None, name: options.Name = None) -> None:
    """Print an account's key, for 'account import' on another machine."""
    from albert_client.library import accounts

    print(accounts.export_key(server, name))
    print("Keep this key to yourself: whoever has it can play as you.", file=sys.stderr)


@commands.command("import")
def import_account(server: options.Server = None) -> None:
    """Take over an account. Its key is read from standard input, to keep it out of your shell's history."""
    from albert_client.library import accounts

    key = typer.prompt("Key (not shown)", hide_input=True) if sys.stdin.isatty() else sys.stdin.read(4096)
    print(f"You now play there as {accounts.store(server, accounts.read_key(key)).name}.")


@commands.command()
def move(
    to: Annotated[str, typer.Argument(metavar="NEW_URL", help="The server's new address.")],
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    """Follow a server to a new address. Your secret will be sent there, so be sure that it is the same server."""
    from albert_client.library import accounts

    print(f"You now play at the new address as {accounts.copy_to(server, name, to).name}.")


@commands.command()
def rename(
    new_name: Annotated[str, typer.Argument(parser=options.player_name, metavar="NEW_NAME")],
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Change your name. Your results and rating stay yours."""
    import asyncio

    from albert_client.library import accounts

    asyncio.run(accounts.rename(server, name, new_name, password))
    print(f"You are now {new_name}.")


@commands.command()
def replace_secret(server: options.Server = None, name: options.Name = None, password: options.Password = None) -> None:
    """Make a new secret. Other machines, and every key exported so far, stop working."""
    import asyncio

    from albert_client.library import accounts

    asyncio.run(accounts.replace_secret(server, name, password))
    print("Your secret has been replaced.")


@commands.command()
def trust(
    ca_file: Annotated[Path, typer.Argument(metavar="FILE", help="The CA's certificate, in PEM.")],
    server: Annotated[str, typer.Option(metavar="URL", help="The server that it vouches for.")],
) -> None:
    """Trust a private CA for one server."""
    from albert_client.library import accounts

    accounts.trust(server, ca_file)
    print("That server's certificate is now checked against this CA.")

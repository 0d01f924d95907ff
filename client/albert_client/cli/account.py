"""The `account` commands."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from albert_client.cli import options

commands = typer.Typer(
    name="account", help="Link, move, rename or secure the names that you own.", no_args_is_help=True
)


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
def link(
    words: Annotated[list[str] | None, typer.Argument(metavar="[CODE]", help="Another device's code or link.")] = None,
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
    qr: Annotated[bool | None, typer.Option(help="Draw the QR code. Default: in a terminal.")] = None,
) -> None:
    """Show a code that gives another device your name. With a CODE, take up its name on this machine."""
    import asyncio

    from albert_client.library import devices
    from albert_client.render.qr import qr_text

    if words:
        page, _, code = "".join(words).rpartition("#")  # a page shows its code in two halves
        identity = asyncio.run(devices.use_link(page or server, code, password))
        print(f"You now play there as {identity.name}.")
        return
    offer = asyncio.run(devices.offer_link(server, name, password))
    if sys.stdout.isatty() if qr is None else qr:
        print(qr_text(offer.url))
    print(
        f"Code {offer.code} makes one more device {offer.name}, within {offer.seconds // 60} minutes. Keep it private."
    )
    print(f"In a browser: {offer.url}")
    print(f"In a console: {shlex.join(['king-albert', 'account', 'link', offer.code, '--server', offer.server_url])}")


@commands.command("devices")
def list_devices(server: options.Server = None, name: options.Name = None, password: options.Password = None) -> None:
    """Show the browsers and consoles that have your name."""
    import asyncio

    from rich.console import Console

    from albert_client.library.devices import signed_in
    from albert_client.render.tables import devices_table

    api, _ = asyncio.run(signed_in(server, name, password))
    Console().print(devices_table(asyncio.run(api.devices())))


@commands.command()
def revoke(
    device: Annotated[int, typer.Argument(min=1, max=10**15 - 1, metavar="NUMBER", help="From 'account devices'.")],
    server: options.Server = None,
    name: options.Name = None,
    password: options.Password = None,
) -> None:
    """Take your name from one of your devices."""
    import asyncio

    from albert_client.library.devices import signed_in

    api, visitor = asyncio.run(signed_in(server, name, password))
    asyncio.run(api.revoke(device))
    print(f"Device {device} is no longer {visitor.name}.")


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
    """Make a new secret. All your other devices, and every key exported so far, stop working."""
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

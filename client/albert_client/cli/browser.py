"""The `web` command."""

from __future__ import annotations

import contextlib
import os
import sys

import typer

from albert_client.cli import options
from albert_client.errors import ClientError

commands = typer.Typer()


@commands.command()
def web(server: options.Server = None, name: options.Name = None, password: options.Password = None) -> None:
    """Play in the browser.

    It opens your local server there, and prints its address.
    """
    import asyncio

    from albert_client.library.api import Api

    address = asyncio.run(Api(server, password=password)._visit_front_page())
    code = asyncio.run(_code_for_the_browser(server, name, password))
    page = f"{address}/link?offer=1#{code}" if code else f"{address}/"
    print(f"Play at {address}/", flush=True)
    if not _open(page):
        with_name = f" To bring your name along, within five minutes: {page}" if code else ""
        print(f"No browser could be started, so open that address yourself.{with_name}", file=sys.stderr)
    if not server:
        print("Your local server runs on by itself, until no page has been open for half an hour.", file=sys.stderr)


async def _code_for_the_browser(server: str | None, name: str | None, password: str | None) -> str | None:
    """Without the console's name to offer, the page asks for one."""
    from albert_client.library.devices import signed_in

    with contextlib.suppress(ClientError):
        api, _ = await signed_in(server, name, password)
        return (await api.link_code(same_machine=True)).code
    return None


def _open(url: str) -> bool:
    import webbrowser

    # Without a desktop Python would fall back on a browser for terminals, and those run no scripts.
    has_desktop = sys.platform in ("win32", "darwin") or any(map(os.getenv, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    return has_desktop and webbrowser.open(url)

"""The way out of a refusal. A server's words suit any client, so they cannot name our options and commands."""

from __future__ import annotations

from typing import Literal

from albert_client.errors import ClientError, Refused

Interface = Literal["command", "line", "screen"]

_PASSWORD = "Give it with --password."
_IN_A_SHELL = {
    "password_required": _PASSWORD,
    "wrong_password": _PASSWORD,
    "name_taken": "--name sets the name to play under, and 'king-albert account link' brings yours from a device.",
    "secret_replaced": (
        "If that was done on this machine, start again. If not, 'king-albert account link' takes a code from another "
        "device, and 'king-albert account import' a key."
    ),
    "unknown_device": "'king-albert account devices' lists them.",
    "unknown_race": "'king-albert results' lists them.",
    "client_too_old": "'king-albert --version' shows which release you have.",
}
_WAYS_OUT: dict[Interface, dict[str, str]] = {
    "command": _IN_A_SHELL,
    "line": _IN_A_SHELL | {"unknown_race": "Type 'results' to list them."},
    "screen": {
        "name_taken": "'king-albert account link' brings your name from another device.",
        "secret_replaced": _IN_A_SHELL["secret_replaced"],
        "nameless": "Your name is made with your first race.",
        "unknown_race": "They are under Past races on the home screen.",
        "client_too_old": _IN_A_SHELL["client_too_old"],
    },
}
_RELEASE_1_ADVICE = ("--password", "account'", "'results'")


def with_way_out(code: str, message: str, interface: Interface) -> str:
    """A server's message with our own way out after it, unless it has one already, as those of release 1 do."""
    way_out = _WAYS_OUT[interface].get(code)
    return message if not way_out or any(each in message for each in _RELEASE_1_ADVICE) else f"{message} {way_out}"


def explain(error: ClientError, interface: Interface) -> str:
    return with_way_out(error.code, str(error), interface) if isinstance(error, Refused) else str(error)

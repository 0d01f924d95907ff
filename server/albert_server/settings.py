"""What an operator can set. Each setting is a flag, a `KING_ALBERT_*` variable and a key in a TOML file."""

from __future__ import annotations

import argparse
import os
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, IPvAnyNetwork, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from albert_server.play.terms import HouseRules
from albert_server.refusal import CannotStart
from albert_shared.gamefile import decode
from albert_shared.protocol.fields import MOST_ACTIONS, MOST_SEATS
from albert_shared.protocol.wire import describe
from albert_shared.text import scrub


class BadSettings(CannotStart):
    """A flag, a variable or the settings file is wrong."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KING_ALBERT_", env_ignore_empty=True, frozen=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    host: str = Field("0.0.0.0", description="The address to listen on.")
    port: int = Field(7452, ge=0, le=65535, description="The port for play, the API and the pages.")
    data_dir: Path | None = Field(None, description="The data folder. Default: 'server' among the user's files.")
    password: SecretStr | None = Field(None, max_length=200, description="Asked of every player and every page.")
    public_url: str | None = Field(None, description="The address in invites, such as https://race.example.org.")
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = Field(
        (), description="Addresses or networks, parted by commas, whose X-Forwarded-For is believed."
    )
    log_format: Literal["text", "json"] = Field("text", description="Log as 'text' or as 'json'.")
    metrics_token: SecretStr | None = Field(None, description="The bearer token that opens /metrics.")

    countdown: float = Field(5, ge=0, le=60, description="Seconds from all ready to the deal.")
    speed_check: bool = Field(True, description="Keep results at inhuman speed off ratings and boards.")
    seconds_per_card: float = Field(0.5, gt=0, le=60, description="Inhuman is less for each card moved to a column.")
    pool_size: int = Field(30, ge=1, le=100_000, description="Proved deals kept in stock for each difficulty.")
    seat_hold: float = Field(30, ge=1, description="Seconds that a dropped player's seat is held between races.")
    room_idle: float = Field(600, ge=0, description="Seconds that a room waits after everyone has dropped.")

    message_bytes: int = Field(4096, ge=2048, description="The largest message from a client.")
    unread_bytes: int = Field(1 << 20, ge=1024, description="A client that falls this far behind is cut off.")
    hello_seconds: float = Field(10, gt=0, description="The time to finish the handshake, and then to say hello.")
    actions_per_second: float = Field(50, gt=0, description="Messages from one connection; more are slowed.")
    action_burst: int = Field(300, ge=1, description="Messages that may come at once before that applies.")
    actions_per_race: int = Field(
        5000, ge=1, le=MOST_ACTIONS, description="Actions by one racer, with four times as many single moves."
    )
    chat_per_minute: int = Field(30, ge=1, description="Chat lines from one player.")
    connections: int = Field(20_000, ge=1, description="Connections in all.")
    connections_per_address: int = Field(300, ge=1, description="Connections from one address.")
    new_names_per_hour: int = Field(200, ge=1, description="New or changed names from one address.")
    failures_per_minute: int = Field(100, ge=1, description="Wrong room codes or passwords from one address.")
    requests_per_minute: int = Field(3000, ge=1, description="HTTP requests from one address.")
    rooms: int = Field(10_000, ge=1, description="Rooms in all.")
    rooms_per_player: int = Field(20, ge=1, le=200, description="Rooms in which one player holds a seat.")
    rooms_per_minute: int = Field(200, ge=1, description="Rooms opened from one address.")
    seats: int = Field(MOST_SEATS, ge=1, le=MOST_SEATS, description="Seats in a room.")
    spectators: int = Field(2000, ge=0, description="Spectators in a room.")

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("password", "metrics_token", "public_url", mode="before")
    @classmethod
    def _empty_is_unset(cls, value: object) -> object:
        return None if value == "" else value

    @field_validator("password")
    @classmethod
    def _composed(cls, password: SecretStr | None) -> SecretStr | None:
        """An é is saved as one character or two, depending on the system."""
        return password and SecretStr(unicodedata.normalize("NFC", password.get_secret_value()))

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url):
            raise ValueError("write it like https://race.example.org, with no path")
        return url and url.rstrip("/")

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(
            countdown=self.countdown,
            seat_hold=self.seat_hold,
            room_idle=self.room_idle,
            seats=self.seats,
            actions_per_race=self.actions_per_race,
            seconds_per_card=self.seconds_per_card if self.speed_check else 0,
        )


def read_settings(arguments: Sequence[str], program: str = "king-albert serve") -> Settings:
    """Flags win over variables, and variables over the file."""
    flags = vars(_parser(program).parse_args(arguments))
    config = flags.pop("config", None) or os.environ.get("KING_ALBERT_CONFIG")
    from_file = _read_file(Path(config).expanduser()) if config else {}
    variables = EnvSettingsSource(Settings)()
    try:
        return Settings(**(from_file | variables | flags))
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        source = _flag(name) if name in flags else f"KING_ALBERT_{name.upper()}" if name in variables else config
        raise BadSettings(f"Bad setting in {source}: {describe(error)} See '{program} --help'.") from None


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program,
        usage="%(prog)s [OPTIONS]",
        description="Run a lobby server. Each option is also a KING_ALBERT_* variable and a key in the settings file.",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    parser.add_argument("--config", metavar="FILE", help="A TOML file of settings.")
    for name, field in Settings.model_fields.items():
        default = "" if field.default in (None, ()) else f" Default: {str(field.default).lower()}."
        parser.add_argument(_flag(name), metavar="VALUE", help=f"{field.description}{default}")
    return parser


def _read_file(path: Path) -> dict[str, Any]:
    try:
        # Editors and word processors leave no-break spaces and any kind of line end behind.
        lines = decode(path.read_bytes()).replace("\u00a0", " ").removesuffix("\x1a").splitlines()
        written = tomllib.loads("\n".join(lines))
    except OSError as error:
        raise BadSettings(f"Cannot read the settings file {path} ({error.strerror}): check its name.") from None
    except (ValueError, RecursionError) as error:
        raise BadSettings(f'{path} is not TOML ({scrub(str(error))}): write lines like host = "0.0.0.0".') from None
    values = {}
    for key, value in written.items():
        if (name := key.lower().replace("-", "_")) not in Settings.model_fields:
            raise BadSettings(f"{path} has no setting called '{scrub(name)}': see 'king-albert serve --help'.")
        if name in values:
            raise BadSettings(f"{path} sets '{name}' twice: keep one of them.")
        if isinstance(value, bool) and Settings.model_fields[name].annotation in (int, float):
            raise BadSettings(f"Bad setting in {path}: {name}: write a number.")  # pydantic would take true for 1
        values[name] = value
    return values

"""Names, and the secrets that own them."""

from __future__ import annotations

import hashlib

from albert_server.play.terms import Player
from albert_server.refusal import Refusal
from albert_server.sqlite.database import Database, fetch_one, fetch_value
from albert_server.sqlite.writer import Writer
from albert_shared.text import name_key


def hash_secret(secret: str) -> bytes:
    """A secret is long and random, so a plain hash is enough, and lets it be looked up."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


async def find_player(db: Database, name: str) -> Player:
    if player := await _player(db, "name_key", name_key(name)):
        return player
    raise Refusal("unknown_player", "Nobody on this server has that name: check the spelling.")


async def _player(db: Database, column: str, value: str | bytes) -> Player | None:
    row = await fetch_one(db, f"SELECT id, name, status FROM players WHERE {column} = ?", [value])
    return Player(row["id"], row["name"], banned=row["status"] == "banned") if row else None


def _taken(name: str) -> Refusal:
    return Refusal(
        "name_taken",
        f"The name {name} is taken on this server: choose another or, if it is yours, bring it from your other device.",
    )


class Accounts:
    def __init__(self, writer: Writer, reader: Database) -> None:
        self._writer, self._reader = writer, reader

    async def owner(self, secret: str) -> Player | None:
        return await _player(self._reader, "secret_hash", hash_secret(secret))

    async def claim(self, name: str, secret: str) -> Player:
        async def job(db: Database) -> Player | None:
            await db.execute(
                "INSERT OR IGNORE INTO players (name, name_key, secret_hash) VALUES (?, ?, ?)",
                (name, name_key(name), hash_secret(secret)),
            )
            return await _player(db, "secret_hash", hash_secret(secret))

        if player := await self._writer.submit(job):
            return player
        raise _taken(name)

    async def rename(self, player: Player, name: str) -> Player:
        sql = "UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ? AND status = 'active' RETURNING id"
        if not await self._writer.submit(lambda db: fetch_value(db, sql, (name, name_key(name), player.id))):
            raise _taken(name)
        return Player(player.id, name)

    async def replace_secret(self, player: Player, secret: str) -> None:
        sql = "UPDATE OR IGNORE players SET secret_hash = ? WHERE id = ? AND status != 'removed' RETURNING id"
        if not await self._writer.submit(lambda db: fetch_value(db, sql, (hash_secret(secret), player.id))):
            raise Refusal("bad_secret", "That secret cannot be used: make up another.")

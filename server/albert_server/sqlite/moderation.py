"""What only the operator may change. Each change and the rebuild that it calls for are one transaction."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from albert_server.live.labels import CONSOLE
from albert_server.play.erasure import REMOVED, anonymise_entrants, anonymise_roster
from albert_server.play.record import RoomRecord
from albert_server.play.roster import ghost_name
from albert_server.play.terms import Player, RaceTerms
from albert_server.refusal import unknown_race
from albert_server.sqlite import scores
from albert_server.sqlite.accounts import find_player, hash_secret, wait_for_readers
from albert_server.sqlite.database import Database, fetch_all, fetch_value
from albert_server.sqlite.writer import Writer


class Moderation:
    def __init__(self, writer: Writer, reader: Database) -> None:
        self._writer, self._reader = writer, reader

    async def rebuild(self) -> int:
        """Returns how many races count."""

        async def job(db: Database) -> int:
            await scores.rebuild(db)
            return int(await fetch_value(db, "SELECT count(*) FROM races WHERE NOT void"))

        return await self._writer.submit(job)

    async def set_void(self, race: int, void: bool) -> None:
        async def job(db: Database) -> None:
            await db.execute("UPDATE races SET void = ? WHERE id = ?", (void, race))
            await scores.rebuild(db)

        if not await fetch_value(self._reader, "SELECT 1 FROM races WHERE id = ?", [race]):
            raise unknown_race(race)
        await self._writer.submit(job)

    async def set_banned(self, name: str, banned: bool) -> Player:
        async def job(db: Database, player: Player) -> None:
            sql = "UPDATE players SET status = ? WHERE id = ? AND status != 'removed'"
            await db.execute(sql, ("banned" if banned else "active", player.id))

        return await self._change(name, job)

    async def set_secret(self, name: str, secret: str) -> Player:
        async def job(db: Database, player: Player) -> None:
            await db.execute("DELETE FROM devices WHERE player = ?", [player.id])
            await db.execute(
                "INSERT INTO devices (player, secret_hash, label) "
                "SELECT id, ?, ? FROM players WHERE id = ? AND status != 'removed'",
                (hash_secret(secret), CONSOLE, player.id),
            )

        return await self._change(name, job)

    async def remove(self, name: str) -> Player:
        """The row stays, without a name or a device, since races refer to it: running ones too."""

        async def job(db: Database, player: Player) -> None:
            await db.execute(
                "UPDATE players SET name = ?, name_key = NULL, status = 'removed' WHERE id = ?", (REMOVED, player.id)
            )
            await db.execute("DELETE FROM devices WHERE player = ?", [player.id])
            await db.execute(
                "UPDATE results SET name = ? WHERE name = ?", (ghost_name(REMOVED), ghost_name(player.name))
            )
            await _anonymise_open_rooms(db, player)
            await scores.rebuild(db)

        return await self._change(name, job)

    async def _change(self, name: str, job: Callable[[Database, Player], Awaitable[None]]) -> Player:
        player = await find_player(self._reader, name)
        await self._writer.submit(lambda db: job(db, player))
        await wait_for_readers(self._reader)
        return player


async def _anonymise_open_rooms(db: Database, player: Player) -> None:
    for code, stored in await fetch_all(db, "SELECT code, record FROM rooms"):
        record = RoomRecord.model_validate_json(stored)
        if anonymise_roster(record.roster, player):
            await db.execute("UPDATE rooms SET record = ? WHERE code = ?", (record.model_dump_json(), code))
    for race, stored in await fetch_all(db, "SELECT id, terms FROM running_races"):
        terms = RaceTerms.model_validate_json(stored)
        if anonymise_entrants(terms.entrants, player):
            await db.execute("UPDATE running_races SET terms = ? WHERE id = ?", (terms.model_dump_json(), race))

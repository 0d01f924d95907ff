"""All rooms: opening them, finding them, and bringing them back after a restart."""

from __future__ import annotations

import itertools
import secrets
from collections.abc import Callable
from typing import assert_never

from albert_server.live import recipes
from albert_server.live.listing import Listing
from albert_server.live.presence import Presence
from albert_server.live.room import LiveRoom
from albert_server.live.services import Services
from albert_server.net.peer import Peer
from albert_server.play.race import Race
from albert_server.play.room import Room, RoomRecord
from albert_server.refusal import Refusal
from albert_server.storage.accounts import Player
from albert_shared.protocol import requests
from albert_shared.protocol.events import LONGEST_LIST, HeldSeat

# No two of these look alike, and few sound alike. Six of them make 64 million codes.
_CODE_ALPHABET = "ACFHJKLMQRUWXY234679"
_CODE_LENGTH = 6


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, LiveRoom] = {}
        self.presence = Presence()
        self.listing = Listing(self.rooms.values(), self.presence, services.post)
        self.public_url = services.settings.public_url
        self.overloaded = False
        self.on_rooms_changed: Callable[[], None] = lambda: None
        self._rules = services.settings.house_rules
        self._race_ids = itertools.count(1)
        self._visited: dict[int, list[LiveRoom]] = {}
        self._quick: dict[str, LiveRoom] = {}
        self.stopped = False

    async def recover(self) -> None:
        """Replay the journal, and only then let the clock go on."""
        storage = self.services.storage
        saved = await storage.journal.load()
        last_races = [record.last_race for record in saved.rooms if record.last_race]
        results = {result.id: result for result in await storage.results.of_races(last_races)}
        self._race_ids = itertools.count(saved.last_race_id + 1)
        rooms = []
        for record in saved.rooms:
            race = None
            if terms := saved.races.get(record.race or 0):
                race = Race.recover(terms, self._rules, saved.runs[terms.id], record.paused_at_ms, saved.clock)
            rooms.append(Room.recover(record, race, self._rules, self._race_ids.__next__, saved.clock))
        self.services.clock.resume(saved.clock)
        for room in rooms:
            live = self._register(room)
            live.last_result = results.get(room.record.last_race or 0)
            for member in room.roster.people:
                self._note_visit(member.id, live)

    def stop(self) -> None:
        """Freeze every room as it is stored, so that the connections which now end count as nobody's leaving."""
        self.stopped = True
        for live in self.rooms.values():
            live.stop()

    def arrive(self, peer: Peer) -> None:
        if self.stopped:
            raise Refusal("server_busy", "The server is restarting.")
        self.presence.add(peer)

    def depart(self, peer: Peer) -> None:
        self.presence.remove(peer)
        self.listing.follow(peer, on=False)
        if peer.room and not self.stopped:
            peer.room.drop(peer)

    def expel(self, player: int, why: Refusal, but: Peer | None = None) -> None:
        """Close a player's connections."""
        for peer in self.presence.peers_of(player):
            if peer is not but:
                self.services.post.dismiss(peer, why)

    def rename(self, player: Player) -> None:
        self.presence.rename(player)
        watched = (peer.room for peer in self.presence.peers_of(player.id) if peer.room)
        for live in {*self._visited.get(player.id, ()), *watched}:
            live.rename(player)

    def require_capacity(self) -> None:
        """Those who are racing come first: newcomers are turned away before anybody's race is spoiled."""
        if self.overloaded:
            raise Refusal("server_busy", "The server is too busy to take on more: try again in a minute.")

    def seats_of(self, player: Player) -> tuple[HeldSeat, ...]:
        racing = [live for live in self._rooms_of(player) if live.room.is_racing(player.id)]
        return tuple(
            HeldSeat(code=live.code, kind=live.room.record.kind, attended=player.id in live.audience.by_player)
            for live in racing[-LONGEST_LIST:]
        )

    async def enter(self, peer: Peer, request: requests.Entering) -> None:
        """The peer's present room, if any, is left only once the new one has taken it."""
        if isinstance(request, requests.Join):
            self._join(peer, self._find(peer, request.code.upper()), watch=request.watch)
            return
        player = peer.require_player()
        match request:
            case requests.Host():
                self._open(peer, recipes.hosted(request, self.services.settings.seats)).vet_deal(peer)
            case requests.Solo():
                self._open(peer, recipes.solo(request)).vet_deal(peer)
            case requests.Challenge():
                self._open(peer, await recipes.challenge(request, player, self.services))
            case requests.QuickMatch():
                self._match(peer, player)
            case requests.Daily():
                await self._daily(peer, player)
            case _:
                assert_never(request)

    def _match(self, peer: Peer, player: Player) -> None:
        for live in self._quick.values():
            if live.room.is_seeking and player.id not in live.room.roster.members:
                self._join(peer, live, ready=True)
                return
        self._open(peer, recipes.quick())

    async def _daily(self, peer: Peer, player: Player) -> None:
        def under_way() -> LiveRoom | None:
            dailies = (live for live in self._rooms_of(player) if live.room.record.kind == "daily")
            return next((live for live in dailies if not live.room.record.last_race), None)

        record = None if under_way() else await recipes.daily(player, self.services)
        # Looked for again: another of the player's connections may have opened it while we waited.
        if live := under_way():
            self._join(peer, live)
        elif record:
            self._open(peer, record)

    def _find(self, peer: Peer, code: str) -> LiveRoom:
        live, failures = self.rooms.get(code), self.services.limits.failures
        # A colleague who guesses codes from the same address must not keep anyone from their own seat.
        if not (live and peer.player and peer.player.id in live.visitors):
            failures.check(peer.address)
        if not live:
            failures.spend(peer.address)
            raise Refusal(
                "unknown_room", f"There is no room {code} on this server: check the invite, or ask for a new one."
            )
        return live

    def _join(self, peer: Peer, live: LiveRoom, *, watch: bool = False, ready: bool = False) -> None:
        player = peer.player
        if player and not watch and player.id not in live.room.roster.members:
            self._make_room_for(player)
        live.join(peer, watch=watch, ready=ready)
        if player and player.id in live.room.roster.members:
            self._note_visit(player.id, live)

    def _open(self, peer: Peer, record: RoomRecord) -> LiveRoom:
        if self.stopped:
            raise Refusal("server_busy", "The server is restarting.")
        self.require_capacity()
        if len(self.rooms) >= self.services.settings.rooms:
            raise Refusal("server_full", "The server has as many rooms as it can take: join one, or try again later.")
        self.services.limits.rooms.spend(peer.address)
        self._make_room_for(peer.require_player())
        while not record.code or record.code in self.rooms:
            record.code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))
        live = self._register(Room(record, self._rules, self._race_ids.__next__, self.services.clock.now()))
        self._join(peer, live, ready=record.kind != "hosted")
        return live

    def _make_room_for(self, player: Player) -> None:
        """At the limit, the oldest game that the player left unattended gives way, and is recorded as it stands."""
        seats = self._rooms_of(player)
        if len(seats) < self.services.settings.rooms_per_player:
            return
        unattended = next((live for live in seats if live.room.is_private_game and not live.audience.peers), None)
        if not unattended:
            raise Refusal("too_many_rooms", "You have a seat in too many rooms: leave one first.")
        unattended.abandon()

    def _rooms_of(self, player: Player) -> list[LiveRoom]:
        return [live for live in self._visited.get(player.id, ()) if player.id in live.room.roster.members]

    def _note_visit(self, player: int, live: LiveRoom) -> None:
        if player not in live.visitors:
            live.visitors.add(player)
            self._visited.setdefault(player, []).append(live)

    def _register(self, room: Room) -> LiveRoom:
        live = self.rooms[room.record.code] = LiveRoom(room, self.services, self._forget)
        if room.record.kind == "quick":
            self._quick[live.code] = live
        self.on_rooms_changed()
        return live

    def _forget(self, live: LiveRoom) -> None:
        del self.rooms[live.code]
        self._quick.pop(live.code, None)
        for player in live.visitors:
            self._visited[player].remove(live)
            if not self._visited[player]:
                del self._visited[player]
        self.on_rooms_changed()

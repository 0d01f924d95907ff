"""All rooms: opening them, finding them, and bringing them back after a restart."""

from __future__ import annotations

import contextlib
import itertools
import secrets
from collections.abc import Callable
from typing import assert_never

from albert_server.live import recipes
from albert_server.live.listing import Listing
from albert_server.live.presence import Presence
from albert_server.live.room import LiveRoom
from albert_server.live.seating import Seating
from albert_server.live.services import Services
from albert_server.net.peer import Peer
from albert_server.play.race import Race
from albert_server.play.room import Room, RoomRecord
from albert_server.refusal import Refusal
from albert_server.storage.accounts import Player
from albert_shared.protocol import requests
from albert_shared.protocol.events import Notice

# No two of these look alike, and few sound alike. Six of them make 64 million codes.
_CODE_ALPHABET = "ACFHJKLMQRUWXY234679"
_CODE_LENGTH = 6


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, LiveRoom] = {}
        self.presence = Presence()
        self.seating = Seating(services.settings.rooms_per_player)
        self.listing = Listing(self.rooms.values(), self.presence, services.post)
        self.public_url = services.settings.public_url
        self.overloaded = False
        self.on_rooms_changed: Callable[[], None] = lambda: None
        self._rules = services.settings.house_rules
        self._race_ids = itertools.count(1)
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
                self.seating.note(member.id, live)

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
        for live in {*self.seating.visited.get(player.id, ()), *watched}:
            live.rename(player)

    def require_capacity(self) -> None:
        """Those who are racing come first: newcomers are turned away before anybody's race is spoiled."""
        if self.overloaded:
            raise Refusal("server_busy", "The server is too busy to take on more: try again in a minute.")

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
                self.seating.forbid_rehearsal(player.id, request.deal)
                self._open(peer, recipes.solo(request)).vet_deal(peer)
            case requests.Challenge():
                self._open(peer, await recipes.challenge(request, player, self.services))
            case requests.QuickMatch():
                self._match(peer, player)
            case requests.Daily():
                await self._daily(peer, player)
            case _:
                assert_never(request)

    def pair_seekers(self) -> None:
        """Two can come to wait side by side, after a drop or when an opponent leaves."""
        for live in [live for live in self._quick.values() if live.room.is_seeking]:
            for player, peer in list(live.audience.by_player.items()) if live.room.is_seeking else ():
                if other := self._seeker_other_than(player):
                    with contextlib.suppress(Refusal):
                        self._join(peer, other, ready=True)

    def _match(self, peer: Peer, player: Player) -> None:
        if other := self._seeker_other_than(player.id):
            self._join(peer, other, ready=True)
        else:
            self._open(peer, recipes.quick())

    def _seeker_other_than(self, player: int) -> LiveRoom | None:
        seeking = (live for live in self._quick.values() if live.room.is_seeking)
        return next((live for live in seeking if player not in live.room.roster.members), None)

    async def _daily(self, peer: Peer, player: Player) -> None:
        def under_way() -> LiveRoom | None:
            dailies = (live for live in self.seating.rooms_of(player.id) if live.room.record.kind == "daily")
            return next((live for live in dailies if not live.room.record.last_race), None)

        if await self.services.dealer.must_look_for_daily(self.services.clock.utc().date()):
            self.services.post.send((peer,), Notice(code="pool_dry", message="The server is looking for today's deal."))
        record = None if under_way() else await recipes.daily(player, self.services)
        # Looked for again: another of the player's connections may have opened it while we waited.
        if live := under_way():
            self._join(peer, live)
        elif record:
            self._open(peer, record)

    def _find(self, peer: Peer, code: str) -> LiveRoom:
        live, failures = self.rooms.get(code), self.services.limits.wrong_codes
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
        player, giving_way = peer.player, None
        if player and not watch and player.id not in live.room.roster.members:
            giving_way = self.seating.must_give_way(player.id)
        live.join(peer, watch=watch, ready=ready)
        if giving_way:
            giving_way.abandon()
        if player and player.id in live.room.roster.members:
            self.seating.note(player.id, live)

    def _open(self, peer: Peer, record: RoomRecord) -> LiveRoom:
        if self.stopped:
            raise Refusal("server_busy", "The server is restarting.")
        self.require_capacity()
        if len(self.rooms) >= self.services.settings.rooms:
            raise Refusal("server_full", "The server has as many rooms as it can take: join one, or try again later.")
        self.services.limits.rooms.spend(peer.address)
        self.seating.must_give_way(peer.require_player().id)  # any refusal comes before there is a room
        while not record.code or record.code in self.rooms:
            record.code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))
        live = self._register(Room(record, self._rules, self._race_ids.__next__, self.services.clock.now()))
        self._join(peer, live, ready=record.kind != "hosted")
        return live

    def _register(self, room: Room) -> LiveRoom:
        live = self.rooms[room.record.code] = LiveRoom(room, self.services, self._forget)
        if room.record.kind == "quick":
            self._quick[live.code] = live
        self.on_rooms_changed()
        return live

    def _forget(self, live: LiveRoom) -> None:
        del self.rooms[live.code]
        self._quick.pop(live.code, None)
        self.seating.forget(live)
        self.on_rooms_changed()

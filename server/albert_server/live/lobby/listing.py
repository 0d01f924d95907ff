"""The live list of public rooms and of who is online."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from itertools import islice
from typing import NamedTuple

from albert_server.live.lobby.presence import Presence
from albert_server.live.outbox import Outbox
from albert_server.live.rooms import views
from albert_server.live.rooms.room import LiveRoom
from albert_server.live.subscriber import Subscriber
from albert_shared.protocol.events import LONGEST_LIST, LobbyState, OnlinePlayer


class _View(NamedTuple):
    """A client is shown only the rooms that it can play in, and the players only if it asks."""

    protocol: int
    has_players: bool


class Listing:
    def __init__(
        self,
        rooms: Collection[LiveRoom],
        presence: Presence,
        outbox: Outbox,
        find_players: Callable[[], Awaitable[tuple[OnlinePlayer, ...]]],
    ) -> None:
        self._rooms, self._presence, self._outbox, self._find_players = rooms, presence, outbox, find_players
        self._followers: defaultdict[_View, set[Subscriber]] = defaultdict(set)
        self._shown: dict[_View, LobbyState] = {}
        self._players: tuple[OnlinePlayer, ...] = ()

    async def follow(self, subscriber: Subscriber, *, with_players: bool) -> None:
        view = _View(subscriber.protocol, with_players)
        if with_players and view not in self._shown:
            self._players = await self._find_players()
        if not subscriber.is_gone and subscriber not in self._followers[view]:
            self.unfollow(subscriber)
            self._followers[view].add(subscriber)
            self._shown[view] = self._shown.get(view) or self._state(view)
            self._outbox.send((subscriber,), self._shown[view])

    def unfollow(self, subscriber: Subscriber) -> None:
        for followers in self._followers.values():
            followers.discard(subscriber)

    async def refresh(self) -> None:
        """Called once a second. Followers hear only of changes."""
        if any(view.has_players and followers for view, followers in self._followers.items()):
            self._players = await self._find_players()
        states = {view: self._state(view) for view, followers in self._followers.items() if followers}
        for view, state in states.items():
            if state != self._shown.get(view):
                self._outbox.send(self._followers[view], state)
        self._shown = states

    def _state(self, view: _View) -> LobbyState:
        protocol = view.protocol
        attended = (live.room for live in self._rooms if live.audience.subscribers)
        public = (room for room in attended if room.record.settings.public and room.record.protocol <= protocol)
        # Those that can be raced in right now come first, and among them the fullest.
        listed = heapq.nsmallest(
            LONGEST_LIST, public, key=lambda room: (room.phase != "waiting", -len(room.roster.members))
        )
        wanting_sprints = [live.room.record.settings.sprint for live in self._rooms if live.room.is_seeking]
        return LobbyState(
            rooms=tuple(views.listed_room(room, protocol) for room in listed),
            online=tuple(islice(self._presence.names(), LONGEST_LIST)),
            online_count=self._presence.player_count,
            seeking=wanting_sprints.count(False),
            seeking_sprint=wanting_sprints.count(True),
            players=self._players if view.has_players else (),
        )

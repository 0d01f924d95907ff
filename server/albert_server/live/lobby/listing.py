"""The live list of public rooms and of who is online."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from albert_server.live.lobby.presence import Presence
from albert_server.live.outbox import Outbox
from albert_server.live.rooms import views
from albert_server.live.rooms.room import LiveRoom
from albert_server.live.subscriber import Subscriber
from albert_shared.protocol.events import LONGEST_LIST, LobbyState


class Listing:
    def __init__(self, rooms: Collection[LiveRoom], presence: Presence, outbox: Outbox) -> None:
        self._rooms, self._presence, self._outbox = rooms, presence, outbox
        self._followers: defaultdict[int, set[Subscriber]] = defaultdict(set)
        self._shown: dict[int, LobbyState] = {}
        """Both by protocol, since a client is shown only the rooms that it can play in."""

    def follow(self, subscriber: Subscriber, on: bool) -> None:
        protocol = subscriber.protocol
        if not on:
            self._followers[protocol].discard(subscriber)
        elif subscriber not in self._followers[protocol]:
            self._followers[protocol].add(subscriber)
            self._shown[protocol] = self._shown.get(protocol) or self._state(protocol)
            self._outbox.send((subscriber,), self._shown[protocol])

    def refresh(self) -> None:
        """Called once a second. Followers hear only of changes."""
        states = {protocol: self._state(protocol) for protocol, followers in self._followers.items() if followers}
        for protocol, state in states.items():
            if state != self._shown.get(protocol):
                self._outbox.send(self._followers[protocol], state)
        self._shown = states

    def _state(self, protocol: int) -> LobbyState:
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
        )

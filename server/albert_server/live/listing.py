"""The live list of public rooms and of who is online."""

from __future__ import annotations

import heapq
from collections.abc import Collection
from itertools import islice

from albert_server.live import views
from albert_server.live.presence import Presence
from albert_server.live.room import LiveRoom
from albert_server.net.peer import Peer, Post
from albert_shared.protocol.events import LONGEST_LIST, LobbyState


class Listing:
    def __init__(self, rooms: Collection[LiveRoom], presence: Presence, post: Post) -> None:
        self._rooms, self._presence, self._post = rooms, presence, post
        self._followers: set[Peer] = set()
        self._shown: LobbyState | None = None

    def follow(self, peer: Peer, on: bool) -> None:
        if not on:
            self._followers.discard(peer)
        elif peer not in self._followers:
            self._followers.add(peer)
            self._shown = self._shown or self._state()
            self._post.send((peer,), self._shown)

    def refresh(self) -> None:
        """Called once a second. Followers hear only of changes."""
        state = self._state() if self._followers else None
        if state and state != self._shown:
            self._post.send(self._followers, state)
        self._shown = state

    def _state(self) -> LobbyState:
        public = (live.room for live in self._rooms if live.room.record.settings.public and live.audience.peers)
        # Those that can be raced in right now come first, and among them the fullest.
        listed = heapq.nsmallest(
            LONGEST_LIST, public, key=lambda room: (room.phase != "waiting", -len(room.roster.members))
        )
        return LobbyState(
            rooms=tuple(map(views.listed_room, listed)),
            online=tuple(islice(self._presence.names(), LONGEST_LIST)),
            online_count=self._presence.player_count,
            seeking=sum(live.room.is_seeking for live in self._rooms),
        )

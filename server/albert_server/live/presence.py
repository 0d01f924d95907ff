"""Who is connected."""

from __future__ import annotations

from collections.abc import Iterator

from albert_server.net.peer import Peer
from albert_server.net.pulse import Pulse
from albert_server.storage.accounts import Player


class Presence:
    def __init__(self) -> None:
        self.peers: set[Peer] = set()
        self.pulse = Pulse()
        self._by_player: dict[int, list[Peer]] = {}

    @property
    def player_count(self) -> int:
        return len(self._by_player)

    def names(self) -> Iterator[str]:
        return (peers[0].require_player().name for peers in self._by_player.values())

    def peers_of(self, player: int) -> tuple[Peer, ...]:
        """A player may be connected more than once, in different rooms."""
        return tuple(self._by_player.get(player, ()))

    def add(self, peer: Peer) -> None:
        self.peers.add(peer)
        self.pulse.add(peer)
        if peer.player:
            self._by_player.setdefault(peer.player.id, []).append(peer)

    def remove(self, peer: Peer) -> None:
        if peer in self.peers and peer.player:
            self._by_player[peer.player.id].remove(peer)
            if not self._by_player[peer.player.id]:
                del self._by_player[peer.player.id]
        self.peers.discard(peer)
        self.pulse.remove(peer)

    def rename(self, player: Player) -> None:
        for peer in self.peers_of(player.id):
            peer.player = player

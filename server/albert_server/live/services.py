"""What rooms need from the rest of the server. They share nothing else."""

from __future__ import annotations

from dataclasses import dataclass, field

from albert_server.clock import Clock
from albert_server.dealing.dealer import Dealer
from albert_server.live.tempo import Tempo
from albert_server.net.limits import Limits
from albert_server.net.peer import Post
from albert_server.settings import Settings
from albert_server.storage import Storage


@dataclass(frozen=True)
class Services:
    settings: Settings
    clock: Clock
    storage: Storage
    post: Post
    limits: Limits
    dealer: Dealer
    tempo: Tempo = field(default_factory=Tempo)

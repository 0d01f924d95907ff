"""What rooms need from the rest of the server. They share nothing else."""

from __future__ import annotations

from dataclasses import dataclass

from albert_server.clock import Clock
from albert_server.dealing.dealer import Dealer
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

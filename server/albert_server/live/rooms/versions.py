"""Keeping clients of protocol 1 out of seats that they would misread."""

from __future__ import annotations

from collections.abc import Iterable

from albert_server.live.subscriber import Subscriber
from albert_server.play.room import Room
from albert_server.refusal import Refusal
from albert_shared.protocol import requests


def require_protocol(subscriber: Subscriber, oldest: int) -> None:
    if subscriber.protocol < oldest:
        raise Refusal("client_too_old", "Your client is too old for that room: upgrade it, or use a browser.")


def require_all_can_play(room: Room, subscribers: Iterable[Subscriber], change: requests.Question) -> None:
    """Refuse a change that could give an opening to someone who is seated with such a client."""
    for subscriber in subscribers:
        if subscriber.knows_protocol_2 or not (member := room.roster.members.get(subscriber.player_id or 0)):
            continue
        if (
            isinstance(change, requests.EvenOut)
            or (isinstance(change, requests.Configure) and change.settings.sprint)
            or (
                isinstance(change, requests.Handicap)
                and change.member == member.id
                and (change.head_start or change.assist)
            )
        ):
            why = f"{member.name}'s client is too old for sprints and handicaps: they can upgrade it, or use a browser."
            raise Refusal("their_client_too_old", why)

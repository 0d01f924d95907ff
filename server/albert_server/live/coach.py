"""The solver's help for clients that have none of their own: who may have it, about what, and how much."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Protocol, TypeVar

from albert_server.live.fair_queue import FairQueue
from albert_server.live.lobby.lobby import Lobby
from albert_server.live.store import Device
from albert_server.play.permissions import permissions
from albert_server.play.terms import Player
from albert_server.refusal import Refusal
from albert_shared.review import Hint, Review, Rewind

K = TypeVar("K")
V = TypeVar("V")

Actions = Sequence[Sequence[str]]
"""A game as a client wrote it. Reading and replaying it is the adviser's work, since it may be long."""

_ANSWERS_KEPT = 500


class Adviser(Protocol):
    """Runs the solver for a few seconds, and holds up neither the event loop nor dealing.

    `albert_server.solver` has one. Actions that cannot be played raise `Refusal`.
    """

    async def hint(self, deal: str, actions: Actions, earlier: Hint | None) -> Hint: ...

    async def rewind(self, deal: str, actions: Actions) -> Rewind: ...

    async def review(self, deal: str, packed_run: bytes) -> Review: ...


class Coach:
    """What may not be had raises `Refusal`."""

    def __init__(self, lobby: Lobby, adviser: Adviser) -> None:
        self.queue = FairQueue(lobby.services.clock)
        self._lobby, self._services, self._adviser = lobby, lobby.services, adviser
        self._last_hints: dict[int, Hint] = {}
        self._reviews: dict[tuple[int, int], Review] = {}

    async def hint(self, address: str, asker: Device, actions: Actions, race: int | None) -> Hint:
        """A player who is on the line of their last hint is kept on it, so hints never lead in a circle."""
        deal, player = await self._practice_deal(asker, race), asker.player.id
        hint = await self.queue.run(address, partial(self._adviser.hint, deal, actions, self._last_hints.get(player)))
        if hint.moves:
            _keep(self._last_hints, player, hint)
        return hint

    async def rewind(self, address: str, asker: Device, actions: Actions, race: int | None) -> Rewind:
        deal = await self._practice_deal(asker, race)
        return await self.queue.run(address, partial(self._adviser.rewind, deal, actions))

    async def review(self, address: str, asker: Player | None, race: int, seat: int) -> Review:
        stored = await self._services.store.results.recorded(race, await self._hidden_deal(asker))
        if not 0 <= seat < len(stored.runs):
            raise Refusal("no_such_racer", f"Nobody had seat {seat} in that race.")
        deal, run = stored.result.deal, stored.runs[seat]
        assert deal
        self._refuse_if_at_stake(asker, deal)

        async def work() -> Review:
            return self._reviews.get((race, seat)) or await self._adviser.review(deal, run)

        if not (review := self._reviews.get((race, seat))):
            self._services.limits.reviews.spend(address)
            review = await self.queue.run(address, work)
        if review.outcome != "unknown":  # on a quieter machine the search may get further
            _keep(self._reviews, (race, seat), review)
        return review

    async def _practice_deal(self, asker: Device, race: int | None) -> str:
        """That of the race that is named, or else of the latest game that the asker has open, on this device if any."""
        player = asker.player
        games = [
            (subscriber.device == asker.id, live.room.race.terms.id, live.room.race.terms.deal)
            for live in self._lobby.seating.rooms_of(player.id)
            if live.room.race and race in (None, live.room.race.terms.id)
            if (subscriber := live.audience.by_player.get(player.id)) and "hint" in permissions(live.room, player.id)
        ]
        if not games:
            raise Refusal("not_practice", "The solver helps only in a practice game that is under way.")
        *_, deal = max(games)
        if deal == await self._hidden_deal(player):
            raise Refusal("daily_secret", "That is today's daily deal: the solver helps once you have played it.")
        self._refuse_if_at_stake(player, deal)
        self._services.limits.hints.spend(player.id)
        return deal

    async def _hidden_deal(self, asker: Player | None) -> str | None:
        return await self._services.store.deals.hidden_from(asker, self._services.clock.utc().date())

    def _refuse_if_at_stake(self, asker: Player | None, deal: str) -> None:
        """Whoever asks, since a racer could ask under another name. Only the daily deal is raced by some all day."""
        for live in self._lobby.rooms.values():
            race = live.room.race
            is_at_stake = race and race.terms.deal == deal and race.terms.counts
            if is_at_stake and (not live.room.policy.is_daily or (asker and live.room.is_racing(asker.id))):
                raise Refusal("racing", "That deal is being raced just now: ask again when the race has ended.")


def _keep(answers: dict[K, V], key: K, answer: V) -> None:
    """The one that has gone unused for longest makes way."""
    answers.pop(key, None)
    answers[key] = answer
    if len(answers) > _ANSWERS_KEPT:
        del answers[next(iter(answers))]

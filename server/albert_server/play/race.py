"""A race: its boards, its clock, and when it is over."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from albert_server.play.outcome import Outcome, rank
from albert_server.play.racer import Racer, cards_handled
from albert_server.play.terms import HouseRules, RaceTerms
from albert_server.refusal import Refusal
from albert_shared import IllegalMove, deal
from albert_shared.protocol.requests import Act
from albert_shared.runs import LONGEST_RUN_MS, TimedAction, unpack

SHORTEST_GRACE_MS = 120_000
GONE_LIMIT = 180
"""Seconds that a race waits for someone who is gone, once the others are done."""
PRACTICE_KEPT = 30 * 24 * 60 * 60
_MOVES_PER_ACTION_ALLOWED = 4


@dataclass(slots=True)
class Acted:
    """An action was applied, and belongs in the journal."""

    race: int
    seat: int
    packed: bytes
    is_last: bool
    """The racer is done."""


class Race:
    def __init__(self, terms: RaceTerms, rules: HouseRules) -> None:
        self.terms, self.rules = terms, rules
        start = deal(terms.deal)
        self.racers = [Racer(seat, entrant, start) for seat, entrant in enumerate(terms.entrants)]
        if terms.strict and start.status == "lost":  # a rare shuffle allows no move at all
            for racer in self.racers:
                racer.state = "lost"
        self.people = {racer.entrant.id: racer for racer in self.racers if racer.is_person}
        self.deadline_ms = None if terms.time_limit is None else terms.time_limit * 1000
        self.paused_at_ms: int | None = None
        self._zero = terms.started_at

    @classmethod
    def recover(
        cls, terms: RaceTerms, rules: HouseRules, runs: dict[int, bytes], paused_at_ms: int | None, now: float
    ) -> Race:
        """The race after a restart, from each seat's journal. Everybody is gone until they reconnect."""
        race = cls(terms, rules)
        for seat, run in runs.items():
            for action in unpack(run):
                race._apply(race.racers[seat], action)
        for racer in race.people.values():
            racer.gone_since = now
        # The server's clock was last saved at a heartbeat, and the journal may know a later moment.
        latest_ms = max(racer.last_ms for racer in race.racers)
        race._zero = min(race._zero, now - latest_ms / 1000)
        if terms.policy.is_practice:
            race.paused_at_ms = max(latest_ms, paused_at_ms or 0)
        return race

    def elapsed_ms(self, now: float) -> int:
        if self.paused_at_ms is not None:
            return self.paused_at_ms
        return min(round((now - self._zero) * 1000), LONGEST_RUN_MS if self.deadline_ms is None else self.deadline_ms)

    def set_paused(self, paused: bool, now: float) -> None:
        elapsed_ms = self.elapsed_ms(now)
        self._zero, self.paused_at_ms = now - elapsed_ms / 1000, elapsed_ms if paused else None

    def act(self, racer: Racer, act: Act, now: float) -> Acted | None:
        """Apply a person's action, or return `None` for a repeat of one that has been."""
        if act.n <= racer.actions:
            return None
        if act.n > racer.actions + 1:
            raise Refusal("out_of_order", f"Action {racer.actions + 1} comes next, not {act.n}.")
        if racer.state != "racing":
            raise Refusal("not_racing", f"You have {racer.state}.")
        if self.terms.strict and act.do in ("undo", "restart"):
            raise Refusal("strict", f"There is no {act.do} in a strict race.")
        limit = self.rules.actions_per_race
        if act.do != "resign" and (racer.actions >= limit or racer.moves >= limit * _MOVES_PER_ACTION_ALLOWED):
            raise Refusal(
                "too_many_actions", "You have made as many moves as one race allows: all that is left is to resign."
            )
        try:
            return self._apply(racer, TimedAction(self.elapsed_ms(now), act.do, act.moves))
        except IllegalMove as reason:
            raise Refusal("illegal_move", f"Illegal: {reason}.") from None

    def resign(self, racer: Racer, now: float) -> Acted:
        return self._apply(racer, TimedAction(self.elapsed_ms(now), "resign"))

    def play_scripts(self, now: float) -> Iterator[Acted]:
        """Let bots and ghosts do what is due. It is timed as planned, however late this call is."""
        elapsed_ms = self.elapsed_ms(max(self._zero, min(now, self.ends_at())))
        for racer in self.racers:
            while (action := racer.next_scripted) and action.ms <= elapsed_ms:
                yield self._apply(racer, action)

    def still_racing(self) -> list[Racer]:
        return [racer for racer in self.people.values() if racer.state == "racing"]

    def ends_at(self) -> float:
        """When the race is over, unless something happens first."""
        racing = self.still_racing()
        if not racing:
            return -math.inf
        by_clock = self._moment(LONGEST_RUN_MS if self.deadline_ms is None else self.deadline_ms)
        absences = [racer.gone_since for racer in racing if racer.gone_since is not None]
        if len(absences) < len(racing):
            return by_clock
        if self.terms.policy.is_practice:
            return max(absences) + PRACTICE_KEPT
        # When everybody vanishes at once it is the network, and nobody is kept waiting.
        all_vanished = len(racing) == len(self.people) > 1
        return min(by_clock, max(absences) + (max(self.rules.room_idle, GONE_LIMIT) if all_vanished else GONE_LIMIT))

    def due(self) -> float:
        """When time alone next changes something."""
        scripted = (action.ms for racer in self.racers if (action := racer.next_scripted))
        return min(self.ends_at(), min(map(self._moment, scripted), default=math.inf))

    def outcome(self, now: float) -> Outcome:
        return Outcome(self.terms, self.elapsed_ms(now), rank(self.racers))

    def _moment(self, elapsed_ms: int) -> float:
        return math.inf if self.paused_at_ms is not None else self._zero + elapsed_ms / 1000

    def _apply(self, racer: Racer, action: TimedAction) -> Acted:
        packed = racer.apply(action, strict=self.terms.strict)
        if racer.state == "finished" and racer.is_person:
            racer.too_fast = action.ms < 1000 * self.rules.seconds_per_card * max(1, cards_handled(racer.game.moves))
            if not racer.too_fast:
                self._start_grace(action.ms)
        return Acted(self.terms.id, racer.seat, packed, is_last=racer.state != "racing")

    def _start_grace(self, finish_ms: int) -> None:
        """A later finish gives a later end, so the earliest stands, in whatever order they are replayed."""
        grace_ms = max(SHORTEST_GRACE_MS, finish_ms // 2) if self.terms.grace is None else self.terms.grace * 1000
        self.deadline_ms = min(finish_ms + grace_ms, LONGEST_RUN_MS if self.deadline_ms is None else self.deadline_ms)

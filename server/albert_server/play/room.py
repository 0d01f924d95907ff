"""A room: people join, drop, reconnect and leave; races start and end; in the end it is disposed of."""

from __future__ import annotations

import math
from collections.abc import Callable

from albert_server.play.events import (
    Announced,
    Disposed,
    RaceEnded,
    RacerChanged,
    RaceStarted,
    Refused,
    Removed,
    RoomChanged,
    RoomEvent,
)
from albert_server.play.race import Race
from albert_server.play.racer import Racer
from albert_server.play.record import RoomRecord
from albert_server.play.roster import Member
from albert_server.play.starter import Starter
from albert_server.play.terms import Deal, HouseRules
from albert_server.refusal import Refusal
from albert_shared.protocol.fields import Phase

BOT_OFFER_AFTER = 15
"""Seconds that someone waits for a quick match before a bot is offered."""
_KICKED = "The host has removed you from this room."


class Room:
    """A command and the time go in. The events that follow come out, those of passing time first."""

    def __init__(self, record: RoomRecord, rules: HouseRules, next_race_id: Callable[[], int], now: float) -> None:
        self.record, self.roster, self.rules = record, record.roster, rules
        self.policy = record.policy
        self.starter = Starter(rules)
        self.race: Race | None = None
        self.agreed_to_end: set[int] = set()
        self.consent_lapses = math.inf
        self.due = math.inf
        """When to call `tick`."""
        self.events: list[RoomEvent] = []
        self._next_race_id = next_race_id
        self._paused_by_player = False
        self.is_disposed = False
        self._kept_until = now
        """An empty room's invite still works for a while, if the last one out may only have lost the network."""
        self._seeking_since: float | None = None
        self._bot_offered = False
        for member in self.roster.people:
            member.gone_since = now

    @classmethod
    def recover(
        cls, record: RoomRecord, race: Race | None, rules: HouseRules, next_race_id: Callable[[], int], now: float
    ) -> Room:
        """The room after a restart, with everybody dropped."""
        room = cls(record, rules, next_race_id, now)
        room.race, room._kept_until, room.due = race, now + rules.room_idle, now
        return room

    @property
    def phase(self) -> Phase:
        return "racing" if self.race else self.starter.phase

    def racer(self, member: int) -> Racer | None:
        return self.race.people.get(member) if self.race else None

    def is_racing(self, member: int) -> bool:
        racer = self.racer(member)
        return racer is not None and racer.state == "racing"

    def waits_for(self, member: int) -> bool:
        """Whether the seat is theirs however long they stay away: they are racing, or it is reserved for them."""
        return self.is_racing(member) or (self.record.starts_at is not None and member in self.roster.members)

    def join(self, member: int, name: str, now: float, *, watch: bool = False, ready: bool = False) -> list[RoomEvent]:
        """Take a seat, watch, or reconnect."""
        return self.step(now, lambda: self._join(member, name, watch, ready, now))

    def drop(self, member: int, now: float) -> list[RoomEvent]:
        """A connection ended without a goodbye. The seat is held."""
        return self.step(now, lambda: self._drop(member, now))

    def leave(self, member: int, now: float) -> list[RoomEvent]:
        return self.step(now, lambda: self._leave(member, now))

    def rename(self, member: int, name: str) -> list[RoomEvent]:
        """The old name is free now, and whoever takes it may come in too. A race keeps the names it began with."""
        self.roster.rename(member, name)
        return [RoomChanged()]

    def open(self, now: float) -> list[RoomEvent]:
        """Begin without anybody, as a room with reserved seats does."""
        return self.step(now, self.changed)

    def take_deal(self, deal: Deal, now: float) -> list[RoomEvent]:
        return self.step(now, lambda: self._take_deal(deal, now))

    def abandon(self, now: float) -> list[RoomEvent]:
        """End the race, if any, and close the room."""
        return self.step(now, lambda: self._abandon(now))

    def tick(self, now: float) -> list[RoomEvent]:
        self._settle(now)
        return self.take_events()

    # For `commands`

    def step(self, now: float, change: Callable[[], object]) -> list[RoomEvent]:
        """Catch up with the time, make a change unless it raises `Refusal`, and do what follows from it."""
        if now >= self.due:
            self._settle(now)
        try:
            if self.is_disposed:
                raise Refusal("unknown_room", "That room has just closed.")
            change()
        except Refusal as why:
            self.events.append(Refused(why))
        else:
            self._settle(now)
        return self.take_events()

    def take_events(self) -> list[RoomEvent]:
        events, self.events = self.events, []
        return events

    def changed(self) -> None:
        self.events.append(RoomChanged())

    def announce(self, code: str, message: str) -> None:
        self.events.append(Announced(code, message))

    def kick(self, member: int) -> None:
        self.roster.remove(member)
        self.events.append(Removed(member, "kicked", _KICKED))
        self.changed()

    def pause(self, paused: bool, now: float) -> None:
        self._paused_by_player = paused
        self._run_practice_clock(now)

    def end_race(self, now: float) -> None:
        assert self.race
        outcome = self.race.outcome(now)
        self.race, self._paused_by_player = None, False
        self.agreed_to_end, self.consent_lapses = set(), math.inf
        self.record.race, self.record.paused_at_ms, self.record.last_race = None, None, outcome.terms.id
        self.roster.score(outcome)
        self.events.append(RaceEnded(outcome))
        for member in sorted(self.roster.kicked & {*self.roster.members, *self.roster.spectators}):
            self.kick(member)
        self.changed()

    # Coming and going

    def _join(self, member: int, name: str, watch: bool, ready: bool, now: float) -> None:
        roster, racer = self.roster, self.racer(member)
        seated = roster.members.get(member)
        if member in roster.kicked and not seated:
            raise Refusal("kicked", _KICKED)
        if not self.policy.has_company and roster.host not in (None, member):
            raise Refusal("private_game", "That is somebody's own game, and takes no guests.")
        if watch and not self.waits_for(member):
            roster.remove(member)
            roster.spectators[member] = name
        elif seated:
            seated.name, seated.gone_since = name, None
        elif self.policy.seats_for == "reserved":
            raise Refusal("room_full", "The seats in that room are reserved: you can still watch it.")
        elif len(roster.members) < self.record.settings.seats:
            roster.remove(member)
            roster.members[member] = Member(id=member, name=name, ready=ready)
        else:
            raise Refusal("room_full", "Every seat in that room is taken: you can still watch it.")
        if racer:
            self._mark_gone(racer, None, now)
        self.changed()

    def _drop(self, member: int, now: float) -> None:
        self.roster.spectators.pop(member, None)
        if seated := self.roster.members.get(member):
            seated.gone_since = now
        if racer := self.racer(member):
            self._mark_gone(racer, now, now)
        self.changed()

    def _leave(self, member: int, now: float) -> None:
        self._drop(member, now)
        if member in self.roster.members:
            self._kept_until = now
        if not self.waits_for(member):
            self.roster.remove(member)
        if self.roster.host == member and self.policy.has_company:
            self.roster.host = None

    def _mark_gone(self, racer: Racer, since: float | None, now: float) -> None:
        racer.gone_since = since
        self.events.append(RacerChanged(racer.seat))
        self._run_practice_clock(now)

    def _run_practice_clock(self, now: float) -> None:
        if self.race and self.policy.is_practice:
            [racer] = self.race.people.values()
            self.race.set_paused(self._paused_by_player or racer.gone_since is not None, now)
            self.record.paused_at_ms = self.race.elapsed_ms(now)
            self.events.append(RacerChanged(racer.seat))
            self.changed()

    def _take_deal(self, deal: Deal, now: float) -> None:
        if self.starter.take_deal(deal, self.record, now):
            self.changed()

    def _abandon(self, now: float) -> None:
        if self.race:
            self.end_race(now)
        self._dispose()

    def _dispose(self) -> None:
        if not self.is_disposed:
            self.is_disposed, self.due = True, math.inf
            self.events.append(Disposed())

    # Time, and what follows from any change

    def _settle(self, now: float) -> None:
        """Do all that the state and the time call for, and work out when to look again."""
        if self.is_disposed:
            return
        self._settle_race(now)
        seats_due = self._settle_seats(now)
        if not self.race:
            self.events += self.starter.settle(self.record, now)
            if now >= self.starter.go_at:
                self._start_race(now)
        next_step = self.race.due() if self.race else self.starter.due(self.record)
        self.due = min(seats_due, self.consent_lapses, self._settle_bot_offer(now), next_step)
        if not self.race and not self.roster.people:
            self.due = self._kept_until
            if now >= self._kept_until or not self.policy.has_host:
                self._dispose()

    def _settle_race(self, now: float) -> None:
        if now >= self.consent_lapses:
            self.agreed_to_end, self.consent_lapses = set(), math.inf
            self.announce("end_declined", "Not everyone agreed to end the race, so it goes on.")
            self.changed()
        if race := self.race:
            self.events += race.play_scripts(now)
            all_agree = self.agreed_to_end >= {racer.entrant.id for racer in race.still_racing()}
            if now >= race.ends_at() or all_agree:
                self.end_race(now)

    def _settle_seats(self, now: float) -> float:
        """Give up the seats and the host's role of those who have been gone too long."""
        roster, due = self.roster, math.inf
        for member in roster.people:
            if member.gone_since is None:
                continue
            if now < (held_until := member.gone_since + self.rules.seat_hold):
                due = min(due, held_until)
            elif not self.waits_for(member.id):
                roster.remove(member.id)
                self._kept_until = now + self.rules.room_idle
                self.changed()
            elif roster.host == member.id and self.policy.has_company:
                roster.host = None
                self.changed()
        if roster.host not in roster.members:
            before = roster.host
            heir = roster.choose_host(self.race.people if self.race else ())
            if heir and len(roster.people) + roster.races > 1 and self.policy.has_host:
                self.announce("new_host", f"{heir.name} is now the host.")
            if roster.host != before:
                self.changed()
        return due

    def _settle_bot_offer(self, now: float) -> float:
        """The offer is made once for each wait."""
        if not self.is_seeking:
            self._seeking_since, self._bot_offered = None, False
            return math.inf
        if self._seeking_since is None:
            self._seeking_since = now
        if now < (offer_at := self._seeking_since + BOT_OFFER_AFTER):
            return offer_at
        if not self._bot_offered:
            self._bot_offered = True
            self.announce("bot_offer", "Nobody has come yet. You can go on waiting, or race a bot.")
        return math.inf

    @property
    def is_seeking(self) -> bool:
        """Whether this is one person waiting for a quick match."""
        if not self.policy.pairs_strangers or self.race or len(self.roster.members) != 1:
            return False
        return any(member.ready and member.gone_since is None for member in self.roster.people)

    def _start_race(self, now: float) -> None:
        record = self.record
        terms = self.starter.go(self._next_race_id(), record, now)
        self.race, record.race, record.starts_at = Race(terms, self.rules), terms.id, None
        for member in self.roster.people:
            member.ready = False
            if racer := self.racer(member.id):
                racer.gone_since = member.gone_since
        self.events.append(RaceStarted(self.race))
        self._run_practice_clock(now)
        self.changed()

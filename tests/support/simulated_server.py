"""One room's server without sockets, SQL or an event loop: the real state machines, over a disk that is a few lists."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from albert_server.live import views
from albert_server.play import events as happened
from albert_server.play.race import Race
from albert_server.play.room import Room, RoomRecord
from albert_server.play.terms import HouseRules, RaceTerms
from albert_shared.protocol import events
from albert_shared.protocol.records import RaceResult, Standing

RULES = HouseRules(actions_per_race=150)


@dataclass
class Disk:
    clock: float = 0
    record: str | None = None
    terms: dict = field(default_factory=dict)
    journal: dict = field(default_factory=lambda: defaultdict(list))
    """Packed actions, by race and seat."""
    results: list = field(default_factory=list)


class SimulatedServer:
    """As in the real one, what is said waits in `outbox` until `commit` has stored what led up to it."""

    def __init__(self):
        self.disk, self.unstored = Disk(), Disk()
        self.now = 0.0
        self.room = self.deal_wanted = None
        self.inboxes = {}
        """By player, for those who are connected."""
        self.outbox = []
        self._race_ids = itertools.count(1)

    def open_room(self, record):
        self.room, self.deal_wanted = Room(record, RULES, lambda: next(self._race_ids), self.now), None

    def journal(self, race, seat):
        return self.disk.journal[race, seat] + self.unstored.journal[race, seat]

    def join(self, player, inbox, **how):
        if self.publish(self.room.join(player, f"player {player}", self.now, **how)) or self.room.is_disposed:
            return
        self.inboxes[player] = inbox
        for result in self.disk.results + self.unstored.results:
            if result.id == self.room.record.last_race:
                self.tell(player, events.RaceEnded(result=result))
        if self.room.race:
            self._show_race(player)

    def act(self, player, act):
        if why := self.publish(self.room.handle(player, act, self.now)):
            racer = self.room.racer(player) if why.code not in ("out_of_order", "race_over") else None
            run = views.run(racer) if racer else None
            self.tell(player, events.ActionRefused(race=act.race, n=act.n, code=why.code, message=str(why), run=run))
        else:
            self.tell(player, events.Ack(race=act.race, n=act.n))

    def tell(self, player, event):
        if player in self.inboxes:
            self.outbox.append((self.inboxes[player], event))

    def publish(self, batch):
        """Returns the refusal among the events, if any."""
        refusal = None
        for event in batch:
            match event:
                case happened.Refused():
                    refusal = event.why
                case happened.Acted():
                    self.unstored.journal[event.race, event.seat].append(event.packed)
                case happened.RoomChanged() | happened.Disposed():
                    self.unstored.record = "changed"
                    if isinstance(event, happened.Disposed):
                        self.inboxes.clear()
                case happened.DealWanted():
                    self.deal_wanted = event
                case happened.RaceStarted():
                    self.unstored.terms[event.race.terms.id] = event.race.terms.model_dump_json()
                    for player in self.inboxes:
                        self._show_race(player, event.race)
                case happened.RaceEnded():
                    self.unstored.results.append(result := _result(event.outcome))
                    for player in self.inboxes:
                        self.tell(player, events.RaceEnded(result=result))
                case happened.Removed():
                    self.inboxes.pop(event.member, None)
        return refusal

    def commit(self, *, heartbeat):
        disk, group = self.disk, self.unstored
        for run, actions in group.journal.items():
            disk.journal[run] += actions
        disk.terms |= group.terms
        disk.results += group.results
        if group.record:
            disk.record = None if self.room.is_disposed else self.room.record.model_dump_json()
        if heartbeat:
            disk.clock = self.now
        for inbox, event in self.outbox:
            inbox.append(event)
        self.unstored, self.outbox = Disk(), []

    def crash(self):
        """Forget all but the disk, and start again from it."""
        disk = self.disk
        self.unstored, self.outbox, self.inboxes, self.now = Disk(), [], {}, disk.clock
        self.room = self.deal_wanted = race = None
        self._race_ids = itertools.count(max(disk.terms, default=0) + 1)
        if not disk.record:
            return
        record = RoomRecord.model_validate_json(disk.record)
        if record.race:
            terms = RaceTerms.model_validate_json(disk.terms[record.race])
            runs = {seat: b"".join(disk.journal[terms.id, seat]) for seat in range(len(terms.entrants))}
            race = Race.recover(terms, RULES, runs, record.paused_at_ms, self.now)
        self.room = Room.recover(record, race, RULES, lambda: next(self._race_ids), self.now)

    def _show_race(self, player, race=None):
        race = race or self.room.race
        racer = race.people.get(player)
        self.tell(player, views.race_state(race, self.now).model_copy(update={"run": racer and views.run(racer)}))


def _result(outcome):
    players = [
        Standing(
            name=racer.entrant.name,
            place=place,
            finished=racer.finish_ms is not None,
            home=racer.best,
            moves=racer.moves,
            seconds=None if racer.finish_ms is None else racer.finish_ms / 1000,
            state=racer.state,
            kind=racer.entrant.kind,
            seat=racer.seat,
            actions=racer.actions,
        )
        for place, racer in ((each.place, each.racer) for each in outcome.placings)
    ]
    return RaceResult(
        **outcome.terms.model_dump(include={"id", "deal", "kind", "difficulty", "strict", "rated"}),
        ended_at=datetime.fromtimestamp(0, UTC),
        seconds=outcome.elapsed_ms / 1000,
        players=players,
    )

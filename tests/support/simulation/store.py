"""As much of a store as rooms need, in memory. Nothing is committed until a test says so."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from albert_server.live.store import Device, Saved, Store
from albert_server.play.record import RoomRecord
from albert_server.play.terms import Player, RaceTerms
from albert_shared.protocol.records import RaceResult, Standing


@dataclass
class Disk:
    """What outlasts a crash."""

    clock: float = 0
    rooms: dict = field(default_factory=dict)
    terms: dict = field(default_factory=dict)
    journal: dict = field(default_factory=lambda: defaultdict(list))
    """Packed actions, by race and seat."""
    results: list = field(default_factory=list)


class MemoryStore:
    def __init__(self, disk):
        self.disk, self.unstored = disk, Disk()
        self.queued = self.committed = 0
        self.failing = False
        self.on_committed = self.on_failing_changed = lambda: None
        self._last_race, self._last_room = max(disk.terms, default=0), 0
        self._recordings = []

    def as_store(self):
        return Store(self, self, accounts=self, deals=self, results=self, leaderboards=None, moderation=None)

    def commit(self):
        disk, batch = self.disk, self.unstored
        for run, actions in batch.journal.items():
            disk.journal[run] += actions
        disk.terms |= batch.terms
        disk.results += batch.results
        disk.clock = max(disk.clock, batch.clock)
        for code, record in batch.rooms.items():
            disk.rooms.pop(code, None)
            if record:
                disk.rooms[code] = record.model_dump_json()
        for recording, result in zip(self._recordings, batch.results, strict=True):
            recording.set_result(result)
        self.unstored, self._recordings, self.committed = Disk(), [], self.queued
        self.on_committed()

    def _batch(self):
        self.queued = self.committed + 1
        return self.unstored

    # The journal

    async def load(self):
        disk, ended = self.disk, {result.id for result in self.disk.results}
        races = {race: RaceTerms.model_validate_json(terms) for race, terms in disk.terms.items() if race not in ended}
        runs = {
            race: {seat: b"".join(disk.journal[race, seat]) for seat in range(len(terms.entrants))}
            for race, terms in races.items()
        }
        return Saved(disk.clock, list(map(RoomRecord.model_validate_json, disk.rooms.values())), races, runs)

    def new_room_id(self):
        self._last_room += 1
        return self._last_room

    def new_race_id(self):
        self._last_race += 1
        return self._last_race

    def save_room(self, record):
        self._batch().rooms[record.code] = record

    def forget_room(self, record):
        self._batch().rooms[record.code] = None

    def start_race(self, terms):
        self._batch().terms[terms.id] = terms.model_dump_json()

    def append_action(self, race, seat, packed):
        self._batch().journal[race, seat].append(packed)

    async def save_clock(self, now):
        self._batch().clock = now

    # Accounts, deals and results

    async def device(self, secret):
        """A secret ends in its owner's number."""
        number = int(secret.rpartition("-")[2])
        return Device(number, Player(number, f"player {number}"), "Console")

    def note_seen(self, device, now):
        pass

    def stock(self, deal):
        pass

    use_up = stock

    def record(self, outcome, ended_at):
        self._batch().results.append(_result(outcome))
        self._recordings.append(asyncio.get_running_loop().create_future())
        return self._recordings[-1]

    async def of_races(self, races):
        return [result for result in self.disk.results if result.id in races]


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

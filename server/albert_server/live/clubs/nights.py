"""Making each tournament in a club's schedule: in good time, and once."""

from __future__ import annotations

import asyncio
import contextlib
from datetime import datetime
from functools import partial

from albert_server.live.clubs.registry import Registry
from albert_server.live.services import Services
from albert_server.live.tournaments.tournaments import Tournaments
from albert_server.play.clubs.club import Club
from albert_server.play.clubs.schedule import MADE_AHEAD, Entry
from albert_server.play.tournaments.record import TournamentRecord
from albert_server.play.tournaments.tournament import Tournament
from albert_shared.protocol.clubs import NewScheduleEntry

_LOOK_EVERY = 60


class Nights:
    """An entry has one night open at a time. The next is made when that has begun or been cancelled."""

    def __init__(self, registry: Registry, tournaments: Tournaments, services: Services) -> None:
        self._registry, self._tournaments, self._services = registry, tournaments, services
        self._woken = asyncio.Event()

    def open_night(self, entry: Entry) -> Tournament | None:
        runner = self._tournaments.runners.get(entry.tournament or "")
        return runner.tournament if runner and runner.tournament.record.state == "open" else None

    def next_start(self, entry: Entry) -> datetime | None:
        return entry.made_until if self.open_night(entry) else next(entry.starts_to_make(self._utc()), None)

    async def change_entry(self, club: Club, number: int, wanted: NewScheduleEntry) -> None:
        """Its open night keeps its address and its entrants. Raises `Refusal`."""
        async with self._tournaments.one_at_a_time:  # or its night might be half made
            before = club.entry(number)
            night = self.open_night(before)
            entry = before.changed_to(wanted, self._utc(), has_open_night=night is not None)
            if night and entry.made_until:
                night.change_settings(entry.settings_at(entry.made_until), self._utc())
                night.record.counts = entry.counts
                night.record.break_seconds = self._tournaments.break_for(night.settings)
            club.replace_entry(entry)
            self._registry.save_and_notify(club)

    def notice(self, tournament: Tournament, state_before: str) -> None:
        if tournament.record.club and state_before == "open" != tournament.record.state:
            self._woken.set()

    async def run(self) -> None:
        clock = self._services.clock
        while True:
            self._woken.clear()
            for club in self._registry:
                await self.make_due(club)
                await asyncio.sleep(0)
            with contextlib.ExitStack() as stack:
                stack.callback(clock.call_at(clock.now() + _LOOK_EVERY, self._woken.set).cancel)
                await self._woken.wait()

    async def make_due(self, club: Club) -> None:
        for entry in [entry for entry in club.schedule if not self.open_night(entry)]:
            await self._tournaments.create_night(partial(self._plan, club, entry))

    def _plan(self, club: Club, entry: Entry) -> TournamentRecord | None:
        """What it changes in the club is committed together with the tournament that it returns."""
        if self.open_night(entry) or not any(each is entry for each in club.schedule):
            return None
        start = self.next_start(entry)
        if not start:
            club.remove_entry(entry.id)
            self._registry.save(club)
        if not start or start > self._utc() + MADE_AHEAD:
            return None
        record = self._tournaments.new_record(club.owner, entry.settings_at(start))
        record.club, record.club_name, record.entry, record.counts = club.slug, club.name, entry.id, entry.counts
        entry.made_until, entry.tournament = start, record.code
        self._registry.save(club)
        return record

    def _utc(self) -> datetime:
        return self._services.clock.utc()

"""A room with people connected to it: the one place where its events become frames and rows."""

from __future__ import annotations

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, assert_never

from albert_server.clock import Timer
from albert_server.live.audience import Audience
from albert_server.live.services import Services
from albert_server.net.peer import Peer
from albert_server.play import events as happened
from albert_server.play.outcome import Outcome
from albert_server.play.room import Room
from albert_server.refusal import Refusal
from albert_server.storage.accounts import Player
from albert_shared.protocol import events, requests
from albert_shared.protocol.records import RaceResult

log = logging.getLogger(__name__)

_CHAT_KEPT = 30


class LiveRoom:
    def __init__(self, room: Room, services: Services, on_disposed: Callable[[LiveRoom], None]) -> None:
        self.room = room
        self.audience = Audience(room, services)
        self.visitors: set[int] = set()
        """Everyone who has had a seat, for the lobby's index."""
        self.last_result: RaceResult | None = None
        self._services, self._on_disposed = services, on_disposed
        self._chat: deque[events.Chat] = deque(maxlen=_CHAT_KEPT)
        self._phase_shown = room.phase
        self._timer: Timer | None = None
        self._timer_due = math.inf
        self._errands: dict[str, asyncio.Task[None]] = {}
        self._set_timer()

    @property
    def code(self) -> str:
        return self.room.record.code

    def join(self, peer: Peer, *, watch: bool = False, ready: bool = False) -> None:
        """Raises `Refusal`, as `watch` and `handle` do."""
        room, audience, player = self.room, self.audience, peer.player
        returning = bool(player and (player.id in room.roster.spectators or room.is_racing(player.id)))
        watching = len(audience.peers) - len(audience.by_player) + len(room.roster.spectators)
        if (watch or not player) and not returning and watching >= self._services.settings.spectators:
            raise Refusal("room_full", "That room has as many spectators as it can take.")
        if player:
            self._publish(room.join(player.id, player.name, self._now(), watch=watch, ready=ready))
            if (earlier := audience.by_player.get(player.id)) and earlier is not peer:
                self._detach(earlier)
                self._services.post.dismiss(earlier, Refusal("superseded", "You have joined this room from elsewhere."))
        elif room.is_private_game:
            raise Refusal("private_game", "That is somebody's own game, and takes no guests.")
        if room.is_disposed:
            raise Refusal("unknown_room", "That room has closed, since nobody had a seat in it.")
        if peer.room and peer.room is not self:
            peer.room.leave(peer)
        peer.room = self
        audience.add(peer)
        audience.room_changed()
        self._catch_up(peer)

    def leave(self, peer: Peer) -> None:
        self._send_out(peer, "left", "You have left the room.")
        self._gone(peer, self.room.leave)

    def drop(self, peer: Peer) -> None:
        self._detach(peer)
        self._gone(peer, self.room.drop)

    def watch(self, peer: Peer, seat: int | None) -> None:
        self.audience.watch(peer, seat)

    def handle(self, peer: Peer, command: requests.RoomCommand) -> None:
        self._publish(self.room.handle(peer.require_player().id, command, self._now()))
        if isinstance(command, requests.Pause):
            self.audience.flush()
        elif peer.room is self and not isinstance(command, requests.Say):
            self.audience.show_room(peer)  # the others can wait for the tick, but this comes before the answer
        if isinstance(command, requests.Configure) and command.settings.deal:
            self.vet_deal(peer)

    def act(self, peer: Peer, player: Player, act: requests.Act) -> None:
        post = self._services.post
        try:
            self._publish(self.room.handle(player.id, act, self._now()))
        except Refusal as why:
            post.count(why)
            racer = self.room.racer(player.id) if why.code not in ("out_of_order", "race_over") else None
            run = self.audience.run_for(peer, racer) if racer else None
            post.send((peer,), events.ActionRefused(race=act.race, n=act.n, code=why.code, message=str(why), run=run))
        else:
            post.acknowledge(peer, act.race, act.n)

    def vet_deal(self, host: Peer) -> None:
        """Warn whoever chose the deal by number, if it turns out to be unwinnable."""

        async def vet(number: str) -> None:
            if await self._services.dealer.is_unwinnable(number) and host.room is self:
                message = f"Deal {number} cannot be won: the most cards home will decide."
                self._services.post.send((host,), events.Notice(code="unwinnable_deal", message=message))

        if number := self.room.record.settings.deal:
            self._run_errand("vet", vet(number))

    def forget_chat_of(self, member: int) -> None:
        self._chat = deque((line for line in self._chat if line.member != member), maxlen=_CHAT_KEPT)

    def rename(self, player: Player) -> None:
        self._publish(self.room.rename(player.id, player.name))

    def abandon(self) -> None:
        self._publish(self.room.abandon(self._now()))

    def stop(self) -> None:
        """Do nothing more by ourselves."""
        self.audience.stop()
        if self._timer:
            self._timer.cancel()
        for errand in self._errands.values():
            errand.cancel()

    def _now(self) -> float:
        return self._services.clock.now()

    def _catch_up(self, peer: Peer) -> None:
        post = self._services.post
        self.audience.show_room(peer)
        # Looked up after the commit, since the result of a race that has only just ended comes with it.
        self._services.storage.writer.after_commit(self._show_result, (peer,))
        if self.room.race:
            self.audience.show_race(self.room.race, {peer})
        for line in self._chat:
            post.send((peer,), line)

    def _gone(self, peer: Peer, how: Callable[[int, float], list[happened.RoomEvent]]) -> None:
        self.audience.room_changed()
        if peer.player:
            self._publish([event for event in how(peer.player.id, self._now()) if type(event) is not happened.Refused])

    def _detach(self, peer: Peer) -> None:
        self.audience.remove(peer)
        peer.room = None

    def _send_out(self, peer: Peer, code: str, message: str) -> None:
        self._detach(peer)
        self._services.post.send((peer,), events.Left(code=code, message=message))

    def _publish(self, batch: list[happened.RoomEvent]) -> None:
        """Act on what happened, and then raise the refusal among it, if any."""
        refusal, storage, audience = None, self._services.storage, self.audience
        for event in batch:
            match event:
                case happened.Acted():
                    storage.writer.append_action(event.race, event.seat, event.packed)
                    audience.racer_changed(event.seat)
                    if self.room.race and self.room.race.racers[event.seat].state != "racing":
                        audience.room_changed()  # they may do other things now
                case happened.Refused():
                    refusal = event.why
                case happened.RacerChanged():
                    audience.racer_changed(event.seat, at_once=True)
                case happened.RoomChanged():
                    storage.writer.save_room(self.code, self.room.record)
                    audience.room_changed()
                case happened.DealWanted():
                    self._run_errand("deal", self._fetch_deal(event))
                case happened.RaceStarted():
                    storage.journal.start_race(event.race.terms)
                    audience.start_race(event.race)
                case happened.RaceEnded():
                    self._record(event.outcome)
                case happened.Removed():
                    if peer := audience.by_player.get(event.member):
                        self._send_out(peer, event.code, event.message)
                case happened.Announced():
                    audience.tell(events.Notice(code=event.code, message=event.message))
                case happened.Said():
                    self._say(event)
                case happened.Disposed():
                    self._dispose()
                case _:
                    assert_never(event)
        if self.room.phase != self._phase_shown:
            self._phase_shown = self.room.phase
            audience.show_room()
        if self.room.due != self._timer_due:
            self._set_timer()
        if refusal:
            raise refusal

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_due = due = self.room.due
        self._timer = None if due == math.inf else self._services.clock.call_at(due, self._tick)

    def _tick(self) -> None:
        self._timer_due = math.nan  # whatever is due next, it needs a new timer
        self._publish(self.room.tick(self._now()))

    def _run_errand(self, name: str, errand: Coroutine[Any, Any, None]) -> None:
        """Run in the background, in place of the last errand of that name."""
        if earlier := self._errands.get(name):
            earlier.cancel()
        self._errands[name] = task = asyncio.create_task(errand)
        task.add_done_callback(lambda _: self._errands.get(name) is task and self._errands.pop(name))

    async def _fetch_deal(self, wanted: happened.DealWanted) -> None:
        dealer = self._services.dealer
        if not wanted.number and dealer.is_dry(wanted.difficulty):
            message = f"The server is looking for a winnable {wanted.difficulty} deal. The race starts once it has one."
            self.audience.tell(events.Notice(code="pool_dry", message=message))
        deal = await dealer.deal(wanted.difficulty, wanted.number, with_solution=wanted.with_solution)
        self._publish(self.room.take_deal(deal, self._now()))

    def _record(self, outcome: Outcome) -> None:
        storage, peers = self._services.storage, tuple(self.audience.peers)
        recording = storage.results.record(outcome, self._services.clock.utc())
        storage.journal.race_ended()

        def announce() -> None:
            self.last_result = result = recording.result()
            log.info("Race %d ended after %.0f s with %d racing", result.id, result.seconds, len(result.players))
            self._show_result(peers)

        storage.writer.after_commit(announce)

    def _show_result(self, peers: tuple[Peer, ...]) -> None:
        if self.last_result:
            self._services.post.send_now(peers, events.RaceEnded(result=self.last_result))

    def _say(self, said: happened.Said) -> None:
        # Numbered from the clock, so that the numbers go on rising after a restart.
        n = max(self._chat[-1].n + 1 if self._chat else 0, int(self._now() * 1000))
        self._chat.append(events.Chat(n=n, member=said.member, name=said.name, text=said.text))
        self.audience.tell(self._chat[-1])

    def _dispose(self) -> None:
        self._services.storage.writer.save_room(self.code, None)
        for peer in tuple(self.audience.peers):
            self._send_out(peer, "room_closed", "The room has closed.")
        self.stop()
        self._on_disposed(self)

"""Everyone who is connected to a room, and keeping them up to date without flooding them."""

from __future__ import annotations

import math
from collections import defaultdict

from albert_server.clock import Timer
from albert_server.live import views
from albert_server.live.services import Services
from albert_server.net.peer import Peer
from albert_server.play.permissions import permissions
from albert_server.play.race import Race
from albert_server.play.racer import Racer
from albert_server.play.room import Room
from albert_server.refusal import Refusal
from albert_shared.protocol import events

_MOVES_WORTH_A_MESSAGE = 100


class Audience:
    def __init__(self, room: Room, services: Services) -> None:
        self.peers: set[Peer] = set()
        self.by_player: dict[int, Peer] = {}
        self._room, self._services = room, services
        self._watching: dict[Peer, int] = {}
        self._room_is_stale = False
        self._stale_seats: set[int] = set()
        self._homes_shown: list[int] = [-1] * len(room.race.racers) if room.race else []
        self._timer: Timer | None = None
        self._flush_at = math.inf

    def add(self, peer: Peer) -> None:
        self.peers.add(peer)
        if peer.player:
            self.by_player[peer.player.id] = peer

    def remove(self, peer: Peer) -> None:
        self.peers.discard(peer)
        self._watching.pop(peer, None)
        if peer.player and self.by_player.get(peer.player.id) is peer:
            del self.by_player[peer.player.id]

    def tell(self, event: events.Event) -> None:
        self._services.post.send(self.peers, event)

    def room_changed(self) -> None:
        self._room_is_stale = True
        self._flush_soon(matters=True)

    def racer_changed(self, seat: int, *, at_once: bool = False) -> None:
        if not (race := self._room.race):
            return
        racer = race.racers[seat]
        self._stale_seats.add(seat)
        matters = racer.state != "racing" or racer.game.board.home != self._homes_shown[seat]
        self._flush_soon(matters=at_once or matters or bool(self._watching))

    def show_room(self, peer: Peer | None = None) -> None:
        """Send the room's state now: to one peer, or to all."""
        now, nameless = self._services.clock.now(), len(self.peers) - len(self.by_player)
        state, alike = views.room_state(self._room, nameless, now), defaultdict(list)
        for each in (peer,) if peer else self.peers:
            alike[permissions(self._room, each.player.id if each.player else None)].append(each)
        for may, peers in alike.items():
            self._services.post.send(peers, state.model_copy(update={"may": may}))
        if not peer or len(self.peers) == 1:
            self._room_is_stale = False

    def start_race(self, race: Race) -> None:
        self._stale_seats, self._watching, self._homes_shown = set(), {}, [0] * len(race.racers)
        self.show_race(race, self.peers)

    def show_race(self, race: Race, peers: set[Peer]) -> None:
        state, post = views.race_state(race, self._services.clock.now()), self._services.post
        onlookers = []
        for peer in peers:
            if racer := peer.player and race.people.get(peer.player.id):
                post.send((peer,), state.model_copy(update={"run": self.run_for(peer, racer)}))
            else:
                onlookers.append(peer)
        post.send(onlookers, state)

    def run_for(self, peer: Peer, racer: Racer) -> events.Run:
        """A long game takes long to write out, so asking for it again and again must not be cheap."""
        run = views.run(racer)
        peer.owes += sum(map(len, run.actions)) // _MOVES_WORTH_A_MESSAGE
        return run

    def watch(self, peer: Peer, seat: int | None) -> None:
        """The right to watch, once had, lasts until the race ends: nobody who is done comes back."""
        race = self._room.race
        if seat is None:
            self._watching.pop(peer, None)
            return
        if not race or seat >= len(race.racers):
            raise Refusal("no_such_racer", "Nobody is racing in that seat.")
        viewer = race.people.get(peer.player.id) if peer.player else None
        if viewer and viewer.state == "racing":
            raise Refusal("boards_closed", "You can watch other boards once you have finished or resigned.")
        if not viewer and not race.terms.open_boards:
            raise Refusal("boards_closed", "The host has not opened the boards to spectators.")
        self._watching[peer] = seat
        self._show_board(race, seat, [peer])

    def flush(self) -> None:
        self.stop()
        if self._services.storage.writer.failing:
            self._flush_soon(matters=False)  # it could only pile up
            return
        if self._room_is_stale:
            self.show_room()
        seats, self._stale_seats = self._stale_seats, set()
        if seats and self.peers and (race := self._room.race):
            racers = tuple(views.progress(race.racers[seat]) for seat in seats)
            for each in racers:
                self._homes_shown[each.seat] = each.home
            clock = views.race_clock(race, self._services.clock.now())
            self.tell(events.Progress(race=race.terms.id, clock=clock, racers=racers))
            watchers = defaultdict(list)
            for peer, seat in self._watching.items():
                watchers[seat].append(peer)
            for seat in seats & watchers.keys():
                self._show_board(race, seat, watchers[seat])

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._flush_at = None, math.inf

    def _show_board(self, race: Race, seat: int, peers: list[Peer]) -> None:
        board = race.racers[seat].game.board
        self._services.post.send(peers, events.WatchedBoard(race=race.terms.id, seat=seat, board=board))

    def _flush_soon(self, *, matters: bool) -> None:
        """Each room's tick starts from its own first change, so rooms never flush in step."""
        clock = self._services.clock
        moment = clock.now() + self._services.tempo.delay(len(self.peers), matters=matters)
        if moment < self._flush_at:
            self.stop()
            self._timer, self._flush_at = clock.call_at(moment, self.flush), moment

"""Seeded evenings on a `SimulatedServer`: players use the real client's `LiveRace`, over a network that fails."""

import contextlib
import math
import random
from collections import Counter, defaultdict, deque

from albert_client import LiveRace, Refused
from albert_server.live import recipes
from albert_server.play.terms import RaceTerms
from albert_shared import Game, IllegalMove, deal
from albert_shared.protocol import RoomSettings, events, requests
from albert_shared.runs import unpack
from tests.support.deals import PROVED
from tests.support.simulated_server import SimulatedServer


class Credulous(Game):
    """Lets illegal moves through to the server, and stays as it is."""

    def do(self, verb, moves=()):
        with contextlib.suppress(IllegalMove):
            super().do(verb, moves)


class Player:
    def __init__(self, number):
        self.id, self.race = number, None
        self.sending, self.inbox = deque(), deque()
        self.awaited = []

    def hang_up(self):
        """Whatever was on the wire is lost."""
        self.sending.clear()
        self.inbox = deque()
        if self.race:
            self.race._disconnected()

    def hear(self, event):
        if isinstance(event, events.RaceState) and not (self.race and self.race.id == event.race):
            self.race = LiveRace(event, self.sending.append)
        elif self.race:
            self.race._receive(event)


class Replayed:
    """A run as the rules alone have it, with a plain stack of boards and none of the server's code."""

    def __init__(self, number, packed=()):
        self.boards, self.actions, self.best, self.finish_ms = [deal(number)], [], 0, None
        self.follow(packed)

    def follow(self, packed):
        for action in unpack(b"".join(packed[len(self.actions) :])):
            assert not self.actions or (self.actions[-1].ms <= action.ms and self.actions[-1].verb != "resign")
            assert self.finish_ms is None
            self.actions.append(action)
            if action.verb == "play":
                self.boards.append(self.boards[-1])
            elif action.verb != "resign":
                del self.boards[-1 if action.verb == "undo" else 1 :]
            for move in action.moves:
                self.boards[-1] = self.boards[-1].play(move)
                self.best = max(self.best, self.boards[-1].home)
            self.finish_ms = action.ms if self.best == 52 else None
        return self


class Simulation:
    def __init__(self, seed, server=None):
        self.chance, self.server = random.Random(seed), server or SimulatedServer()
        self.players = [Player(number) for number in range(1, 5)]
        self.seen = Counter()
        """What has happened, so that a test can tell that it was not a quiet evening."""
        self._made = defaultdict(list)  # by race, seat and number: the actions that players made
        self._replays = {}
        self._results_checked = 0

    def run(self, steps):
        weights = {
            self.join: 8,
            self.drop: 1.2,
            self.leave: 0.3,
            self.kill_client: 0.3,
            self.command: 6,
            self.deal: 4,
            self.move: 25,
            self.arrive: 25,
            self.duplicate: 2,
            self.commit: 14,
            self.hear: 20,
            self.wait: 5,
            self.crash: 0.5,
        }
        for step in self.chance.choices(list(weights), list(weights.values()), k=steps):
            if not self.server.room or self.server.room.is_disposed:
                self.open_room()
            step(self.chance.choice(self.players))
            self.check()
        self.go_home()
        return self.seen

    # What can happen

    def open_room(self):
        pick = self.chance.choice
        self.commit(None)
        for player in self.players:
            player.hang_up()
        settings = RoomSettings(
            seats=pick([2, 4, 6]),
            players=pick([None, None, 2]),
            time_limit=pick([None, 60, 900]),
            grace=pick([None, 0, 20]),
            strict=pick([False, False, True]),
            rated=pick([True, True, False]),
        )
        record = recipes.hosted(requests.Host(settings=settings), 100)
        alone = recipes.solo(requests.Solo(practice=pick([True, False])))
        self.server.open_room(pick([record, record, record, recipes.quick(), alone]))
        self.server.join(1, self.players[0].inbox, ready=True)

    def join(self, player):
        """Now and then, while the old connection still looks open."""
        is_new = player.id not in self.server.inboxes
        if is_new or self.chance.random() < 0.1:
            player.hang_up()
            self.server.join(player.id, player.inbox, watch=is_new and self.chance.random() < 0.1)
            if self.server.inboxes.get(player.id) is not player.inbox:
                self.drop(player)

    def drop(self, player, how="drop"):
        player.hang_up()
        if self.server.inboxes.pop(player.id, None) is not None:
            self.seen["drops in a race"] += self.server.room.is_racing(player.id)
            self.server.publish(getattr(self.server.room, how)(player.id, self.server.now))

    def leave(self, player):
        self.drop(player, "leave")

    def kill_client(self, player):
        self.drop(player)
        player.race = None

    def command(self, player):
        other, room = self.chance.choice([-1, 1, 2, 3, 4]), self.server.room
        rare = [
            *(requests.Ready(ready=False), requests.Start(), requests.EndRace(), requests.Kick(member=other)),
            *(requests.HandOver(member=other), requests.Mute(member=other), requests.AddBot(level="king")),
            *(requests.Pause(paused=other > 2), requests.Configure(settings=RoomSettings(strict=other > 2))),
        ]
        command = self.chance.choice(rare) if self.chance.random() < 0.15 else requests.Ready()
        if player.id in self.server.inboxes:
            self.server.publish(room.tick(self.server.now))
            before = room.record.model_dump()
            if self.server.publish(room.handle(player.id, command, self.server.now)):
                assert room.record.model_dump() == before

    def deal(self, _):
        if self.server.deal_wanted:
            self.server.deal_wanted, dealt = None, self.chance.choice(list(PROVED.values()))
            self.server.publish(self.server.room.take_deal(dealt, self.server.now))

    def move(self, player):
        """Online or not. Now and then the client's rules are at fault, and it makes an illegal move."""
        race, roll = player.race, self.chance.random()
        if not (race and race.playing):
            return
        line, made = list(PROVED[race.deal].solution), race.game.moves
        on_course = line[: len(made)] == made
        if roll < 0.02:
            verb, moves = "play", line[-1:] * 2
            race._run.game = Credulous(race.game.start, race.game.actions)
        elif roll < 0.03:
            verb, moves = "resign", ()
        elif roll < 0.15 or not (on_course or race.strict):
            verb, moves = self.chance.choice(["undo", "undo", "undo", "restart"]), ()
        elif roll < 0.2 or not on_course:
            verb, moves = "play", [self.chance.choice(legal)] if (legal := race.board.legal_moves()) else ()
        else:
            verb, moves = "play", line[len(made) :][: self.chance.choice([1, 1, 5, 40])]
        if verb == "play" and not moves:
            return
        with contextlib.suppress(IllegalMove, Refused):
            stored = race._act(verb, moves)
            act = race._run.pending[-1]
            self._made[race.id, race.seat, act.n].append((act.do, act.moves))
            player.awaited.append((race.seat, act, stored))

    def arrive(self, player):
        for _ in range(min(len(player.sending), self.chance.randint(1, 3))):
            if player.id in self.server.inboxes:
                self.server.act(player.id, player.sending.popleft())

    def duplicate(self, player):
        """An action that the server has applied comes again."""
        if player.id in self.server.inboxes and (racer := self.server.room.racer(player.id)) and racer.actions:
            race, n = self.server.room.race.terms.id, self.chance.randint(1, racer.actions)
            [action] = unpack(self.server.journal(race, racer.seat)[n - 1])
            self.server.act(player.id, requests.Act(race=race, n=n, do=action.verb, moves=action.moves))
            self.seen["duplicates"] += 1

    def commit(self, _):
        self.server.commit(heartbeat=self.chance.random() < 0.5)
        if (room := self.server.room) and not room.is_disposed:
            assert self.server.disk.record == room.record.model_dump_json(), "a change to the room was not stored"

    def hear(self, player):
        for _ in range(min(len(player.inbox), self.chance.randint(1, 4))):
            event = player.inbox.popleft()
            self.seen["refusals"] += isinstance(event, events.ActionRefused)
            player.hear(event)

    def wait(self, _, seconds=None):
        """Timers run on time or late."""
        server = self.server
        seconds = seconds or self.chance.choices([0.3, 3, 40, 1000], [30, 30, 4, 0.5])[0] * self.chance.random()
        end, lateness = server.now + seconds, self.chance.choice([0, 0, 0.5])
        while server.room.due <= end:
            server.now = max(server.now, server.room.due + lateness)
            server.publish(server.room.tick(server.now))
            assert server.room.due > server.now, "the room's timer would spin"
        server.now = max(server.now, end)

    def crash(self, _):
        self.seen["crashes in a race"] += bool(self.server.room.race)
        self.seen["unstored actions lost"] += any(self.server.unstored.journal.values())
        self.server.crash()
        self._replays.clear()
        for player in self.players:
            player.hang_up()

    def go_home(self):
        """With everybody gone, each race ends and the room closes, by time alone."""
        if self.server.room:
            for player in self.players:
                self.drop(player)
            self.wait(None, 365 * 24 * 3600)
            assert (self.server.room.is_disposed, self.server.room.due) == (True, math.inf)
        self.commit(None)
        self.check()
        assert [result.id for result in self.server.disk.results] == list(self.server.disk.terms)

    # What must hold after each step

    def check(self):
        self._check_acknowledged_actions()
        if self.server.room and self.server.room.race:
            self._check_boards(self.server.room.race)
        for result in self.server.disk.results[self._results_checked :]:
            self._check_ranking(result)
        self._results_checked = len(self.server.disk.results)

    def _check_acknowledged_actions(self):
        journal = self.server.disk.journal
        for player in self.players:
            for seat, act, stored in player.awaited:
                if stored.done() and not stored.exception():
                    assert len(journal[act.race, seat]) >= act.n, "an acknowledged action was lost"
                    [action] = unpack(journal[act.race, seat][act.n - 1])
                    assert (action.verb, action.moves) == (act.do, act.moves), "another action took its place"
                    self.seen["acknowledged"] += 1
            player.awaited = [each for each in player.awaited if not each[2].done()]

    def _check_boards(self, race):
        for racer in race.racers:
            run = race.terms.id, racer.seat
            replay = self._replays.get(run) or self._replays.setdefault(run, Replayed(race.terms.deal))
            known = len(replay.actions)
            replay.follow(self.server.journal(*run))
            assert (racer.game.board, racer.actions, racer.best) == (
                replay.boards[-1],
                len(replay.actions),
                replay.best,
            )
            for n, action in enumerate(replay.actions[known:], known + 1):
                if racer.is_person and action.verb != "resign":  # a kick resigns too
                    assert (action.verb, action.moves) in self._made[*run, n], "an action was doubled"
        for player in self.players:
            mine = player.race
            at_rest = player.id in self.server.inboxes and not (player.sending or player.inbox or self.server.outbox)
            if at_rest and player.id in race.people:
                assert (mine.id, mine.unconfirmed) == (race.terms.id, 0), "the client is stuck"
                if race.people[player.id].state == "racing":
                    assert mine.board == race.people[player.id].game.board
                    self.seen["boards compared"] += 1

    def _check_ranking(self, result):
        disk = self.server.disk
        assert [each.id for each in disk.results].count(result.id) == 1
        entrants = RaceTerms.model_validate_json(disk.terms[result.id]).entrants
        runs = [Replayed(result.deal, disk.journal[result.id, seat]) for seat in range(len(entrants))]
        merits = [(0, run.finish_ms) if run.finish_ms is not None else (1, -run.best) for run in runs]
        places = {seat: 1 + sum(other < merit for other in merits) for seat, merit in enumerate(merits)}
        assert sorted((each.seat, each.place) for each in result.players) == list(places.items())
        assert all(action.ms <= round(result.seconds * 1000) for run in runs for action in run.actions)
        self.seen.update(["races", *(f"ended {each.state}" for each in result.players)])

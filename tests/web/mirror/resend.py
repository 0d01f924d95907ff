"""A racer plays through lost frames, drops, reloads, refusals, another device's moves and the end of the race."""

from collections import deque

from albert_client.errors import Refused
from albert_client.play.run_sync import RunSync, Update
from albert_shared import Game, IllegalMove
from albert_shared.protocol import events
from albert_shared.protocol.records import RaceResult, Standing
from tests.web.mirror.boards import any_board

RACE = 7


class Server:
    """As much of a server as numbers one racer's actions. What it says waits in `said`."""

    def __init__(self, start, strict):
        self.game, self.strict, self.n, self.state = Game(start), strict, 0, "racing"
        self.said = deque()

    @property
    def run(self):
        return events.Run(seat=0, n=self.n, actions=tuple(self.game.actions), state=self.state)

    def race(self, *, watching=False):
        known = {"race": RACE, "strict": self.strict, "start": self.game.start}
        return events.RaceState.model_construct(**known, run=None if watching else self.run)

    def hear(self, act, *, refuses=False):
        if act.n > self.n + 1:
            return self._refuse(act, "out_of_order", None)
        if act.n > self.n:
            if refuses:
                return self._refuse(act, "too_many_actions", self.run)
            try:
                self.game.do(act.do, act.moves)
            except IllegalMove:
                return self._refuse(act, "illegal_move", self.run)
            self.n, self.state = act.n, "resigned" if act.do == "resign" else self.state
        return self.said.append(events.Ack(race=RACE, n=act.n))

    def result(self, race):
        mine = Standing.model_construct(seat=0, actions=self.n, state=self.state)
        return events.RaceEnded.model_construct(result=RaceResult.model_construct(id=race, players=(mine,)))

    def _refuse(self, act, code, run):
        self.said.append(events.ActionRefused(race=RACE, n=act.n, code=code, message="No.", run=run))


def _some_action(rng, game):
    verb = rng.choices(["play", "undo", "restart", "resign"], [30, 6, 1, 0.5])[0]
    moves, board = [], game.board if rng.random() < 0.95 else game.start
    while verb == "play" and board.legal_moves() and (not moves or rng.random() < 0.3):
        moves.append(rng.choice(board.legal_moves()))
        board = board.play(moves[-1])
    return verb, moves


class Story:
    """The steps that a client is put through, and how Python's stands after each."""

    def __init__(self, rng):
        self.rng, self.steps, self.expected = rng, [], []
        self.server = Server(any_board(rng), strict=rng.random() < 0.15)
        self.watching = rng.random() < 0.03
        self.first = self.server.race(watching=self.watching)
        self.client, self.on_the_wire, self.is_online = RunSync(self.first), deque(), True

    def act(self):
        verb, moves = _some_action(self.rng, self.client.game)
        step = {"act": [verb, moves, len(self.steps)]}
        try:
            self._note(step, self.client.act(verb, moves, len(self.steps)))
        except (IllegalMove, Refused) as why:
            self._note(step, Update(), getattr(why, "code", str(why)))

    def carry_request(self):
        if self.on_the_wire:
            self.server.hear(self.on_the_wire.popleft(), refuses=self.rng.random() < 0.06)

    def carry_event(self):
        if self.server.said:
            event = self.server.said.popleft()
            self._note({"event": event}, self.client.receive(event))

    def drop(self):
        self.on_the_wire.clear()
        self.server.said.clear()
        self.client.disconnected()
        self.is_online = False
        self._note({"drop": True}, Update())

    def come_back(self):
        """Only a page is reloaded, and it must then stand as a client does that merely lost its connection."""
        if not self.is_online and not self.client.is_over:
            state, self.is_online = self.server.race(watching=self.watching), True
            self._note({self.rng.choice(["event", "reload"]): state}, self.client.receive(state))

    def join_again(self):
        if self.is_online:
            self.server.said.append(self.server.race(watching=self.watching))

    def play_elsewhere(self):
        if not self.is_online and (moves := self.server.game.board.legal_moves()):
            self.server.game.play([self.rng.choice(moves)])
            self.server.n += 1

    def hear_of_another_race(self):
        self.server.said.append(self.rng.choice([events.Ack(race=RACE + 1, n=99), self.server.result(RACE - 1)]))

    def end(self):
        event = self.server.result(RACE)
        self._note({"event": event}, self.client.receive(event))
        self.act()

    def _note(self, step, update, refusal=None):
        client = self.client
        self.on_the_wire.extend(update.send)
        self.steps.append(step)
        numbers = [[act.n for act in acts] for acts in (update.confirmed, update.given_up, client.pending)]
        why = refusal or (update.reason and update.reason.code)
        self.expected.append([update.send, *numbers, why, client.game.actions, client.state, client.playing])


def cases(rng):
    for _ in range(600):
        story = Story(rng)
        weights = {story.act: 10, story.carry_request: 8, story.carry_event: 7, story.drop: 1.5, story.come_back: 4}
        weights |= {story.join_again: 0.4, story.play_elsewhere: 0.7, story.hear_of_another_race: 0.3}
        for step in rng.choices(list(weights), list(weights.values()), k=35):
            step()
        story.end()
        yield {"given": {"race": story.first, "steps": story.steps}, "expected": story.expected}

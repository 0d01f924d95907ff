"""One stay on a server: requests and their answers, and the state that events build up."""

from __future__ import annotations

import asyncio
import itertools
from collections import deque
from collections.abc import AsyncIterator, Callable

from albert_client.errors import ClientError, Refused, Unreachable
from albert_client.library.link import Link, Status, StatusChanged
from albert_client.library.race import LiveRace
from albert_client.library.route import Route, not_our_server
from albert_shared import IllegalMove
from albert_shared.protocol import events, requests
from albert_shared.protocol.events import RoomState
from albert_shared.protocol.records import RaceResult

ClientEvent = events.Event | StatusChanged
_Answer = events.Done | events.Error

_ANSWER_PATIENCE = 30
_UNREAD_EVENTS = 10_000
# If the connection drops before the answer, these may have happened, and would happen twice if sent again.
_UNSAFE_TO_REPEAT = (requests.Say, requests.AddBot, requests.Start, requests.EndRace, requests.Kick, requests.HandOver)


class Session:
    """Keeps `room`, `race` and the rest true to the server, across reconnections. `Client` adds the verbs."""

    def __init__(self, route: Route, hello: requests.Hello) -> None:
        self.welcome: events.Welcome
        self.held_seats: list[events.HeldSeat] = []
        """Other rooms where we have a race to go back to, the latest last."""
        self.room: events.RoomState | None = None
        self.race: LiveRace | None = None
        self.result: RaceResult | None = None
        """The room's latest ended race."""
        self.lobby: events.LobbyState | None = None
        self.chat: deque[events.Chat] = deque(maxlen=200)
        self._link = Link(route, hello, self._receive)
        self._listeners: list[Callable[[ClientEvent], None]] = []
        self._unread: deque[ClientEvent] = deque(maxlen=_UNREAD_EVENTS)
        self._news = asyncio.Event()
        self._refs = itertools.count(1)
        self._questions: dict[int, tuple[requests.Question, asyncio.Future[None]]] = {}
        self._rejoin_ref: int | None = None

    @property
    def status(self) -> Status:
        return self._link.status

    @property
    def lag(self) -> float | None:
        """The last round trip in seconds, once one has been measured."""
        return self._link.lag

    async def events(self) -> AsyncIterator[ClientEvent]:
        """Every event since connecting, for one reader. It ends when the client is closed, and raises if sent away."""
        while self._unread or self.status != "closed":
            if self._unread:
                yield self._unread.popleft()
            else:
                await self._news.wait()
        if self._link.failure:
            raise self._link.failure

    def listen(self, listener: Callable[[ClientEvent], None]) -> Callable[[], None]:
        """Call `listener` with each event from now on, just after it took effect. Returns a function that stops it."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until `condition()` holds. It is looked at again after each event."""
        while not condition():
            if self.status == "closed":
                raise self._why_closed()
            await self._news.wait()

    async def _ask(self, question: requests.Question) -> None:
        """Send a request and wait for its answer. Raises `Refused` or `Unreachable`."""
        ref, answer = next(self._refs), asyncio.get_running_loop().create_future()
        question = question.model_copy(update={"ref": ref})
        try:
            async with asyncio.timeout(_ANSWER_PATIENCE):
                await self.until(lambda: self.status == "online")
                self._questions[ref] = question, answer
                self._link.send(question)
                await answer
        except TimeoutError:
            raise Unreachable("The server is not answering: check your network, and try again.") from None
        finally:
            self._questions.pop(ref, None)

    def _receive(self, event: ClientEvent) -> None:
        try:
            is_news = self._apply(event)
        except IllegalMove:
            raise not_our_server(self._link.address) from None
        if is_news:
            self._unread.append(event)
            for listener in tuple(self._listeners):
                listener(event)
        self._news.set()
        self._news.clear()

    def _apply(self, event: ClientEvent) -> bool:
        """Bring the state up to date, and say whether the program should hear of the event."""
        race = self.race
        match event:
            case StatusChanged():
                self._change_status(event.status)
            case events.Welcome():
                self.welcome, self.held_seats = event, list(event.seats)
                self._pick_up()
            case events.Done() | events.Error():
                return not self._answer(event)
            case events.RoomState():
                if not self.room:
                    self._note_entry(event)
                self.room, self.held_seats = event, [seat for seat in self.held_seats if seat.code != event.code]
            case events.Left():
                if event.code == "left" and self.room and race and race.playing:
                    self.held_seats.append(events.HeldSeat(code=self.room.code, kind=self.room.kind))
                self._forget_room(Refused(event.code, event.message))
            case events.RaceState() if race and race.id == event.race:
                race._resume(event)
            case events.RaceState():
                self._forget_race(Refused("race_over", "That race is over."))
                self.race = LiveRace(event, self._link.send)
            case events.Progress() if race and race.id == event.race:
                race._advance(event)
            case events.Ack() if race and race.id == event.race:
                race._acknowledge(event.n)
            case events.ActionRefused():
                if not (race and race.id == event.race and event.run):
                    return False
                race._refuse(event)
            case events.WatchedBoard() if race and race.id == event.race:
                race.watched = event.seat, event.board
            case events.RaceEnded(result=result):
                if self.result and self.result.id == result.id:
                    return False
                self.result = result
                if race and race.id == result.id:
                    race._end(result)
                else:
                    self._forget_race(Refused("race_over", "That race is over."))
            case events.Chat():
                if self.chat and event.n <= self.chat[-1].n:
                    return False
                self.chat.append(event)
            case events.LobbyState():
                self.lobby = event
        return True

    def _answer(self, answer: _Answer) -> bool:
        """Pass an answer to whoever asked, if anyone did."""
        refusal = Refused(answer.code, answer.message) if isinstance(answer, events.Error) else None
        if answer.ref is not None and answer.ref == self._rejoin_ref:
            if refusal:
                self._receive(events.Left(code=refusal.code, message=str(refusal)))
        elif answer.ref in self._questions:
            self._settle(answer.ref, refusal)
        return answer.ref is not None

    def _settle(self, ref: int, error: ClientError | None) -> None:
        _, answer = self._questions.pop(ref)
        if answer.done():
            return
        if error:
            answer.set_exception(error)
        else:
            answer.set_result(None)

    def _note_entry(self, room: RoomState) -> None:
        """Should the answer be lost now, asking again must lead back here rather than open another room."""
        for ref, (question, answer) in self._questions.items():
            if isinstance(question, requests.Entering):
                self._questions[ref] = self._way_back(room, ref), answer
                return

    def _way_back(self, room: RoomState, ref: int) -> requests.Join:
        watching = all(member.id != self.welcome.id for member in room.members)
        return requests.Join(ref=ref, code=room.code, watch=watching)

    def _change_status(self, status: Status) -> None:
        if status == "online":
            return
        for ref, (question, _) in tuple(self._questions.items()):
            if status == "closed":
                self._settle(ref, self._why_closed())
            elif isinstance(question, _UNSAFE_TO_REPEAT):
                self._settle(ref, Unreachable("The connection dropped before the server answered: try again."))
        if self.race:
            self.race._suspend()
            if status == "closed":
                self.race._roll_back(self._why_closed())

    def _pick_up(self) -> None:
        """After a reconnection, get back to where we were."""
        if self.room:
            self._rejoin_ref = next(self._refs)
            self._link.send(self._way_back(self.room, self._rejoin_ref))
        if self.race and self.race.watched and not self.race.result:
            self._link.send(requests.Watch(ref=next(self._refs), seat=self.race.watched[0]))
        if self.lobby:
            self._link.send(requests.FollowLobby(ref=next(self._refs)))
        for question, _ in self._questions.values():
            self._link.send(question)

    def _forget_race(self, why: ClientError) -> None:
        if self.race:
            self.race._roll_back(why)
        self.race = None

    def _forget_room(self, why: ClientError) -> None:
        self._forget_race(why)
        self.room = self.result = None
        self.chat.clear()

    def _why_closed(self) -> ClientError:
        return self._link.failure or Unreachable("This client has been closed: connect again.")

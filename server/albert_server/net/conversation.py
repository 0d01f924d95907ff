"""One connection, from its hello to its end."""

from __future__ import annotations

from typing import assert_never

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from albert_server.live.lobby import Lobby
from albert_server.live.room import LiveRoom
from albert_server.net.gate import Gate
from albert_server.net.limits import Pace
from albert_server.net.peer import Peer
from albert_server.refusal import Refusal
from albert_shared.protocol import BadMessage, read_request, requests
from albert_shared.protocol.events import ActionRefused, Done, Welcome

_PASSING = ("server_full", "too_many_connections", "too_many_failures", "server_busy", "storage_failing", "no_hello")
_LONGEST_BACKLOG = 200_000


class Conversation:
    __slots__ = ("_gate", "_lobby", "_peer", "_services")

    def __init__(self, connection: ServerConnection, gate: Gate, lobby: Lobby) -> None:
        assert connection.request
        self._gate, self._lobby, self._services = gate, lobby, lobby.services
        self._peer = Peer(connection, gate.address_of(connection, connection.request.headers))

    async def run(self) -> None:
        peer = self._peer
        try:
            with self._gate.admitted(peer.address):
                await self._greet(await self._hear_hello())
                await self._listen()
        except Refusal as why:
            self._services.post.dismiss(peer, why, retry=why.code in _PASSING)
            await peer.connection.wait_closed()
        except ConnectionClosed:
            pass
        finally:
            self._lobby.depart(peer)

    async def _hear_hello(self) -> requests.Hello:
        clock, post = self._services.clock, self._services.post
        timer = clock.call_at(
            clock.now() + self._services.settings.hello_seconds,
            lambda: post.dismiss(self._peer, Refusal("no_hello", "Say hello sooner after connecting."), retry=True),
        )
        try:
            hello = read_request(await self._peer.connection.recv(decode=False))
        except BadMessage as error:
            raise Refusal(error.code, str(error)) from None
        finally:
            timer.cancel()
        if not isinstance(hello, requests.Hello):
            raise Refusal("hello_first", "The first message must be 'hello'.")
        return hello

    async def _greet(self, hello: requests.Hello) -> None:
        peer, services = self._peer, self._services
        assert peer.connection.request
        self._gate.check_password(peer.address, peer.connection.request.headers, hello.password)
        self._require_storage()
        player = await services.storage.accounts.owner(hello.secret) if hello.secret else None
        if player and player.banned:
            raise Refusal("banned", "You are banned from this server: ask its operator.")
        seats = self._lobby.seating.unfinished(player.id) if player else ()
        if not seats:
            self._lobby.require_capacity()
        if hello.name and hello.secret and not player:
            services.limits.names.spend(peer.address)
            player = await services.storage.accounts.claim(hello.name, hello.secret)
        peer.player = player
        self._lobby.arrive(peer)
        welcome = Welcome(
            protocol=hello.protocol,
            id=player.id if player else None,
            name=player.name if player else None,
            public_url=self._lobby.public_url,
            seats=seats,
        )
        services.post.send((peer,), welcome)

    async def _listen(self) -> None:
        peer, services = self._peer, self._services
        connection, clock, writer = peer.connection, services.clock, services.storage.writer
        pace = Pace(services.settings.actions_per_second, services.settings.action_burst)
        while True:
            frame = await connection.recv(decode=False)
            peer.silent_rounds = 0
            delay, peer.owes = pace.delay(clock.now(), 1 + peer.owes), 0
            if delay > 0:
                await clock.sleep(delay)
            if writer.backlog > _LONGEST_BACKLOG:
                await writer.flush()
            if peer.dismissed or self._lobby.stopped:
                continue
            try:
                request = read_request(frame)
            except BadMessage as error:
                services.post.refuse(peer, error.ref, Refusal(error.code, str(error)))
                continue
            if isinstance(request, requests.Act):
                self._act(request)
            elif isinstance(request, requests.Hello):
                services.post.refuse(peer, None, Refusal("hello_twice", "You have said hello already."))
            else:
                await self._answer(request)

    def _act(self, act: requests.Act) -> None:
        peer = self._peer
        if peer.room and peer.player:
            peer.room.act(peer, peer.player, act)
        else:
            why = Refusal("not_racing", "You are not in a race.")
            self._services.post.count(why)
            self._services.post.send(
                (peer,), ActionRefused(race=act.race, n=act.n, code=why.code, message=str(why), run=None)
            )

    async def _answer(self, question: requests.Question) -> None:
        post = self._services.post
        try:
            if not self._is_coming_back(question):
                self._require_storage()
            await self._carry_out(question)
        except Refusal as why:
            post.refuse(self._peer, question.ref, why)
        else:
            post.send((self._peer,), Done(ref=question.ref))

    async def _carry_out(self, question: requests.Question) -> None:
        peer, lobby, services = self._peer, self._lobby, self._services
        match question:
            case _ if isinstance(question, requests.Entering):
                await lobby.enter(peer, question)
            case requests.Ping():
                pass
            case requests.Leave():
                if peer.room:
                    peer.room.leave(peer)
            case requests.FollowLobby():
                lobby.listing.follow(peer, question.on)
            case requests.Watch():
                self._room().watch(peer, question.seat)
            case requests.Rename():
                services.limits.names.spend(peer.address)
                lobby.rename(await services.storage.accounts.rename(peer.require_player(), question.name))
            case requests.ReplaceSecret():
                player = peer.require_player()
                await services.storage.accounts.replace_secret(player, question.secret)
                why = Refusal(
                    "secret_replaced", "Your secret has been replaced: bring the new one here with 'account'."
                )
                lobby.expel(player.id, why, but=peer)
            case _ if isinstance(question, requests.RoomCommand):
                if isinstance(question, requests.Say):
                    services.limits.chat.spend(peer.require_player().id)
                self._room().handle(peer, question)
            case _:
                assert_never(question)

    def _is_coming_back(self, question: requests.Question) -> bool:
        """A refusal would make the client give up the moves that it is about to send again."""
        if not (self._peer.player and isinstance(question, requests.Join)):
            return False
        return any(seat.code == question.code.upper() for seat in self._lobby.seating.unfinished(self._peer.player.id))

    def _room(self) -> LiveRoom:
        if not self._peer.room:
            raise Refusal("no_room", "You are not in a room: host or join one first.")
        return self._peer.room

    def _require_storage(self) -> None:
        if self._services.storage.writer.failing:
            raise Refusal("storage_failing", "The server cannot write to its disk just now: try again in a moment.")

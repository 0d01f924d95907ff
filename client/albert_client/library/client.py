"""Everything that a player can do on a server."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from albert_client.address import Address
from albert_client.errors import ClientError, Refused
from albert_client.library.names import find_named
from albert_client.library.race import LiveRace
from albert_client.library.session import Session
from albert_shared import Move
from albert_shared.levels import BotLevel, Difficulty
from albert_shared.openings import LONGEST_OPENING
from albert_shared.protocol import RoomSettings, events, requests
from albert_shared.protocol.fields import LONGEST_HEAD_START
from albert_shared.text import check_chat, scrub

if TYPE_CHECKING:
    from albert_client.library.api import Api

_GOODBYE_TIMEOUT = 3


class Client(Session):
    """A player on a server, made by `connect`.

    A request returns once the server has carried it out, or raises `Refused` with the reason.
    """

    @property
    def name(self) -> str | None:
        return self.welcome.name

    @property
    def address(self) -> Address:
        """The address that was dialled."""
        return self._link.address

    @property
    def me(self) -> events.Member | None:
        """Our own entry among the room's members. A spectator has none."""
        members = self.room.members if self.room else ()
        return next((member for member in members if member.id == self.welcome.id), None)

    @property
    def is_host(self) -> bool:
        return bool(self.room and self.me and self.room.host == self.me.id)

    @property
    def invite(self) -> str | None:
        """What others need to join our room."""
        return f"{self.welcome.public_url or self.address}/r/{self.room.code}" if self.room else None

    def records(self) -> Api:
        """This server's results, leaderboards and profiles."""
        from albert_client.library.api import Api  # httpx is slow to import, and a race does not need it

        route = self._link.route
        return Api(route.address, self.name, secret=self._link.hello.secret, password=route.password)

    # Into a room, and out of it. Getting into one leaves the one before; being refused does not.

    async def host(self, settings: RoomSettings | None = None, *, bots: Sequence[BotLevel] = ()) -> None:
        await self._ask(requests.Host(settings=settings or RoomSettings(), bots=tuple(bots)))

    async def join(self, code: str, *, watch: bool = False) -> None:
        """Take a seat, take our own seat back, or only watch."""
        await self._ask(requests.Join(code=code, watch=watch))

    async def solo(
        self,
        *,
        difficulty: Difficulty = "easy",
        deal: int | str | None = None,
        bots: Sequence[BotLevel] = (),
        sprint: bool = False,
        assist: bool = False,
    ) -> None:
        """Start a race against the clock, or against bots. With `assist`, `race.lost` tells of a lost game."""
        await self._ask(
            requests.Solo(difficulty=difficulty, deal=_as_text(deal), bots=tuple(bots), sprint=sprint, assist=assist)
        )

    async def practice(
        self,
        *,
        difficulty: Difficulty = "easy",
        deal: int | str | None = None,
        sprint: bool = False,
        assist: bool = False,
        opening: Sequence[Move] = (),
    ) -> None:
        """Start a game that can be paused, and sets no best time. An `opening` is moves of `deal` to play on from."""
        if len(opening) > LONGEST_OPENING:
            raise Refused("bad_opening", f"That is over {LONGEST_OPENING} moves in: play on from an earlier position.")
        await self._ask(
            requests.Solo(
                practice=True,
                difficulty=difficulty,
                deal=_as_text(deal),
                sprint=sprint,
                assist=assist,
                opening=tuple(opening),
            )
        )

    async def daily(self) -> None:
        """Spend the day's one attempt, or go back to it. `Api.daily` says how it stands."""
        await self._ask(requests.Daily())

    async def challenge(self, race: int, *, seat: int | None = None) -> None:
        """Race the ghost of a recorded run: the one in `seat`, or the winner's."""
        await self._ask(requests.Challenge(race=race, seat=seat))

    async def quick_match(self, *, sprint: bool = False) -> None:
        await self._ask(requests.QuickMatch(sprint=sprint))

    async def leave(self) -> None:
        """Leave the room. In a race that we are still running, the seat waits for us."""
        await self._ask(requests.Leave())

    async def follow_lobby(self, on: bool = True) -> None:
        """Keep `lobby` up to date."""
        await self._ask(requests.FollowLobby(on=on))
        if not on:
            self.lobby = None

    # In a room

    async def ready(self, ready: bool = True) -> None:
        await self._ask(requests.Ready(ready=ready))

    async def started(self) -> LiveRace:
        """Wait until a race is under way, and return it."""
        await self.until(lambda: not self.room or (self.race and not self.race.result))
        return self._current_race()

    async def say(self, text: str) -> None:
        try:
            line = check_chat(text)
        except ValueError as error:
            raise Refused("bad_message", str(error)) from None
        await self._ask(requests.Say(text=line))

    async def watch(self, seat: int | None) -> None:
        """Keep `race.watched` up to date with one racer's board."""
        await self._ask(requests.Watch(seat=seat))
        if seat is None and self.race:
            self.race.watched = None

    async def pause(self, paused: bool = True) -> None:
        await self._ask(requests.Pause(paused=paused))

    async def end_race(self) -> None:
        """As host, end the race now, or ask to if it is rated. As a racer, agree to that."""
        await self._ask(requests.EndRace())

    # Actions show in `race.board` at once. Await the result to know that the server has stored one.

    def play(self, *moves: Move | str) -> asyncio.Future[None]:
        """Make these moves as one action. Raises `IllegalMove` or `NotationError` before anything is sent."""
        race = self._current_race()
        board, parsed = race.board, list[Move]()
        for move in moves:
            parsed.append(board.parse_move(move) if isinstance(move, str) else move)
            board = board.play(parsed[-1]) if race.playing else board
        return race._act("play", parsed)

    def undo(self) -> asyncio.Future[None]:
        return self._current_race()._act("undo")

    def restart(self) -> asyncio.Future[None]:
        return self._current_race()._act("restart")

    def resign(self) -> asyncio.Future[None]:
        return self._current_race()._act("resign")

    def rewind(self) -> asyncio.Future[None]:
        """After the assist's warning, undo back to the last position proved winnable, or restart if there is none."""
        race = self._current_race()
        if not race.lost:
            raise Refused("not_lost", "The assist has not found this game lost, so there is nothing to go back from.")
        if not (undos := race.undos_to_winnable):
            return self.restart()
        return [self.undo() for _ in range(undos)][-1]

    # The host's powers

    async def start(self) -> None:
        """Start with those who are ready. The others watch."""
        await self._ask(requests.Start())

    async def configure(self, settings: RoomSettings) -> None:
        """Change the settings that were given: `RoomSettings(strict=True)` leaves the others alone."""
        await self._ask(requests.Configure(settings=settings))

    async def add_bot(self, level: BotLevel) -> None:
        await self._ask(requests.AddBot(level=level))

    async def kick(self, name: str) -> None:
        await self._ask(requests.Kick(member=self.member(name).id))

    async def mute(self, name: str, muted: bool = True) -> None:
        await self._ask(requests.Mute(member=self.member(name).id, muted=muted))

    async def hand_over(self, name: str) -> None:
        await self._ask(requests.HandOver(member=self.member(name).id))

    async def reset_points(self) -> None:
        await self._ask(requests.ResetPoints())

    async def handicap(self, name: str, *, head_start: int = 0, assist: bool = False) -> None:
        """Give a seat a head start, as a percentage of the stuck cards, or the assist. With neither, take both away."""
        if not 0 <= head_start <= LONGEST_HEAD_START:
            raise Refused("bad_message", f"A head start is from 0 to {LONGEST_HEAD_START} percent.")
        await self._ask(requests.Handicap(member=self.member(name).id, head_start=head_start, assist=assist))

    async def even_out(self) -> None:
        """Have every seat's handicap set from ratings and recent times."""
        await self._ask(requests.EvenOut())

    def member(self, name: str) -> events.Member:
        """The member or spectator of that name. A bot's `(bot)` may be left out."""
        present = (*self.room.members, *self.room.spectators) if self.room else ()
        if member := find_named(present, name):
            return member
        raise Refused("unknown_member", f"Nobody in this room is called {scrub(name)}.")

    async def close(self) -> None:
        """Send what is still unsent, leave the room, and hang up."""
        try:
            with contextlib.suppress(ClientError, TimeoutError):
                async with asyncio.timeout(_GOODBYE_TIMEOUT):
                    await self.until(lambda: not (self.race and self.race.unconfirmed))
                    if self.room and self.status == "online":
                        await self.leave()
        finally:
            await self._link.close()

    def _current_race(self) -> LiveRace:
        if self.status == "closed":
            raise self._why_closed()
        if not self.race:
            raise Refused("no_race", "No race is under way.")
        return self.race


def _as_text(deal: int | str | None) -> str | None:
    return None if deal is None else str(deal)

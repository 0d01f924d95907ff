"""What a server sends. Times are durations, so that no two clocks are ever compared."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from albert_shared.board import Board
from albert_shared.deals import DealNumber
from albert_shared.protocol.fields import (
    MOST_ACTIONS,
    MOST_SEATS,
    Cards,
    Code,
    Count,
    HeadStart,
    MemberId,
    Milliseconds,
    Model,
    Moves,
    Opening,
    RaceId,
    RoomCode,
    RoomSettings,
    Seat,
    Slug,
    Word,
)
from albert_shared.protocol.records import RaceResult, Rating
from albert_shared.protocol.tournaments import Row, Tournament
from albert_shared.text import Shown

LONGEST_LIST = 200
"""Lists of rooms, spectators and people online stop here, and come with a count."""


class HeldSeat(Model):
    """A room where the player has a race to go back to."""

    code: RoomCode
    kind: Word
    attended: bool = False
    """Another of the player's connections is in it, and joining would take its place."""
    title: Shown = ""
    paused: bool = False
    """Its clock stands still until the player is back, so there is no hurry."""


class Welcome(Model):
    """The answer to `hello`."""

    type: Literal["welcome"] = "welcome"
    protocol: Count
    id: MemberId | None
    name: Shown | None
    """The name that the secret belongs to, which may have changed since the client last saw it."""
    public_url: Shown | None = None
    """Where invites should point, if not at the address that the client dialled."""
    seats: Annotated[tuple[HeldSeat, ...], Field(max_length=LONGEST_LIST)] = ()


class Done(Model):
    """A request was carried out and stored. The events that it caused came first."""

    type: Literal["done"] = "done"
    ref: Count | None


class Error(Model):
    """A message was refused, and nothing changed."""

    type: Literal["error"] = "error"
    ref: Count | None
    code: Code
    message: Shown


class Bye(Model):
    """The server is about to close this connection."""

    type: Literal["bye"] = "bye"
    code: Code
    message: Shown
    retry: bool = False
    """Whether to connect again."""


class Notice(Model):
    """Something to tell the player."""

    type: Literal["notice"] = "notice"
    code: Code
    message: Shown


class Member(Model):
    id: MemberId
    name: Shown
    kind: Word = "person"
    ready: bool = False
    connected: bool = True
    muted: bool = False
    head_start: HeadStart = 0
    assisted: bool = False
    """The host has given this seat the assist. Both handicaps are for the races to come."""


class Score(Model):
    name: Shown
    points: Count


class Duellist(Model):
    id: MemberId
    name: Shown
    wins: Count


class DuelScore(Model):
    best_of: Count
    players: Annotated[tuple[Duellist, ...], Field(max_length=2)]
    """The challenger first."""
    state: Word
    """`playing`, `won`, `forfeited` or `called_off`."""
    winner: MemberId | None


class RoomState(Model):
    """The whole room, sent on joining and whenever it changes."""

    type: Literal["room"] = "room"
    code: RoomCode
    kind: Word
    phase: Word
    settings: RoomSettings
    """`deal` is always null here: nobody learns it before the start."""
    deal_chosen: bool
    host: MemberId | None
    members: Annotated[tuple[Member, ...], Field(max_length=MOST_SEATS)]
    spectators: Annotated[tuple[Member, ...], Field(max_length=LONGEST_LIST)]
    watching: Count
    """All spectators, nameless ones too."""
    countdown_ms: Milliseconds | None
    races: Count
    """How many races the points table covers."""
    points: Annotated[tuple[Score, ...], Field(max_length=LONGEST_LIST)]
    """Best first."""
    agreed_to_end: Annotated[tuple[MemberId, ...], Field(max_length=LONGEST_LIST)]
    """Not empty while the host is asking to end a rated race early."""
    title: Shown = ""
    """What to call the room: "Quick match", "Practice", "Room ACF234"."""
    may: Annotated[tuple[Word, ...], Field(max_length=LONGEST_LIST)] = ()
    """What the receiver may do here now: see `Permission`."""
    has_company: bool = False
    """Other people can be in this room, so it has a list of them, points and a chat."""
    has_host: bool = False
    """`host` has a host's powers, and the room lasts from race to race."""
    seeking: bool = False
    """The server is looking for an opponent for the one player who is here."""
    starts_in_ms: Milliseconds | None = None
    """Set while the room waits for a time rather than for its players."""
    invite: RoomCode | None = None
    """The code that newcomers need, once the host has replaced the invite. `code` never changes."""
    door: Word = "open"
    waiting: Annotated[tuple[Member, ...], Field(max_length=LONGEST_LIST)] = ()
    """Those who ask to come in, the earliest first. Only the host is shown them."""
    opponent_left: Shown | None = None
    """Who has left the receiver alone in a room for two."""
    duel: DuelScore | None = None
    tournament: RoomCode | None = None
    """The one that this race is part of."""
    club: Slug | None = None
    """The club whose own room this is."""


class Admission(Model):
    """The answer to a `join` that was told to wait. After `admitted`, join again."""

    type: Literal["admission"] = "admission"
    code: RoomCode
    """The one that was asked for."""
    state: Word
    """`admitted`, `refused` or `lapsed`."""
    message: Shown


class Left(Model):
    """This connection is no longer in a room."""

    type: Literal["left"] = "left"
    code: Code
    message: Shown


class Racer(Model):
    id: MemberId
    name: Shown
    kind: Word
    head_start: HeadStart = 0
    assisted: bool = False


class RacerProgress(Model):
    """All that racers learn about each other."""

    seat: Seat
    home: Cards
    best: Cards
    """The most cards home so far, which is what ranks those who do not finish."""
    moves: Count
    empty: Cards
    """Empty columns."""
    reserve: Cards
    restarts: Count
    state: Word
    connected: bool
    finish_ms: Milliseconds | None
    stuck: Cards | None = None
    """Cards in the reserve, or on a card that they do not fit. Release 1's server does not say."""


class RaceClock(Model):
    elapsed_ms: Milliseconds
    deadline_ms: Milliseconds | None
    """The race ends when `elapsed_ms` gets here: the time limit, or the end of the grace period."""
    paused: bool = False


class Run(Model):
    """The receiver's own game, as the server holds it."""

    seat: Seat
    n: Count
    """The number of the last accepted action."""
    actions: Annotated[tuple[Moves, ...], Field(max_length=MOST_ACTIONS)]
    """What leads from the race's `start` to the board. Each undo takes back one."""
    state: Word


class RaceState(Model):
    """A race starts, or is already under way when the receiver joins."""

    type: Literal["race"] = "race"
    race: RaceId
    deal: DealNumber
    difficulty: Word | None
    """Only values that protocol 1 has: see `category`."""
    strict: bool
    rated: bool
    open_boards: bool
    clock: RaceClock
    racers: Annotated[tuple[Racer, ...], Field(max_length=MOST_SEATS)]
    progress: Annotated[tuple[RacerProgress, ...], Field(max_length=MOST_SEATS)]
    run: Run | None
    """Null for someone who only watches."""
    start: Board | None = None
    """The board after `opening`, so that a client need not shuffle by deal number."""
    hide_deal: bool = False
    """The race counts, so the deal's number is not to be put on show until it has ended."""
    opening: Opening = ()
    """The receiver's, or a sprint's for someone who watches. Undo and restart do not go behind it."""
    stuck_dealt: Cards | None = None
    """The deal's stuck cards before any opening. Bars show the share of them that is freed."""
    category: Word | None = None
    """As in a result."""
    sprint: bool = False

    @model_validator(mode="after")
    def _seats_agree(self) -> Self:
        seats = range(len(self.racers))
        if sorted(each.seat for each in self.progress) != list(seats) or (self.run and self.run.seat not in seats):
            raise ValueError("Each racer has one seat, and there are no others.")
        return self


class Progress(Model):
    """The latest about each racer who has changed."""

    type: Literal["progress"] = "progress"
    race: RaceId
    clock: RaceClock
    racers: Annotated[tuple[RacerProgress, ...], Field(max_length=MOST_SEATS)]


class Ack(Model):
    """Action `n` is on disk."""

    type: Literal["ack"] = "ack"
    race: RaceId
    n: Count


class ActionRefused(Model):
    """Action `n` was not applied, and its number is still free."""

    type: Literal["refused"] = "refused"
    race: RaceId
    n: Count
    code: Code
    message: Shown
    run: Run | None
    """The game to roll back to. Null if there is none, and for actions that merely followed a refused one."""


class GameLost(Model):
    """The assist's warning: after action `n`, the receiver's game is proved lost.

    It holds until they undo or restart, and is sent again for each action after which it still does.
    """

    type: Literal["lost"] = "lost"
    race: RaceId
    n: Count
    winnable_at: Count | None
    """Undo until so many actions are left to reach the last position proved winnable. Null if none is."""


class Splits(Model):
    """The receiver's pace against their personal best, in a race that could better it.

    A split is the time at which a quarter, a half and three quarters of the seat's stuck cards had first been freed.
    """

    type: Literal["splits"] = "splits"
    race: RaceId
    best_ms: Milliseconds
    best: Annotated[tuple[Milliseconds, ...], Field(max_length=3)]
    own: Annotated[tuple[Milliseconds, ...], Field(max_length=3)]
    """Those passed so far."""


class WatchedBoard(Model):
    type: Literal["board"] = "board"
    race: RaceId
    seat: Seat
    board: Board


class RaceEnded(Model):
    """The race is over and recorded. Joining between races brings the last one's."""

    type: Literal["result"] = "result"
    result: RaceResult


class Chat(Model):
    type: Literal["chat"] = "chat"
    n: Count
    """Rises with each line, so that lines repeated on joining can be told from new ones."""
    member: MemberId
    name: Shown
    text: Shown


class ChatRemoved(Model):
    """Take this member's lines out of the chat, as far as their `n` is below `before`."""

    type: Literal["chat_removed"] = "chat_removed"
    member: MemberId
    before: Count


class DuelOffer(Model):
    """A challenge to or from the receiver, sent whenever its state changes."""

    type: Literal["duel_offer"] = "duel_offer"
    duel: Count
    state: Word
    """`open`, and then `accepted`, `declined`, `withdrawn` or `lapsed`."""
    incoming: bool
    """The receiver is the one who is challenged."""
    opponent: Shown
    best_of: Count
    settings: RoomSettings
    """`deal` is always null, as in a room."""
    deal_chosen: bool
    lapses_in_ms: Milliseconds | None
    """Set while it is open."""
    code: RoomCode | None
    """The room to join, once it is accepted."""
    message: Shown


class Blocks(Model):
    """Whose challenges the receiver does not hear."""

    type: Literal["blocks"] = "blocks"
    names: Annotated[tuple[Shown, ...], Field(max_length=LONGEST_LIST)]
    takes_duels: bool


class OnlinePlayer(Model):
    id: MemberId
    name: Shown
    rating: Rating | None
    provisional: bool
    free: bool
    """No race is starting, running or waiting for them, practice apart."""
    takes_duels: bool
    """They take challenges, and have a client that can show one."""


class ListedRoom(Model):
    code: RoomCode
    host: Shown | None
    phase: Word
    seated: Count
    settings: RoomSettings
    deal_chosen: bool
    door: Word = "open"


class LobbyState(Model):
    """Public rooms, and who is online."""

    type: Literal["lobby"] = "lobby"
    rooms: Annotated[tuple[ListedRoom, ...], Field(max_length=LONGEST_LIST)]
    online: Annotated[tuple[Shown, ...], Field(max_length=LONGEST_LIST)]
    online_count: Count
    seeking: Count
    """Players waiting for a quick match."""
    seeking_sprint: Count = 0
    """And for a quick sprint."""
    players: Annotated[tuple[OnlinePlayer, ...], Field(max_length=LONGEST_LIST)] = ()
    """Some of those online, by name, for a follower who asked for them."""


class TournamentEntry(Model):
    """The receiver's part in the tournament that they follow. `tournament` comes next."""

    type: Literal["entry"] = "entry"
    tournament: RoomCode
    may: Annotated[tuple[Word, ...], Field(max_length=LONGEST_LIST)]
    """See `TournamentPermission`."""
    row: Row | None
    """Theirs, wherever it is in the table, without its scores."""
    room: RoomCode | None
    """Where their race is waiting for them."""


class TournamentState(Model):
    """Sent on following, and whenever it has changed, but not while the receiver is racing."""

    type: Literal["tournament"] = "tournament"
    tournament: Tournament


class Called(Model):
    """A tournament has a race for this player: `join` the room. Each of their connections is told, a new one too."""

    type: Literal["called"] = "called"
    tournament: RoomCode
    room: RoomCode
    title: Shown
    starts_in_ms: Milliseconds


Event = (
    Welcome
    | Done
    | Error
    | Bye
    | Notice
    | RoomState
    | Left
    | RaceState
    | Progress
    | Ack
    | ActionRefused
    | GameLost
    | Splits
    | WatchedBoard
    | RaceEnded
    | Chat
    | LobbyState
    | TournamentEntry
    | TournamentState
    | Called
    | Admission
    | ChatRemoved
    | DuelOffer
    | Blocks
)

"""What the server needs of a store. `albert_server.sqlite` is one.

Changes are queued, and committed in batches: everything that is queued without an `await` in between lands in the same
transaction. A batch that the disk refuses is tried again until it is stored. A change that fails for
any other reason is left out of its batch, and its future has the exception.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple, Protocol

from albert_server.play.clubs.club import Club
from albert_server.play.clubs.season import Night, SeasonRecord
from albert_server.play.erasure import Erasure
from albert_server.play.form import Form
from albert_server.play.outages import Outage
from albert_server.play.outcome import Outcome
from albert_server.play.record import RoomRecord
from albert_server.play.terms import Deal, Player, RaceTerms
from albert_server.play.tournaments.record import Entrant, Heat, HeatResult, Part, TournamentRecord
from albert_shared import Move
from albert_shared.protocol.clubs import Champion
from albert_shared.protocol.events import Blocks
from albert_shared.protocol.records import BoardName, Leader, Profile, RaceResult
from albert_shared.protocol.tournaments import ListedTournament


class Commits(Protocol):
    """How far the store has got. Batches are numbered from 1."""

    queued: int
    """The latest batch that holds a change."""
    committed: int
    failing: bool
    """The disk refuses the next batch."""
    on_committed: Callable[[], object]
    on_failing_changed: Callable[[], object]


@dataclass(frozen=True)
class Saved:
    """The server as it was at its last commit."""

    clock: float
    utc: datetime | None
    """When the clock was read. A new store does not know, nor does one from database format 1."""
    outages: list[Outage]
    outage_seconds: float
    rooms: list[RoomRecord]
    races: dict[int, RaceTerms]
    """One that no room has is over, and has yet to be recorded."""
    runs: dict[int, dict[int, bytes]]
    """Packed, by race and seat."""


class Journal(Protocol):
    """Open rooms and running races: what it takes to bring them back after a crash."""

    async def load(self) -> Saved: ...

    def new_room_id(self) -> int: ...

    def new_race_id(self) -> int: ...

    def save_room(self, record: RoomRecord) -> None:
        """Store a room as it is when the batch closes."""

    def forget_room(self, record: RoomRecord) -> None: ...

    def save_invite(self, invite: str, code: str) -> None:
        """So that the room's results can be found by it, for good."""

    def start_race(self, terms: RaceTerms) -> asyncio.Future[None]: ...

    def save_terms(self, terms: RaceTerms) -> None:
        """Those of a race that has been started."""

    def append_action(self, race: int, seat: int, packed: bytes) -> None: ...

    async def save_clock(self, now: float, utc: datetime) -> None: ...

    def save_outage(self, outage: Outage, oldest: float, total_seconds: float) -> None:
        """It replaces any that start within it. Those that start before `oldest` are forgotten."""


class ParkedGame(NamedTuple):
    record: RoomRecord
    terms: RaceTerms
    run: bytes


class ParkedGames(Protocol):
    """Practice games that have been left. They take no room in memory or in the journal."""

    def park(self, player: int, game: ParkedGame, kept_until: float) -> None: ...

    async def codes_of(self, player: int) -> list[str]:
        """As far as they have been committed, the one that was left last at the end."""

    async def expired(self, now: float) -> list[tuple[int, str]]:
        """The player and the code of a few that have been kept long enough."""

    async def read(self, player: int, code: str) -> ParkedGame | None: ...

    async def unpark(self, player: int, game: ParkedGame) -> None:
        """Make its room an open one again, and its race a running one."""


class Device(NamedTuple):
    """A browser or a console that holds a secret of its own for a name."""

    id: int
    player: Player
    label: str
    created_at: datetime | None = None
    last_seen_at: datetime | None = None


class NewDevice(NamedTuple):
    secret: str
    label: str
    now: datetime


class Accounts(Protocol):
    """Names, the devices whose secrets own them, and link codes. What cannot be done raises `Refusal`."""

    async def server_key(self) -> bytes:
        """Random, secret, and the same for as long as the store lasts."""

    async def claim(self, name: str, new: NewDevice) -> Device: ...

    async def rename(self, player: Player, name: str) -> Player: ...

    async def device(self, secret: str) -> Device | None: ...

    async def devices_of(self, player: Player) -> list[Device]:
        """The oldest first."""

    def note_seen(self, device: int, now: datetime) -> None: ...

    async def replace_secret(self, player: Player, device: int, secret: str) -> None:
        """Whoever had the old one may have linked devices with it, so all the others go, and any link code."""

    async def revoke(self, player: Player, device: int) -> None:
        """Its link code goes with it. A name's last device is refused."""

    async def offer_link(self, maker: Device, code: str, expires_at: datetime) -> None: ...

    async def linked_player(self, code: str, now: datetime) -> Player | None: ...

    async def use_link(self, code: str, new: NewDevice) -> Device: ...


class Opponent(NamedTuple):
    player: Player
    takes_duels: bool
    has_blocked: bool
    """Whether they have blocked the one who asks."""


class Description(NamedTuple):
    rating: int | None
    is_provisional: bool
    takes_duels: bool


class Opponents(Protocol):
    """Whom players can challenge. What cannot be done raises `Refusal`."""

    async def find(self, name: str, asker: int) -> Opponent: ...

    async def describe(self, players: Collection[int]) -> dict[int, Description]: ...

    async def blocks_of(self, player: int) -> Blocks: ...

    async def set_blocked(self, player: int, other: int, blocked: bool, most: int) -> None: ...

    async def set_takes_duels(self, player: int, takes_duels: bool) -> None: ...


class Deals(Protocol):
    """The pool of proved deals, and the daily deal."""

    async def pool(self) -> list[Deal]: ...

    def stock(self, deal: Deal) -> None: ...

    def use_up(self, deal: Deal) -> None: ...

    async def daily(self, day: date) -> str | None: ...

    async def set_daily(self, day: date, number: str) -> str:
        """Make this the day's deal unless it has one, and return the one that it has."""

    async def has_attempted(self, player: Player, number: str) -> bool: ...

    async def dailies_played(self, player: Player) -> set[date]: ...

    async def hidden_from(self, player: Player | None, today: date) -> str | None:
        """Today's deal, unless this player's attempt at it is over."""


class StoredRace(NamedTuple):
    result: RaceResult
    runs: list[bytes]
    """Packed, by seat."""
    players: dict[int, int]
    """Whose run each is: the id of the person in that seat, or of the one whose ghost it was."""
    openings: list[tuple[Move, ...]]


class LoggedResult(NamedTuple):
    """An entry in the ordered log of results."""

    sequence: int
    room_id: int | None
    """`None` for a race from before rooms had ids."""
    room_code: str
    players: dict[int, int]
    """The id of the person in each seat that had one."""
    result: RaceResult


class Results(Protocol):
    """Ended races. A `hidden_deal` is today's daily deal if the reader may not know it yet."""

    def record(self, outcome: Outcome, ended_at: datetime) -> asyncio.Future[RaceResult]:
        """Store a result and all that it counts for. The future is done by the time `on_committed` is called."""

    async def of_races(self, races: Sequence[int]) -> list[RaceResult]: ...

    async def last_sequence(self) -> int: ...

    async def logged_after(self, sequence: int) -> list[LoggedResult]:
        """The next few entries, oldest first."""

    async def logged(self, race: int) -> LoggedResult:
        """Raises `Refusal` if the race has not ended."""

    async def latest(
        self, *, player: str | None, room: str | None, page: int, size: int, hidden_deal: str | None
    ) -> list[RaceResult]: ...

    async def recorded(self, race: int, hidden_deal: str | None) -> StoredRace:
        """Raises `Refusal` if the race has not ended, or its deal is the hidden one."""


class BestRun(NamedTuple):
    ms: int
    splits: tuple[int, ...]


class LostGame(NamedTuple):
    race: int
    deal: str
    opening: tuple[Move, ...]
    run: bytes


class History(Protocol):
    """What one player's past races say."""

    async def form(self, player: int) -> Form: ...

    async def best_runs(self, players: Collection[int], category: str) -> dict[int, BestRun]:
        """For those who have a best time in that category."""

    async def lost_games(self, player: int) -> list[LostGame]:
        """The latest few that they did not finish."""


RankingName = BoardName | Literal["sprint_ratings"]


class Ranking(NamedTuple):
    """One leaderboard."""

    board: RankingName
    period: str = "all"
    """For wins and times: see `scoring.periods`."""
    difficulty: str | None = None
    """For times."""
    deal: str | None = None
    """For the daily board and a deal's."""


class Leaderboards(Protocol):
    async def size(self, ranking: Ranking) -> int: ...

    async def page(self, ranking: Ranking, page: int, size: int) -> list[Leader]:
        """Equals share a rank."""

    async def row_of(self, ranking: Ranking, name: str) -> Leader | None: ...

    async def profile(self, name: str, opponent: str | None, hidden_deal: str | None) -> Profile: ...


class StoredTournament(NamedTuple):
    record: TournamentRecord
    entrants: list[Entrant]
    heats: list[Heat]
    """With the result of each that has one."""


class Tournaments(Protocol):
    async def create(self, record: TournamentRecord) -> int:
        """Returns its id."""

    def save(self, tournament: int, parts: Sequence[Part]) -> None: ...

    async def unfinished(self) -> list[str]:
        """Their codes."""

    async def load(self, code: str) -> StoredTournament | None: ...

    async def result_of(self, tournament: int, heat: Heat) -> HeatResult | None: ...

    async def listed(self, player: int | None, clubs: Collection[str] = ()) -> list[ListedTournament]:
        """The public ones, the latest that this player has made or entered, and these clubs' that have not ended."""

    async def ended_in(self, club: str) -> list[ListedTournament]:
        """The last few, the latest first."""

    async def page(self, skip: int, most: int) -> tuple[list[ListedTournament], int]:
        """Of all of them, with their number."""


class Clubs(Protocol):
    """Clubs, their empty rooms and their seasons. Reading sees only what has been committed."""

    async def load(self) -> list[Club]:
        """Those that have not been closed, the oldest first."""

    async def is_taken(self, slug: str) -> bool:
        """Also by one that has been closed."""

    def save(self, club: Club) -> None: ...

    async def players(self, wanted: Collection[int]) -> dict[int, Player]:
        """One who has been removed counts as banned."""

    async def erased_players(self) -> set[int]: ...

    def park_room(self, record: RoomRecord) -> None:
        """Keep what `RoomRecord.emptied` leaves of it."""

    async def parked_room(self, code: str) -> RoomRecord | None: ...

    async def void_races_in(self, room: str) -> set[int]: ...

    def save_night(self, club: str, season: int, night: Night) -> None:
        """A new one, or new places for one. If its season has ended, the champion follows."""

    def save_ended_season(self, club: str, season: SeasonRecord) -> None: ...

    async def stale_nights(self) -> list[str]:
        """The codes of those with a race that has been made void, or counts again, since they were saved."""

    async def nights(self, club: str, season: int) -> list[Night]:
        """In the order in which they ended."""

    async def ended_season(self, club: str, number: int) -> SeasonRecord | None: ...

    async def champions(self, club: str) -> list[Champion]:
        """The latest first."""


class Amendment(NamedTuple):
    """What a rebuild changes about the results that count."""

    race: int | None = None
    void: bool = False
    """Whether that race is to be void."""
    erasure: Erasure | None = None


class Rebuild(Protocol):
    """Ratings and boards that have been worked out afresh, beside those in use."""

    def swap(self) -> asyncio.Future[None]:
        """In one transaction: count the races that have ended meanwhile, make the amendment, and put them to use."""

    async def clean_up(self) -> int:
        """Delete the old ones, and return how many races count."""


class Account(NamedTuple):
    player: Player
    races: int
    last_seen_at: datetime | None


class Moderation(Protocol):
    """What only the operator may change. An unknown name raises `Refusal`."""

    async def rebuild(self, amendment: Amendment, *, beside_play: bool) -> Rebuild:
        """It may take minutes, and holds up no commit for long if `beside_play`. There can be only one at a time."""

    async def player(self, name: str) -> Player: ...

    async def accounts(self, *, only_banned: bool, skip: int, most: int) -> tuple[list[Account], int]:
        """Some of them in the order of their names, and how many there are in all."""

    async def erasure_of(self, name: str) -> Erasure: ...

    async def set_banned(self, name: str, banned: bool) -> Player: ...

    async def set_secret(self, name: str, secret: str) -> Player:
        """Make this the player's only device."""


@dataclass(frozen=True)
class Store:
    commits: Commits
    journal: Journal
    parked: ParkedGames
    accounts: Accounts
    deals: Deals
    results: Results
    history: History
    tournaments: Tournaments
    leaderboards: Leaderboards
    moderation: Moderation
    opponents: Opponents
    clubs: Clubs

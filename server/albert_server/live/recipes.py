"""The room that each kind of request opens."""

from __future__ import annotations

from albert_server.live.services import Services
from albert_server.play.commands import fit_seats
from albert_server.play.room import RoomRecord
from albert_server.play.roster import Roster
from albert_server.refusal import Refusal
from albert_server.storage.accounts import Player
from albert_shared.levels import BotLevel
from albert_shared.protocol import RoomSettings, requests
from albert_shared.protocol.fields import RoomKind

_ALONE = RoomSettings(players=1, time_limit=None, rated=False)


def hosted(request: requests.Host, most_seats: int) -> RoomRecord:
    return _record("hosted", fit_seats(request.settings, Roster(), most_seats), request.bots)


def quick() -> RoomRecord:
    return _record("quick", RoomSettings(seats=2))


def solo(request: requests.Solo) -> RoomRecord:
    if request.practice and request.bots:
        raise Refusal("bad_message", "Practice is played alone, since it can be paused.")
    settings = _ALONE.model_copy(update={"difficulty": request.difficulty, "deal": request.deal})
    return _record("practice" if request.practice else "solo", settings, request.bots)


async def daily(player: Player, services: Services) -> RoomRecord:
    number = await services.dealer.daily(services.clock.utc().date())
    if await services.storage.deals.has_attempted(player, number):
        raise Refusal("daily_played", "You have had your attempt at today's deal. A new one comes at midnight UTC.")
    return _record("daily", _ALONE.model_copy(update={"deal": number}))


async def challenge(request: requests.Challenge, player: Player, services: Services) -> RoomRecord:
    hidden_deal = await services.storage.deals.hidden_from(player, services.clock.utc().date())
    result, runs = await services.storage.results.recorded(request.race, hidden_deal)
    rival = next((each for each in result.players if request.seat in (None, each.seat)), None)
    if not rival or not rival.finished:
        raise Refusal("unfinished_run", "Only a finished run can be challenged.")
    record = _record("challenge", _ALONE.model_copy(update={"deal": result.deal, "strict": result.strict}))
    record.roster.add_ghost(rival.name, runs[rival.seat])
    return record


def _record(kind: RoomKind, settings: RoomSettings, bots: tuple[BotLevel, ...] = ()) -> RoomRecord:
    """A room that has no code yet."""
    roster = Roster()
    for level in bots:
        roster.add_bot(level, settings)
    return RoomRecord(code="", kind=kind, settings=settings, roster=roster)

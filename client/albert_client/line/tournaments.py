"""Line mode's commands for tournaments, and for their organiser."""

from __future__ import annotations

from typing import Literal

from albert_client.address import Invite
from albert_client.errors import ClientError
from albert_client.files.exports import save_tournament
from albert_client.library.tournament_settings import tournament_settings
from albert_client.library.tournaments import entrant_in, race_or_room
from albert_client.library.typed_choices import read_choices
from albert_client.line.commands import Commands
from albert_client.line.context import LineContext
from albert_client.render.tournaments import (
    describe_bracket,
    describe_entry,
    describe_heat,
    describe_score,
    describe_terms,
    standings_view,
    tournaments_table,
)
from albert_shared.cards import quoted
from albert_shared.protocol.tournaments import Tournament

commands = Commands("Tournaments")
organiser_commands = Commands("As a tournament's organiser")

_ORDERS: tuple[Literal["start", "pause", "resume", "cancel"], ...] = ("start", "pause", "resume", "cancel")


def followed(context: LineContext) -> Tournament:
    if not context.client.tournament:
        raise ClientError("You are not following a tournament: 'tournaments' lists them, and 'follow CODE' opens one.")
    return context.client.tournament


@commands.add("tournaments")
async def tournaments(context: LineContext, _: str) -> None:
    """List the public ones, and your own."""
    context.show(tournaments_table(await context.client.records().tournaments()))


@commands.add("follow CODE")
async def follow(context: LineContext, text: str) -> None:
    """Be told how one goes, without entering it. 'follow none' stops that."""
    if text.lower() == "none":
        context.client.unfollow_tournament()
        context.say("You are following no tournament.")
    elif (before := context.client.tournament) and before.code == _code_in(text):
        await standings(context, "")
    else:
        await context.client.follow_tournament(_code_in(text))


@commands.add("enter [CODE]")
async def enter(context: LineContext, text: str) -> None:
    """Enter, check in, or come back from a pause. You are taken into each race."""
    before = context.client.entry
    await context.client.enter_tournament(_code_in(text) if text else followed(context).code)
    if context.client.entry == before:
        context.say(describe_entry(followed(context), before))


@commands.add("withdraw")
async def withdraw(context: LineContext, _: str) -> None:
    """Leave it. From a series or an arena that has begun, this is only a pause."""
    followed(context)
    await context.client.leave_tournament()


@commands.add("go")
async def go(context: LineContext, _: str) -> None:
    """Go to the race or the duel that you are called to."""
    client = context.client
    if client.calls:
        await client.answer_call(client.calls[0])
    elif offer := next((offer for offer in client.offers.values() if offer.code), None):
        await client.accept_duel(offer)
    elif client.entry and client.entry.room:
        await client.join(client.entry.room)
    else:
        raise ClientError("No race is waiting for you.")


@commands.add("wait")
async def wait(context: LineContext, _: str) -> None:
    """Read no further line until your next race in it starts, or it ends."""
    followed(context)
    await context.client.next_race()


@commands.add("standings [NAME|all]")
async def standings(context: LineContext, name: str) -> None:
    """Show the table, or the races behind one entrant's points."""
    client, tournament = context.client, followed(context)
    tournament = await client.records().tournament(tournament.code, page=None if name else 1)
    if name.lower() in ("", "all"):
        context.show(standings_view(tournament, client.welcome.id))
        context.say(describe_entry(tournament, client.entry))
        return
    row = entrant_in(tournament, name)
    scores = [describe_score(score, tournament.format) for score in row.scores]
    context.say("\n".join(scores) or f"No race has counted for {row.name} yet.")


@commands.add("bracket")
async def bracket(context: LineContext, _: str) -> None:
    """Read out a knockout's matches."""
    context.say(describe_bracket(followed(context)))


@commands.add("heats")
async def heats(context: LineContext, _: str) -> None:
    """List its races that are under way, with the code to 'spectate'."""
    lines = [f"{heat.room}: {describe_heat(heat)}" for heat in followed(context).heats]
    context.say("\n".join(lines) or "None of its races is under way.")


@commands.add("rules")
async def rules(context: LineContext, _: str) -> None:
    """Show its invite and settings, and how points, no-shows and ties are settled."""
    tournament = followed(context)
    context.say(
        "\n".join([f"Invite: {context.client.tournament_invite}", describe_terms(tournament), *tournament.rules])
    )


@commands.add("export FILE")
async def export(context: LineContext, name: str) -> None:
    """Save the standings, as .csv or .json."""
    whole = await context.client.records().tournament(followed(context).code)
    context.say(f"Saved as {save_tournament(whole, name)}")


@organiser_commands.add("organise FORMAT [SETTINGS]", "organize")
async def organise(context: LineContext, text: str) -> None:
    """Make a series, knockout or arena: organise series rounds=5 cuts=8,4 sprint start=19:30 name="Friday Cup"."""
    format_, _, rest = text.partition(" ")
    await context.client.new_tournament(tournament_settings(format_, **read_choices(rest)))


@organiser_commands.add("direct ORDER")
async def direct(context: LineContext, text: str) -> None:
    """One of: start; pause; resume; cancel; remove NAME; rerun RACE, by its number or its room's code."""
    client, tournament = context.client, followed(context)
    word, _, rest = text.partition(" ")
    if order := next((each for each in _ORDERS if each == text.lower()), None):
        await client.direct_tournament(order)
    elif word.lower() == "remove" and rest:
        row = entrant_in(await client.records().tournament(tournament.code), rest)
        await client.remove_entrant(row.member)
        context.say(f"{row.name} is removed.")
    elif word.lower() == "rerun" and rest:
        await client.run_again(race_or_room(tournament, rest))
        context.say("That race no longer counts.")
    else:
        raise ClientError(f"{quoted(text)} is no order: type {', '.join(_ORDERS)}, remove NAME or rerun RACE.")


def _code_in(text: str) -> str:
    invite = Invite.parse(text)
    if invite.server and invite.kind != "tournament":
        raise ClientError(f"That invite is a {invite.kind}'s: 'join' takes it.")
    return invite.code

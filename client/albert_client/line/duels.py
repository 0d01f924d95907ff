"""Line mode's commands for duels."""

from __future__ import annotations

import re

from albert_client.errors import ClientError
from albert_client.library.room_settings import room_settings
from albert_client.library.typed_choices import read_name_and_choices
from albert_client.line.commands import Commands
from albert_client.line.context import LineContext
from albert_client.render.duels import describe_offer, online_table
from albert_client.render.tables import rivals_table
from albert_shared.protocol.events import DuelOffer
from albert_shared.text import name_key

commands = Commands("Duels")


@commands.add("online")
async def online(context: LineContext, _: str) -> None:
    """List who is online, with their rating and whether they are free."""
    client = context.client
    was_following = bool(client.lobby)
    await client.list_blocks()
    await client.follow_lobby(players=True)
    if client.lobby and client.blocks:
        context.show(online_table(client.lobby.players, client.welcome.id, client.blocks.names))
    await client.follow_lobby(was_following)


@commands.add("duel NAME [SETTINGS]")
async def duel(context: LineContext, text: str) -> None:
    """Challenge a player: duel Ann; duel Ann best-of=3 sprint=on difficulty=hard."""
    name, choices = read_name_and_choices(text)
    best_of = str(choices.pop("best_of", 1))
    length = int(best_of) if re.fullmatch("[0-9]{1,3}", best_of) else 0
    await context.client.duel(name, best_of=length, settings=room_settings(**choices))


@commands.add("accept [NAME]")
async def accept(context: LineContext, name: str) -> None:
    """Take up a challenge. You leave the room that you are in."""
    offer = _offer(context, name, incoming=True)
    context.accepting = offer.duel
    await context.client.accept_duel(offer)


@commands.add("decline [NAME]")
async def decline(context: LineContext, name: str) -> None:
    """Turn a challenge down."""
    await context.client.decline_duel(_offer(context, name, incoming=True))


@commands.add("retract [NAME]")
async def retract(context: LineContext, name: str) -> None:
    """Withdraw a challenge of your own."""
    await context.client.withdraw_duel(_offer(context, name, incoming=False))


@commands.add("duels [on|off]")
async def duels(context: LineContext, text: str) -> None:
    """Show open challenges and whom you block; or take challenges, or none."""
    client = context.client
    if text.lower() not in ("", "on", "off"):
        raise ClientError("Type it like this: duels, duels on or duels off")
    await (client.take_duels(text.lower() == "on") if text else client.list_blocks())
    for offer in client.offers.values():
        context.say(f"{'From' if offer.incoming else 'To'} {offer.opponent}, {offer.state}. {describe_offer(offer)}")
    if blocks := client.blocks:
        context.say(f"You take {'' if blocks.takes_duels else 'no '}challenges.")
        context.say(f"Blocked: {', '.join(blocks.names) or 'nobody'}.")


@commands.add("block NAME")
async def block(context: LineContext, name: str) -> None:
    """Hear no challenge from this player, who is not told."""
    await context.client.block(name)
    context.say(f"You will hear no challenge from {name}.")


@commands.add("unblock NAME")
async def unblock(context: LineContext, name: str) -> None:
    """Hear them again."""
    await context.client.block(name, blocked=False)
    context.say(f"{name} can challenge you.")


@commands.add("rivals [NAME]")
async def rivals(context: LineContext, name: str) -> None:
    """Show a player's record against those whom they meet most."""
    context.show(rivals_table(await context.client.records().profile(name or context.client.name or "")))


def _offer(context: LineContext, name: str, *, incoming: bool) -> DuelOffer:
    offers = [
        offer
        for offer in context.client.offers.values()
        if offer.incoming == incoming and (not name or name_key(offer.opponent) == name_key(name))
    ]
    if len(offers) > 1:
        raise ClientError(f"Say which, by the name: {', '.join(offer.opponent for offer in offers)}.")
    if not offers:
        raise ClientError(f"You have no open challenge {'from' if incoming else 'to'} {name or 'anybody'}.")
    return offers[0]

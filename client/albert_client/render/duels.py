"""Challenges, duels and who is online, in words and tables."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from rich.console import RenderableType

from albert_client.render.rooms import describe_race_settings
from albert_client.render.tables import add_row, new_table
from albert_shared.protocol.events import DuelOffer, DuelScore, OnlinePlayer


def describe_offer(offer: DuelOffer) -> str:
    """What is to be raced."""
    settings = offer.settings
    is_rated = settings.rated and not (offer.deal_chosen or settings.assist)
    terms = describe_race_settings(settings, rated=is_rated, deal_chosen=offer.deal_chosen)
    return f"{'One race' if offer.best_of == 1 else f'Best of {offer.best_of}'}: {terms}."


def describe_duel(duel: DuelScore) -> str:
    score = ", ".join(f"{each.name} {each.wins}" for each in duel.players)
    winner = next((each.name for each in duel.players if each.id == duel.winner), None)
    if duel.state == "playing":
        return f"Best of {duel.best_of}: {score}."
    if not winner:
        return f"The duel is off: {score}."
    return f"{winner} wins the duel{' by forfeit' * (duel.state == 'forfeited')}: {score}."


def online_table(players: Sequence[OnlinePlayer], me: int | None, blocked: Collection[str] = ()) -> RenderableType:
    table = new_table("Name", "Rating", "Now", "Note", wordy=("Name", "Now", "Note"))
    for each in players:
        rating = "- " if each.rating is None else f"{each.rating}{'?' if each.provisional else ' '}"
        notes = {"you": each.id == me, "blocked": each.name in blocked, "takes no challenges": not each.takes_duels}
        note = ", ".join(note for note, holds in notes.items() if holds)
        add_row(table, each.name, rating, "free" if each.free else "racing", note, bold=each.id == me)
    return table

"""Taking the name of a removed player out of rooms and races."""

from __future__ import annotations

from collections.abc import Iterable

from albert_server.play.roster import Roster, ghost_name
from albert_server.play.terms import Entrant, Player

REMOVED = "(removed)"
"""What stands for the name of a player who was removed."""


def anonymise_entrants(entrants: Iterable[Entrant], player: Player) -> bool:
    """Take a player's name off their seat and their ghost's, and say whether it was there."""
    theirs = [each for each in entrants if each.id == player.id or each.name == ghost_name(player.name)]
    for entrant in theirs:
        entrant.name = REMOVED if entrant.id == player.id else ghost_name(REMOVED)
    return bool(theirs)


def anonymise_roster(roster: Roster, player: Player) -> bool:
    """The same for a room's seats and its points table."""
    theirs = [
        each for each, tally in roster.tallies.items() if each == player.id or tally.name == ghost_name(player.name)
    ]
    for member in theirs:
        del roster.tallies[member]
    return anonymise_entrants(roster.members.values(), player) or bool(theirs)

"""The score of a best of so many between two players."""

from __future__ import annotations

from typing import Literal

from albert_server.play.outcome import Outcome
from albert_server.play.terms import Stored


class Duellist(Stored):
    name: str
    wins: int = 0


class Duel(Stored):
    best_of: int
    players: dict[int, Duellist]
    """The challenger first."""
    state: Literal["playing", "won", "forfeited", "called_off"] = "playing"
    winner: int | None = None

    @property
    def is_on(self) -> bool:
        return self.state == "playing"

    def opponent_of(self, player: int) -> int:
        return next(other for other in self.players if other != player)

    def start_race(self) -> None:
        """One that follows the decision begins a rematch."""
        if not self.is_on:
            self.state, self.winner = "playing", None
            for duellist in self.players.values():
                duellist.wins = 0

    def score(self, outcome: Outcome) -> str | None:
        """Returns a sentence if this decides it. A level race counts for neither."""
        first = [placing.racer.entrant.id for placing in outcome.placings if placing.place == 1]
        if len(first) != 1:
            return None
        ahead, behind = self.players[first[0]], self.players[self.opponent_of(first[0])]
        ahead.wins += 1
        if 2 * ahead.wins < self.best_of:
            return None
        self.state, self.winner = "won", first[0]
        return f"{ahead.name} wins the duel, {ahead.wins} to {behind.wins}."

    def forfeit(self, player: int, *, has_winner: bool) -> str:
        name, other = self.players[player].name, self.opponent_of(player)
        if not has_winner:
            self.state = "called_off"
            return f"The duel is off, since {name} is not here."
        self.state, self.winner = "forfeited", other
        return f"{name} has gone, so {self.players[other].name} wins the duel."

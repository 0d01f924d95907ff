"""Carries out the operator's orders: in the store, and in the rooms of a server if one is running."""

from __future__ import annotations

import secrets
from typing import assert_never

from albert_server.live.admin.orders import AboutPlayer, Order, PlayerVerb, Rebuild, Report, Void
from albert_server.live.lobby.lobby import Lobby
from albert_server.live.store import Store
from albert_server.play.erasure import anonymise_entrants, anonymise_roster
from albert_server.play.terms import Player
from albert_server.refusal import Refusal
from albert_shared.account_keys import write_key


class Admin:
    def __init__(self, store: Store, lobby: Lobby | None = None) -> None:
        self._store, self._lobby = store, lobby

    async def carry_out(self, order: Order) -> Report:
        if self._store.commits.failing:
            return Report(done=False, message="The server cannot write to its disk: mend that, and try again.")
        try:
            return await self._carry_out(order)
        except Refusal as why:
            return Report(done=False, message=str(why))

    async def _carry_out(self, order: Order) -> Report:
        moderation = self._store.moderation
        match order:
            case Rebuild():
                races = await moderation.rebuild()
                return Report(message=f"Ratings and boards are rebuilt from {races} race{'s' * (races != 1)}.")
            case Void():
                await moderation.set_void(order.race, not order.undo)
                await self._reread_results()
                state = "counts again" if order.undo else "is void"
                return Report(message=f"Race {order.race} {state}, and ratings and boards are rebuilt.")
            case AboutPlayer():
                return await self._order_about_player(order.verb, order.name)
            case _:
                assert_never(order)

    async def _order_about_player(self, verb: PlayerVerb, name: str) -> Report:
        moderation = self._store.moderation
        match verb:
            case "ban":
                player = await moderation.set_banned(name, True)
                self._expel(player, "banned", "You are banned from this server: ask its operator.")
                return Report(message=f"{player.name} is banned. Their results stand.")
            case "unban":
                player = await moderation.set_banned(name, False)
                return Report(message=f"{player.name} may play again.")
            case "reset-secret":
                player = await moderation.set_secret(name, secret := secrets.token_urlsafe(32))
                self._expel(player, "secret_replaced", "The operator has reset your secret: ask for your new key.")
                message = f"{player.name} has a new secret. They read its key in with 'king-albert account import'."
                return Report(message=message, key=write_key(player.name, secret))
            case "remove":
                player = await moderation.remove(name)
                self._expel(player, "removed", "The operator has removed your account from this server.")
                self._anonymise_rooms(player)
                await self._reread_results()
                # Without the name, which would otherwise live on in the log.
                return Report(message=f"Player {player.id} is removed, and ratings and boards are rebuilt.")
            case _:
                assert_never(verb)

    def _expel(self, player: Player, code: str, message: str) -> None:
        if self._lobby:
            self._lobby.expel(player.id, Refusal(code, message))

    def _anonymise_rooms(self, player: Player) -> None:
        """Their seat stays, as that of anyone who has dropped, so a race under way runs to its end."""
        for live in self._lobby.rooms.values() if self._lobby else ():
            live.chat.forget(player.id)
            if live.room.race:
                anonymise_entrants(live.room.race.terms.entrants, player)
            if anonymise_roster(live.room.roster, player):
                self._store.journal.save_room(live.room.record)
                live.audience.room_changed()

    async def _reread_results(self) -> None:
        """Each room keeps its last result for newcomers, with names and ratings that may just have changed."""
        if self._lobby:
            showing = {live.last_result.id: live for live in self._lobby.rooms.values() if live.last_result}
            for result in await self._store.results.of_races(list(showing)):
                if (live := showing[result.id]).last_result and live.last_result.id == result.id:
                    live.last_result = result

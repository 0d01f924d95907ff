"""Keeps a tournament's page up for as long as it is followed, and under any of its races."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from albert_client.tui.screens.room import RoomScreen
from albert_client.tui.tournaments.page import TournamentScreen
from albert_client.tui.ui import Ui
from albert_shared.protocol import events

if TYPE_CHECKING:
    from albert_client.library.session import ClientEvent


def follow_tournament(ui: Ui, event: ClientEvent) -> None:
    client = ui.session.client
    tournament = client.tournament if client and client.status != "closed" else None
    page = next((each for each in ui.screens if isinstance(each, TournamentScreen)), None)
    if page and not (tournament and page.client is client and page.tournament.code == tournament.code):
        page.close()
        page = None
    if not client:
        return
    if tournament and not page:
        # A room's screens all close with it, and the page must outlast them.
        room = next((at for at, each in enumerate(ui.screens) if isinstance(each, RoomScreen)), None)
        is_under = room and client.room and client.room.tournament == tournament.code
        ui.show(TournamentScreen(ui, client, tournament), over=ui.screens[room - 1] if room and is_under else None)
    if isinstance(event, events.RoomState) and event.tournament and not tournament:
        ui.attempt(partial(client.follow_tournament, event.tournament))

"""Recording what a server, a console and a browser store."""

import contextlib
import json
import shutil
import sqlite3
from datetime import timedelta

import httpx
from playwright.async_api import async_playwright

from albert_client import connect
from albert_client.files.profile import Profile
from albert_shared import GameFile
from albert_shared.protocol import RoomSettings
from albert_shared.protocol.clubs import NewClub, NewScheduleEntry
from albert_shared.protocol.tournaments import TournamentSettings
from tests.support.deals import DEAL, line_to, win
from tests.support.network import Relay
from tests.support.server import eventually, finish, play, start_race
from tests.support.tools import tool
from tests.web.browsing import LOOPBACK_ONLY, Devices, start, tap

ROUTES = [
    *("results", "races/1", "races/2", "profile?name=north&me=Zoë"),
    *("clubs/night-owls", "clubs/night-owls/seasons/1"),
    *(f"leaderboards/{board}" for board in ("ratings", "wins", "times", "daily", f"deal?deal={DEAL}")),
]


async def record_storage(server, folder):
    """Ended races of each sort, and a race, a practice game and a club's night that are under way."""
    async with connect(server.url, "north") as north, connect(server.url, "Zoë") as zoe:
        await north.host(RoomSettings(), bots=["queen"])
        await zoe.join(north.room.code)
        await start_race([north, zoe])
        await play(zoe, line_to(9, zoe.race.deal))
        await zoe.undo()
        await server.advance(95.5)
        await finish(north)
        await zoe.resign()
        for enter in (lambda: zoe.solo(deal=DEAL), zoe.daily):
            await enter()
            await zoe.started()
            await server.advance(200)
            await finish(zoe)
        night = await play_in_a_club(server)
        await leave_moves_in_a_browser(server, folder)
        await zoe.practice(deal=DEAL)
        await zoe.started()
        await play(zoe, win()[:7])
        await zoe.join(north.room.code)
        await start_race([north, zoe])
        await server.advance(20)
        await play(north, win(north.race.deal)[:12])
        await north.undo()
        await server.advance(1)

        routes = [*ROUTES, f"tournaments/{night}"]
        async with httpx.AsyncClient(trust_env=False) as http:
            answers = {route: (await http.get(f"{server.url}/api/{route}")).json() for route in routes}
        game = GameFile(north.race.deal, tuple(north.race.game.moves))
        facts = {"server": server.url, "date": server.clock.date.isoformat(), "night": night, "answers": answers}
        (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", encoding="utf-8")
        (folder / "game.txt").write_text(str(game))
        shutil.copy(Profile.path(), folder / "profile.json")
        with contextlib.closing(sqlite3.connect(server.database)) as db:
            db.execute("VACUUM INTO ?", [str(folder / "database.sqlite")])


async def play_in_a_club(server):
    """One night has ended, and the next is in its second round. Returns the code of that one."""
    async with connect(server.url, "east") as east, connect(server.url, "west") as west:
        club = await east.records().clubs.create(NewClub(name="Night Owls", open=True))
        await west.records().clubs.join(club.slug)
        settings = TournamentSettings(rounds=2, break_seconds=0, race=RoomSettings(rated=False))
        at = (server.clock.utc() + timedelta(hours=3)).replace(tzinfo=None, microsecond=0).isoformat()
        await east.records().clubs.schedule(
            club.slug, NewScheduleEntry(at=at, zone="Europe/Berlin", repeat="weekly", settings=settings)
        )
        clubs = server.server.lobby.clubs
        for is_last in (False, True):
            await server.advance(1)
            await eventually(lambda: clubs.nights.open_night(clubs.registry.get(club.slug).schedule[0]))
            night = (await east.records().clubs.get(club.slug)).schedule[0].tournament
            for player in (east, west):
                await player.enter_tournament(night)
            await east.direct_tournament("start")
            await start_round(server, [east, west])
            await end_round(server, east, west)
            await start_round(server, [east, west])
            if is_last:
                await play(west, win(west.race.deal)[:9])
            else:
                await end_round(server, east, west)
                while east.tournament.state != "ended":
                    await server.settle()
        return night


async def start_round(server, players):
    for player in players:
        while not player.calls:
            await server.settle()
        await player.answer_call(player.calls[0])
    while not all(player.race and player.race.playing for player in players):
        await server.settle()


async def end_round(server, winner, loser):
    await server.advance(60)
    await finish(winner)
    await loser.resign()


async def leave_moves_in_a_browser(server, folder):
    """It has a name, settings, and a game of five moves, of which the last two never reached the server."""
    async with async_playwright() as playwright, Relay(server.settings.port) as network:
        browser = await playwright.chromium.launch(executable_path=tool("chromium"), args=LOOPBACK_ONLY)
        settings = {"theme": "dark", "lessonSeen": True, "keys": {"undo": "x"}}
        page = await start(Devices(browser), f"{network.url}/play/practice?deal={DEAL}", settings=settings)
        await tap(page, *win()[:3])
        await page.wait_for_timeout(1000)
        network.passes_requests = False
        await tap(page, *win()[3:5])
        await page.wait_for_timeout(300)
        stored = await page.context.storage_state()
        await browser.close()
    (folder / "browser.json").write_text(json.dumps(stored, indent=2) + "\n")

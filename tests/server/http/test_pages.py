"""The pages, in Chromium, against a real server."""

import re
from datetime import timedelta

import pytest
from playwright.async_api import async_playwright, expect

from albert_server.cli.data_folder import give_order
from albert_server.http.pages import without_a_view
from albert_server.live.admin.orders import Void
from albert_server.live.credentials import NO_CREDENTIALS, CredentialReader
from albert_shared import Game, deal
from albert_shared.protocol import RoomSettings
from tests.support.deals import DEAL, line_to, win
from tests.support.server import finish, play, result_of, start_race
from tests.support.tools import tool

MARKUP = "<img src=x>"
LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"]
PILES = """() => Object.fromEntries([...document.querySelectorAll(".card")].map(
    ({dataset, style}) => [dataset.card, `${dataset.pile} ${style.getPropertyValue("--height")}`]))"""
expect.set_options(timeout=30_000)


def needs(*pages):
    return pytest.mark.skipif(not set(pages) <= set(without_a_view().values()), reason="the browser client has it")


@pytest.fixture
async def visit():
    """`await visit(url)` opens a page on a phone. Any fault in a script, or breach of the policy, fails the test."""
    chromium, faults = tool("chromium", "chromium-browser", "google-chrome"), []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=[*LOOPBACK_ONLY, "--disable-gpu"])

        async def open_page(url, **options):
            page = await browser.new_page(viewport={"width": 360, "height": 740}, **options)
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            await page.goto(url)
            return page

        yield open_page
        await browser.close()
    assert not faults


async def fits_the_screen(page):
    return await page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


async def piles_on(page):
    """Where each card is drawn, and how deep."""
    return await page.evaluate(PILES)


def piles_of(board):
    piles = {f"{rank}{suit}": f"home {at}" for suit in "CDHS" for at, rank in enumerate("A23456789TJQK")}
    piles |= {str(card): "reserve 0" for card in board.reserve if card}
    for number, column in enumerate(board.columns, 1):
        piles |= {str(card): f"{number} {depth}" for depth, card in enumerate(column)}
    return piles


@needs("home", "race")
async def test_the_front_page_has_boards_public_races_and_the_command_and_keeps_secrets(serve, visit):
    server = await serve(public_url="https://race.example.org")
    winner, loser = await server.race(MARKUP, "south")
    await server.advance(75)
    await finish(winner)
    await loser.resign()
    await result_of(loser)
    daily = await server.player("daily")
    await daily.daily()
    secret = (await daily.started()).deal
    await finish(daily)
    daily_race = (await result_of(daily)).id
    public, _ = await server.race("east", "west", public=True)
    await server.advance(1)

    page = await visit(server.url)
    await expect(page.locator("code")).to_have_text("king-albert lobby --server https://race.example.org")
    await expect(page.locator("#rooms a")).to_have_text([re.compile("east’s room.*Racing")])
    await expect(page.locator("#rooms a")).to_have_attribute("href", f"/r/{public.room.code}")
    await expect(page.locator("#leaderboard .name")).to_have_text([MARKUP, "south"])
    await expect(page.locator("#daily .name")).to_have_text(["daily"])
    await expect(page.locator("#latest .name")).to_have_text(["daily", MARKUP])
    await page.get_by_role("button", name="Wins").click()
    await expect(page.locator("#leaderboard td")).to_have_text(["1", MARKUP, "1"])
    assert await fits_the_screen(page)
    content = await page.content()
    assert secret not in content and winner.room.code not in content

    await page.goto(f"{server.url}/races/{daily_race}")
    await expect(page.get_by_role("alert")).to_contain_text("today’s daily deal")
    assert await page.locator(".card").count() == 0
    server.clock.date += timedelta(days=1)
    await page.reload()
    await expect(page.locator("#terms")).to_contain_text(secret)


@needs("room")
async def test_the_invite_follows_a_room_through_a_race_and_a_restart(serve, visit):
    server = await serve(countdown=5)
    north, south = players = await server.room("north", MARKUP, deal=DEAL)
    code = north.room.code
    page = await visit(f"{server.url}/r/{code.lower()}")
    await expect(page.locator("code")).to_have_text(f"king-albert join {north.invite}")
    await expect(page.locator("#lanes .name")).to_have_text(["north", MARKUP])
    await south.say("<b>good</b> luck")
    await expect(page.locator("#chat li")).to_have_text([f"{MARKUP} <b>good</b> luck"])

    for player in players:
        await player.ready()
    await expect(page.locator("#phase")).to_have_text("Get ready")
    await expect(page.locator("#clock")).to_have_text(re.compile("^[1-5]$"))
    await server.advance(5)
    for player in players:
        await player.started()
    await play(south, line_to(20))
    await server.advance(30)
    await expect(page.locator("#lanes .name")).to_have_text([MARKUP, "north"])
    await expect(page.get_by_role("progressbar", name=MARKUP)).to_have_attribute("aria-valuenow", "20")
    await expect(page.locator("#watched")).to_be_hidden()
    assert await fits_the_screen(page)

    await server.stop()
    await expect(page.get_by_role("status")).to_have_text("Reconnecting")
    await server.start()
    await expect(page.get_by_role("status")).to_have_text("Live")
    await finish(south)
    await north.resign()
    await expect(page.locator("#points td")).to_have_text(["1", MARKUP, "2", "2", "north", "0"])
    await expect(page.locator("#standings .name")).to_have_text([MARKUP, "north"])
    await expect(page.locator("#replay")).to_have_attribute("href", f"/races/{(await result_of(north)).id}")
    assert await page.locator("main img, #chat b").count() == 0

    for player in players:
        await player.ready()
    await south.until(lambda: south.room.phase == "countdown")
    await server.advance(5)
    await page.reload()
    await expect(page.get_by_role("progressbar")).to_have_count(2)
    await expect(page.locator("#last")).to_be_hidden()

    await page.goto(f"{server.url}/r/NOROOM")
    await expect(page.get_by_role("alert")).to_contain_text("There is no room NOROOM")
    await expect(page.locator("code")).to_be_hidden()


@needs("race")
async def test_a_replay_shows_the_board_after_every_action(server, visit):
    north, south = await server.race("north", "south", deal=DEAL)
    game = Game(deal(DEAL))
    boards = [game.board]

    async def act(verb, *moves):
        await server.advance(1)
        await getattr(north, verb)(*moves)
        game.do(verb, moves)
        boards.append(game.board)

    await act("play", *win()[:3])
    await act("restart")
    for move in win():
        await act("play", move)
        worries = [each for each in game.board.legal_moves() if game.board.is_home(each.card)]
        if worries and game.board.home in range(10, 13):
            await act("play", worries[0])
            await act("undo")
    await south.resign()
    race = (await result_of(south)).id
    assert len(boards) > len(win()) + 3
    await give_order(server.settings.data_dir, Void(race=race))

    page = await visit(f"{server.url}/races/{race}")
    await expect(page.locator("#standings .name")).to_have_text(["north", "south"])
    await expect(page.get_by_role("alert")).to_contain_text("voided")
    await expect(page.locator(".chart .line title")).to_have_text(["south", "north"])
    look_and_step = f"() => {{ const piles = ({PILES})(); document.getElementById('forward').click(); return piles; }}"
    shown = await page.evaluate(f"length => Array.from({{length}}, {look_and_step})", len(boards))
    assert shown == [piles_of(board) for board in boards]
    await page.keyboard.press("ArrowLeft")
    assert await piles_on(page) == piles_of(boards[-2])
    assert await fits_the_screen(page)

    await page.get_by_label("Step", exact=True).fill(str(len(boards) - 4))
    await page.get_by_role("button", name="Play").click()
    await expect(page.locator("#caption")).to_contain_text("52 home")
    await page.get_by_label("Whose run").select_option(label="2. south")
    assert await piles_on(page) == piles_of(deal(DEAL))


@needs("room")
async def test_one_password_opens_the_page_and_its_live_boards(serve, visit):
    server = await serve(password="sesame")
    north = await server.player("north", password="sesame")
    await north.host(RoomSettings(deal=DEAL, players=1, open_boards=True))
    await start_race([north])
    await play(north, line_to(5))

    page = await visit(north.invite, http_credentials={"username": "", "password": "sesame"})
    await expect(page.locator("#watched-name")).to_have_text("north’s board")
    await expect(page.locator("code")).to_have_text(f"king-albert join {north.invite} --password PASSWORD")
    assert await piles_on(page) == piles_of(north.race.board)


@needs("home")
async def test_the_page_asks_for_the_password_if_its_socket_came_without(serve, visit, monkeypatch):
    server = await serve(password="sesame")
    monkeypatch.setattr(CredentialReader, "of_handshake", lambda *_: NO_CREDENTIALS)
    page = await visit(server.url, http_credentials={"username": "", "password": "sesame"})
    for attempt in ("barley", "sesame"):
        await expect(page.get_by_label("password")).to_have_value("")
        await page.get_by_label("password").fill(attempt)
        await page.keyboard.press("Enter")
    await expect(page.get_by_role("status")).to_have_text("Live")
    await expect(page.locator("#latest")).to_have_text("No race has ended here yet.")

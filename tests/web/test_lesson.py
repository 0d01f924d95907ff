from playwright.async_api import expect

from albert_client.tui.board.lesson import DEAL, STEPS
from albert_shared import Move, deal
from tests.web.browsing import DESKTOP
from tests.web.tables import board_on, card, tap_move

MOVES = [step.task for step in STEPS if isinstance(step.task, Move)]


async def test_the_lesson_is_the_consoles_and_takes_only_its_own_moves(server, visit):
    page = await visit(f"{server.url}/lesson?then=/leaderboards")
    assert await board_on(page) == deal(DEAL)
    await tap_move(page, "4C-6")
    await expect(page.locator(".remark")).to_have_text("Not yet. Double-tap A♥ to send it home.")
    assert await board_on(page) == deal(DEAL)

    for number, move in enumerate(MOVES, 1):
        await expect(page.get_by_role("heading")).to_have_text(f"Step {number} of {len(STEPS)}")
        await expect(page.locator(".found")).to_have_attribute("data-card", move.card)
        await tap_move(page, move)
    assert (await board_on(page)).is_home(Move.parse("2H-F").card)
    for button in ("Undo", "Find"):
        await expect(page.locator(".instruction")).to_have_text(f"Tap {button}.")
        await page.get_by_role("button", name=button).tap()
    await page.get_by_role("link", name="Play").tap()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Leaderboards")


async def test_the_keys_that_the_lesson_names_complete_it_and_it_leads_to_no_other_site(server, visit):
    page = await visit(f"{server.url}/lesson?then=//example.org", size=DESKTOP, touch=False)
    await card(page, "AH").wait_for()
    for _ in STEPS[:-1]:
        words = (await page.locator(".instruction").inner_text()).partition("or press ")[2].rstrip(".").split()
        await page.keyboard.type("".join(words[0] if word == "twice" else word for word in words if word != "then"))
    await expect(page.get_by_role("link", name="Done")).to_have_attribute("href", "/")

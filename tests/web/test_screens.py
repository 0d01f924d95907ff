"""The race's table on screens of every size, with the longest columns that the rules allow."""

import json

from albert_shared import Board
from albert_shared.cards import DECK
from albert_shared.protocol import RoomSettings
from tests.support.deals import DEAL
from tests.web.browsing import DESKTOP, PHONE, SIDEWAYS, at_the_table, button, join
from tests.web.tables import DRAWN, board_on, suits_show

TABLET, LARGE = (768, 1024), (1920, 1080)
# What is wrong with each card. The glyphs of an index fill the middle of its box, so that is what must be in sight.
FAULTS = """() => [...document.querySelectorAll("[data-card]")].flatMap((card) => {
  const shows = (part) => {
    const { left, right, top, height } = part.getBoundingClientRect();
    const corners = [left + 1, right - 1].flatMap((x) => [0.15, 0.85].map((down) => [x, top + height * down]));
    return corners.every((corner) => card.contains(document.elementFromPoint(...corner)));
  };
  const [rank, suit] = card.querySelector(".index").children;
  const faults = {
    narrow: card.offsetWidth < 34,
    small: parseFloat(getComputedStyle(rank).fontSize) < 15,
    hidden: !shows(rank) || !shows(suit),
    crowded: rank.getBoundingClientRect().right > suit.getBoundingClientRect().left + 0.5,
  };
  return Object.keys(faults).filter((name) => faults[name]).map((name) => `${card.dataset.card} ${name}`);
})"""
SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


def longest_columns():
    """Column 9 can reach 21 cards, and column 7, which has the reserve below it on a phone, 19."""
    cards = sorted(DECK, key=lambda card: card.rank * 5 % 13)
    return Board(columns=(*([card] for card in cards[:5]), (), cards[5:24], (), cards[24:45]), reserve=cards[45:])


async def test_all_52_cards_can_be_read_on_every_screen_with_no_scrolling(site, visit):
    host = await site.player("north")
    await host.host(RoomSettings(deal=DEAL), bots=["page"] * 4)
    page = await visit(f"{site.url}/nowhere", name="south")
    board = longest_columns()

    def relay(route):
        def deal_longest_columns(text):
            event = json.loads(text)
            route.send(json.dumps(event | {"start": board.model_dump(mode="json")} if "start" in event else event))

        route.connect_to_server().on_message(deal_longest_columns)

    await page.route_web_socket("**/ws/device", relay)
    await page.goto(host.invite)
    await join(page)
    await host.ready()
    await button(page, "Ready").tap()
    await at_the_table(page)
    assert await board_on(page) == board and await suits_show(page)
    for width, height in (PHONE, SIDEWAYS, TABLET, TABLET[::-1], DESKTOP, LARGE):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(DRAWN)
        assert await page.evaluate(FAULTS) == [], (width, height)
        assert not await page.evaluate(SCROLLS)


async def test_a_phones_picture_of_the_suits_is_the_drawing_that_larger_screens_use(site, visit):
    page = await visit(f"{site.url}/nowhere")
    share_that_differs = await page.evaluate(
        """async () => {
          const [bitmap, drawing] = await Promise.all(["webp", "svg"].map(async (kind) => {
            const image = Object.assign(new Image(384, 192), { src: `/static/table/suits.${kind}` });
            await image.decode();
            const context = new OffscreenCanvas(384, 192).getContext("2d");
            context.drawImage(image, 0, 0, 384, 192);
            return [...new Uint32Array(context.getImageData(0, 0, 384, 192).data.buffer)];
          }));
          const isEdge = (pixel) => pixel >>> 24 > 0 && pixel >>> 24 < 255;
          return drawing.filter((pixel, at) => !isEdge(pixel) && pixel !== bitmap[at]).length / drawing.length;
        }"""
    )
    assert share_that_differs < 0.001

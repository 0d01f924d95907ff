"""How light and how quick the browser client is, in Chromium as a phone with its CPU slowed four times.

One player opens an invite with an empty cache, joins 29 others, and taps through a whole game while they race.
Everything stays on loopback. It needs `chromium` on PATH. The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import os
import random
import shutil
import statistics
import sys
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from playwright.async_api import Browser, Page, async_playwright
from rig.servers import scratch_server

from albert_client import Client, connect
from albert_shared import Move, deal
from albert_shared.protocol import RoomSettings
from albert_shared.shortcuts import finishing_moves
from albert_shared.solver import solve

DEAL = "2"
RACERS = 30
MOVES_A_SECOND = 1
SLOWDOWN = 4
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"]

INSTRUMENTS = """
  localStorage["albert:settings"] = '{"autoplay": false}';
  window.joinShown = new Promise((shown) => new MutationObserver((_, observer) => {
    if (![...document.querySelectorAll("button")].some((each) => each.textContent === "Join")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => shown(performance.now())));
  }).observe(document, { childList: true, subtree: true }));
  window.slowTaps = new Map();
  new PerformanceObserver((list) => {
    for (const { interactionId, startTime, duration } of list.getEntries()) {
      if (!interactionId || !(startTime > window.tapsFrom)) continue;
      slowTaps.set(interactionId, Math.max(duration, slowTaps.get(interactionId) ?? 0));
    }
  }).observe({ type: "event", durationThreshold: 16 });
"""
TIME_A_LOOP = """() => {
  const began = performance.now();
  for (let count = 0; count < 1e5; count += 1) window.sink = `${count}`.split("").reverse().join("");
  return performance.now() - began;
}"""
ONE_SQUARE = """() => {
  const square = document.createElement("div");
  square.style.cssText = "width: 99px; height: 99px";
  square.onpointerdown = () => { square.style.background = square.style.background === "red" ? "blue" : "red"; };
  document.body.replaceChildren(square);
}"""
POINT_ON = """(selector) => {
  const element = document.querySelector(selector);
  const { x, y } = element.offsetParent.getBoundingClientRect();
  return { x: x + element.offsetLeft + element.offsetWidth / 2, y: y + element.offsetTop + 8 };
}"""


class Phone:
    """A page with an empty cache on a slow network, and all that it has downloaded."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.files: dict[str, int] = {}
        self.socket_bytes = 0
        self._paths: dict[str, str] = {}

    @staticmethod
    @contextlib.asynccontextmanager
    async def at(browser: Browser, invite: str) -> AsyncIterator[Phone]:
        async with await browser.new_context(**PHONE) as context:
            await context.add_init_script(INSTRUMENTS)
            phone = Phone(await context.new_page())
            device = await context.new_cdp_session(phone.page)
            device.on("Network.requestWillBeSent", phone._requested)
            device.on("Network.loadingFinished", phone._loaded)
            device.on("Network.webSocketFrameReceived", phone._heard)
            await device.send("Network.enable")
            await device.send("Network.emulateNetworkConditions", SLOW_NETWORK)
            await device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            await phone.page.goto(invite, wait_until="commit")
            yield phone

    async def ms_to_join(self) -> float:
        return float(await self.page.evaluate("() => joinShown"))

    async def true_slowdown(self, browser: Browser) -> float:
        """Chromium slows a page by interrupting it. On a busy or a virtual machine that overshoots."""
        plain = await browser.new_page()
        ratios = [await self.page.evaluate(TIME_A_LOOP) / await plain.evaluate(TIME_A_LOOP) for _ in range(7)]
        return float(statistics.median(ratios))

    async def tap_through(self, moves: list[Move]) -> list[float]:
        """Milliseconds from each tap to the frame that shows it. The browser reports none under 16, and rounds to 8."""
        page, chance = self.page, random.Random(0)
        await self._start_timing()
        for move in moves:
            for selector in (f'[data-card="{move.card}"]', f'[data-pile="{move.to}"]'):
                point = await page.evaluate(POINT_ON, selector)
                await asyncio.sleep(chance.uniform(0.15, 0.35))
                await page.touchscreen.tap(**point)
            # The last move's card goes on home with all the others.
            if not await page.locator(f':is([data-pile="{move.to}"], [data-pile=F]) [data-card="{move.card}"]').count():
                raise SystemExit(f"The taps for {move} did not make that move.")
        return await self._timings(2 * len(moves))

    async def tap_a_square(self, taps: int) -> list[float]:
        """The least that this machine allows: the page is one square that changes colour, and nobody races."""
        chance = random.Random(0)
        await self.page.evaluate(ONE_SQUARE)
        await self._start_timing()
        for _ in range(taps):
            await asyncio.sleep(chance.uniform(0.15, 0.35))
            await self.page.touchscreen.tap(50, 50)
        return await self._timings(taps)

    async def _start_timing(self) -> None:
        await self.page.evaluate("() => { window.tapsFrom = performance.now(); slowTaps.clear(); }")

    async def _timings(self, taps: int) -> list[float]:
        await asyncio.sleep(1)
        slow = await self.page.evaluate("() => [...slowTaps.values()]")
        return [*slow, *[16] * (taps - len(slow))]

    def _requested(self, event: dict) -> None:
        self._paths[event["requestId"]] = urlsplit(event["request"]["url"]).path

    def _loaded(self, event: dict) -> None:
        path = self._paths[event["requestId"]]
        self.files[path] = self.files.get(path, 0) + int(event["encodedDataLength"])

    def _heard(self, event: dict) -> None:
        self.socket_bytes += len(event["response"]["payloadData"])


@contextlib.asynccontextmanager
async def crowd(url: str) -> AsyncIterator[list[Client]]:
    """All the other racers, ready in one room."""
    async with contextlib.AsyncExitStack() as stack:
        joining = (connect(url, f"Racer {number}", secret=f"{number:030}") for number in range(1, RACERS))
        racers = [await stack.enter_async_context(each) for each in joining]
        await racers[0].host(RoomSettings(deal=DEAL, players=RACERS, grace=0))
        for racer in racers:
            if not racer.room:
                await racer.join(racers[0].room.code)
            await racer.ready()
        yield racers


async def keep_moving(racer: Client, moves: list[Move], seed: int) -> None:
    chance = random.Random(seed)
    for move in moves[:-1]:
        await asyncio.sleep(chance.expovariate(MOVES_A_SECOND))
        await racer.play(move)


def moves_to_tap() -> list[Move]:
    """A win, up to where the game finishes itself."""
    board, moves = deal(DEAL), []
    for move in solve(board, nodes=100_000).moves:
        moves.append(move)
        if finishing_moves(board := board.play(move)):
            break
    return moves


async def race(phone: Phone, others: list[Client]) -> list[float]:
    page, moves = phone.page, moves_to_tap()
    await page.get_by_role("textbox", name="Name").fill("Measured")
    for name in ("Join", "Ready"):
        await page.get_by_role("button", name=name, exact=True).tap()
    await page.locator(".playable [data-card]").first.wait_for()
    moving = [asyncio.create_task(keep_moving(racer, moves, seed)) for seed, racer in enumerate(others)]
    delays = await phone.tap_through(moves)
    for task in moving:
        task.cancel()
    await asyncio.gather(*moving, return_exceptions=True)
    await page.get_by_role("heading", name="You win!").wait_for()
    await page.get_by_role("link", name="Chart and replays").wait_for()
    await asyncio.sleep(2)
    return delays


async def main(chromium: str, runs: int, lists_files: bool) -> bool:
    with scratch_server() as server:
        await server.start()
        async with crowd(server.url) as others, async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium, args=[*LOOPBACK_ONLY, "--disable-gpu"])
            joins = []
            for run in range(runs):
                async with Phone.at(browser, others[0].invite) as phone:
                    joins.append(await phone.ms_to_join())
                    if run == runs - 1:
                        delays = await race(phone, others)
                        least = await phone.tap_a_square(len(delays))
                        slowdown = await phone.true_slowdown(browser)
    figures = (
        (f"downloaded, {len(phone.files)} files with their headers", sum(phone.files.values()) / 1000, 100, "KB"),
        (f"cold invite to Join, median of {runs}", statistics.median(joins), 2000, "ms"),
        (f"tap to paint, 95th percentile of {len(delays)}", statistics.quantiles(delays, n=20)[-1], 50, "ms"),
    )
    for path, size in sorted(phone.files.items(), key=lambda each: -each[1]) if lists_files else ():
        print(f"{size:8} {path}")
    print(f"{RACERS} racers, load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print(f"CPU slowed {SLOWDOWN} times by the setting, and {slowdown:.1f} times as measured")
    for name, value, target, unit in figures:
        print(f"{name:48}{value:8.1f} {unit}  target {target}{'' if value <= target else '  MISSED'}")
    print(f"{'cold invite to Join, slowest':48}{max(joins):8.1f} ms")
    print(f"{'tap to paint, median':48}{statistics.median(delays):8.1f} ms")
    print(f"{'tap to paint, slowest':48}{max(delays):8.1f} ms")
    print(f"{'one square alone: tap to paint, median':48}{statistics.median(least):8.1f} ms")
    print(f"{'one square alone: 95th percentile':48}{statistics.quantiles(least, n=20)[-1]:8.1f} ms")
    print(f"{'not counted: messages over the WebSocket':48}{phone.socket_bytes / 1000:8.1f} KB")
    return all(value <= target for _, value, target, _ in figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", default=5, type=int, choices=range(1, 21), metavar="N", help="cold invites to time")
    parser.add_argument("--files", action="store_true", help="list each file with its size")
    options = parser.parse_args()
    if not (found := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        sys.exit("This benchmark needs Chromium: install it, and put it on PATH.")
    sys.exit(not asyncio.run(main(found, options.runs, options.files)))

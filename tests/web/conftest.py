import pytest
from playwright.async_api import async_playwright

from albert_server.live.clock import Clock
from tests.support.tools import tool
from tests.web.browsing import LOOPBACK_ONLY, Devices


@pytest.fixture
async def visit():
    """`await visit(url, name=…, size=…)` opens a page on a new device: see `Devices`. A fault in it fails the test."""
    chromium = tool("chromium", "chromium-browser", "google-chrome")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=[*LOOPBACK_ONLY, "--disable-gpu"])
        devices = Devices(browser)
        yield devices
        await browser.close()
    assert not devices.faults


@pytest.fixture
async def site(serve):
    """A server on the real clock, so that what it sends on a tick reaches a page without being asked for."""
    return await serve(clock=Clock())

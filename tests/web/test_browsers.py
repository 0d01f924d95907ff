"""A whole race in Firefox and in WebKit, against a client of the library."""

import asyncio
import contextlib
import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from albert_shared.protocol import RoomSettings
from tests.support.deals import DEAL, line_to
from tests.support.server import play, result_of
from tests.support.tools import tool
from tests.web.browsing import taps_to_win
from tests.web.tables import POINT_ON

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

NOTE_FAULTS = """
  window.faults = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) => faults.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`));
  }
"""


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    command = [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(tool("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def shown(driver, path):
    def find(_):
        return next((each for each in driver.find_elements(By.XPATH, path) if each.is_displayed()), None)

    return WebDriverWait(driver, 60, 0.1, [StaleElementReferenceException]).until(find, path)


def make_moves(driver, moves):
    """By turns with two clicks and with a drag."""
    shown(driver, "//*[contains(@class, 'playable')]//*[@data-card]")
    for number, move in enumerate(moves):
        ends = f"""return ['[data-card="{move.card}"]', '[data-pile="{move.to}"]']"""
        start, end = driver.execute_script(f"{ends}.map((each) => document.querySelector(each)).map({POINT_ON})")
        actions = ActionChains(driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(round(start["x"]), round(start["y"])).pointer_down()
        if number % 2:
            mouse.pointer_up().move_to_location(round(end["x"]), round(end["y"])).pointer_down()
        mouse.move_to_location(round(end["x"]), round(end["y"])).pointer_up()
        actions.perform()


def race_in(browser, invite):
    with browser() as driver:
        driver.set_window_size(1100, 800)
        driver.get(invite)
        driver.execute_script("""localStorage["albert:settings"] = '{"autoplay": false}'""")
        driver.refresh()
        driver.execute_script(NOTE_FAULTS)
        shown(driver, "//label[. = 'Name']/input").send_keys("south")
        shown(driver, "//button[. = 'Join']").click()
        shown(driver, "//button[. = 'Ready']").click()
        make_moves(driver, taps_to_win()[:20])
        assert driver.execute_script("return faults") == []
        driver.refresh()
        driver.execute_script(NOTE_FAULTS)
        make_moves(driver, taps_to_win()[20:])
        shown(driver, "//h2[. = 'You win!']")
        shown(driver, "//figure//bdi[. = 'north']")
        assert driver.execute_script("return faults") == []


@pytest.mark.parametrize("browser", [firefox, webkit])
async def test_a_whole_race_with_a_reload_half_way(site, browser, monkeypatch, tmp_path):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("HOME", str(tmp_path))
    north = await site.player("north")
    await north.host(RoomSettings(deal=DEAL, grace=0))
    await north.ready()

    async def race_in_the_library():
        await north.started()
        await play(north, line_to(10))

    await asyncio.gather(asyncio.to_thread(race_in, browser, north.invite), race_in_the_library())
    result = await result_of(north)
    assert [(each.name, each.home) for each in result.players] == [("south", 52), ("north", 10)]
    actions = (await site.api.replay(result.id)).runs[result.players[0].seat]
    assert [action.moves[0] for action in actions] == taps_to_win()

"""The main pages in Firefox and in WebKit, Safari's engine. Only `make browsers` runs this.

Playwright drives only its own builds of them, so these are the system's, through WebDriver.
"""

import shutil
from glob import glob

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.pages.dashboard import new_game, play
from tests.web.served import PATIENCE_SECONDS


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.accept_insecure_certs = True
    for name in ("media.navigator.streams.fake", "media.navigator.permission.disabled"):
        options.set_preference(name, True)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver") or "geckodriver"))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]  # noqa: PTH207
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


def shown(browser, selector, text=""):
    def found(_):
        return next(
            (
                each
                for each in browser.find_elements(By.CSS_SELECTOR, selector)
                if text in each.get_property("innerText")
            ),
            None,
        )

    waiting = WebDriverWait(browser, PATIENCE_SECONDS, ignored_exceptions=[StaleElementReferenceException])
    return waiting.until(found, f"{selector} never showed {text!r}")


def test_a_game_is_set_up_played_and_undone_by_taps(browser, server):
    browser.get(server.url)
    shown(browser, ".variant:has([value='all-fives'])").click()
    shown(browser, "button", "Start the game").click()
    shown(browser, ".pad button[aria-label='5-5']").click()
    shown(browser, ".side-score", "10")
    play(server, "6-3")
    shown(browser, ".verdict", "Foul")
    shown(browser, "button", "Undo").click()
    shown(browser, ".verdict:not(.tone-foul)")


@pytest.mark.parametrize(
    ("path", "selector", "text"),
    [
        ("/tv?language=fr", ".verdict", "Ben joue"),
        ("/overlay", ".verdict", "Ben plays"),
        ("/tables", ".verdict", "Ben plays"),
        ("/history", ".stored-games", "Ana"),
        ("/docs", ".opblock", "/api/v1/tables"),
    ],
)
def test_a_page_shows_the_game(browser, server, path, selector, text):
    new_game(server)
    play(server, "5-5", "5-2")
    browser.get(server.url + path)
    shown(browser, selector, text)


def test_a_replay_opens_from_the_server_and_from_its_file(browser, server, tmp_path):
    game = new_game(server)["game"]["id"]
    play(server, "5-5", "5-2")
    (tmp_path / "game.html").write_bytes(server.api.get(f"/games/{game}/export?format=html").content)
    for address in (f"{server.url}/history/{game}", (tmp_path / "game.html").as_uri()):
        browser.get(address)
        shown(browser, ".position", "Move 1 of 2")


@pytest.mark.parametrize("browser", [firefox], indirect=True)
def test_the_phones_page_sends_frames(browser, start_server):
    server = start_server(cameras=["phone"])
    browser.get(server.link("camera"))
    shown(browser, "#status", "Sending to the referee")
    assert server.picture()

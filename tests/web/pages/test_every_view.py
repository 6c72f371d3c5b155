"""What must hold on every page and in every dialog."""

import pytest
from playwright.sync_api import expect

from tests.web.pages.checks import MARKUP, PHONE, check
from tests.web.pages.dashboard import new_game, play
from tests.web.pages.still_camera import StillCamera


@pytest.fixture
def eventful(start_server):
    """A game with markup wherever people can type, and a camera, a foul and a question."""
    server = start_server(lan=True)
    camera = StillCamera(server)
    new_game(server, "partners", (MARKUP, "Ben", "Cy", "Di"), teams=[MARKUP, "Blues"])
    server.command("adjust", seat=1, points=5, note=MARKUP)
    play(server, "6-6", "6-5")
    camera.ask_about(play(server, "4-3")["game"]["verdict"]["id"])
    server.api.post("/tables", json={"name": MARKUP})
    return server


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("/", {}),
        ("/", {"viewport": PHONE, "locale": "fr-FR"}),
        ("/tv", {"locale": "es-ES"}),
        ("/overlay", {}),
        ("/tables", {"viewport": PHONE}),
    ],
)
def test_a_page_keeps_names_as_text_and_is_accessible(eventful, open_dashboard, path, options):
    page = open_dashboard(eventful.url + path, **options).page
    expect(page.locator(".side-name").first).to_have_text(MARKUP)
    expect(page.locator("html")).to_have_attribute("lang", options.get("locale", "en")[:2])
    check(page)


def test_so_does_every_dialog_and_the_setup(eventful, open_dashboard):
    table = open_dashboard(eventful.url, viewport=PHONE)
    for taps in (["Share"], ["Show hand"], ["Correct"], ["Game menu"], ["Game menu", "Adjust a score"]):
        for name in taps:
            table.tap(name)
        expect(table.sheet).to_be_visible()
        check(table.page)
        table.page.keyboard.press("Escape")
    table.tap("Game menu")
    table.tap("New game")
    table.page.get_by_text("Options and house rules").click()
    expect(table.page.get_by_label("Player 1")).to_have_value(MARKUP)
    check(table.page)


def test_so_do_the_grid_and_the_counted_hands(server, open_dashboard):
    new_game(server, "mathable", (MARKUP, "Ben"))
    play(server, "40-8")
    table = open_dashboard(server.url)
    table.tap("48-6", table.pad)
    expect(table.sheet).to_be_visible()
    check(table.page)

    new_game(server, "block", ("Ana", MARKUP, "Cy"), options={"deal": 1})
    play(server, "6-6")
    server.command("shows", seat=2, tiles=["4-1"])
    expect(table.page.locator(".hands")).to_contain_text(MARKUP)
    check(table.page)


def test_the_language_is_chosen_on_the_page_and_remembered(server, open_dashboard):
    new_game(server)
    play(server, "5-5")
    page = open_dashboard(server.url).page
    page.get_by_label("Language").select_option("fr")
    expect(page.locator(".verdict")).to_contain_text("Marque 10")
    page.goto(f"{server.url}/tv")
    expect(page.locator(".verdict")).to_contain_text("Ana joue")

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import serious_faults
from tests.web.history.games import MARKUP_NAMES, record, store

PHONE = {"width": 360, "height": 740}


def expect_move(page, number, tiles):
    expect(page.locator(".position")).to_have_text(f"Move {number} of 9")
    expect(page.locator(".laid")).to_have_count(tiles)


def expect_photo(page, width):
    expect(page.locator(".move-photo img")).to_have_js_property("naturalWidth", width)


def expect_names_as_text(page):
    expect(page.locator(".standings .clipped")).to_have_text(list(MARKUP_NAMES))
    expect(page.locator("main :is(b, i, script, img[src=x])")).to_have_count(0)


def test_a_game_is_stepped_scrubbed_and_linked_to(stored, open_page):
    page = open_page(stored.url, reduced_motion="reduce")
    expect_move(page, 1, tiles=1)
    expect_photo(page, 10)
    expect_names_as_text(page)
    expect(page.locator(".standings strong")).to_have_text(["10", "0"])
    expect(page.locator(".score-line")).to_have_count(2)

    page.get_by_role("button", name="Next move").click()
    expect_move(page, 2, tiles=2)
    expect_photo(page, 20)

    page.locator(".scrubber .mark.foul").click()
    expect_move(page, 3, tiles=3)
    expect(page.locator(".laid.foul")).to_have_count(1)
    expect(page.get_by_role("region", name="Verdict")).to_contain_text("does not match")
    expect(page.locator(".move-photo")).to_have_text("No photo of this move")
    assert serious_faults(page) == []

    page.get_by_role("slider").fill("3")
    expect_move(page, 4, tiles=3)
    expect(page.get_by_role("region", name="Verdict")).to_contain_text("Corrected")
    expect(page.locator(".scrubber .mark.correction")).to_have_count(2)

    page.get_by_role("button", name="Link to this move").click()
    link = page.get_by_label("Address").input_value()
    assert serious_faults(page) == []
    expect(page).to_have_url(link)
    expect_move(open_page(link), 4, tiles=3)


def test_a_replay_works_by_keyboard_on_a_phone(stored, open_page):
    page = open_page(f"{stored.url}#move=nonsense", viewport=PHONE, reduced_motion="reduce")
    expect_move(page, 1, tiles=1)
    for key, move, tiles in [("ArrowLeft", 1, 1), ("ArrowRight", 2, 2), ("End", 9, 1), ("Home", 1, 1)]:
        page.keyboard.press(key)
        expect_move(page, move, tiles)
    page.get_by_role("slider").press("ArrowRight")
    expect_move(page, 2, tiles=2)
    page.locator(".move").nth(5).press("Enter")
    expect(page.locator(".ending")).to_contain_text(MARKUP_NAMES[0])
    expect(page.locator(".move").nth(5)).to_be_focused()
    page.get_by_label("Round", exact=True).press("ArrowDown")
    expect_move(page, 7, tiles=0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert serious_faults(page) == []


def test_playing_moves_on_by_itself_and_stops_at_the_end(stored, open_page):
    page = open_page(stored.url)
    expect_move(page, 1, tiles=1)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(1500)
    expect_move(page, 2, tiles=2)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect_move(page, 2, tiles=2)
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(3000)
    expect_move(page, 9, tiles=1)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.locator(".standings .has-won")).to_contain_text(MARKUP_NAMES[0])


def test_the_exported_file_replays_with_the_server_stopped(server, stored, open_page, tmp_path):
    page = open_page(stored.url)
    page.get_by_role("button", name="Export").click()
    for ending in (".html", ".dom", ".csv", ".json"):
        with page.expect_download() as download:
            page.get_by_role("link", name=ending).click()
        assert download.value.suggested_filename.endswith(ending)
        download.value.save_as(tmp_path / f"game{ending}")
    assert json.loads((tmp_path / "game.json").read_text("utf-8"))
    assert "1 5-5" in (tmp_path / "game.dom").read_text("utf-8")
    server.stop()

    page = open_page((tmp_path / "game.html").as_uri(), offline=True, reduced_motion="reduce")
    expect_move(page, 1, tiles=1)
    expect_photo(page, 10)
    page.keyboard.press("End")
    expect_move(page, 9, tiles=1)
    expect(page.locator(".move").last).to_contain_text("<i>late</i> <!--")
    expect_names_as_text(page)
    expect(page).to_have_url(re.compile(r"#move=\d+$"))
    page.reload()
    expect_move(page, 9, tiles=1)
    assert serious_faults(page) == []


def test_an_export_keeps_its_language_in_any_browser(server, stored, open_page, tmp_path):
    file = tmp_path / "partida.html"
    file.write_bytes(server.api.get(f"/games/{stored.id}/export?format=html&language=es").content)
    expect(open_page(file.as_uri(), locale="fr-FR").locator(".position")).to_have_text("Jugada 1 de 9")


def test_deleting_from_the_replay_leads_to_the_history(server, stored, open_page):
    page = open_page(stored.url)
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete the game").click()
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()
    assert server.club.archive.storage().picture_count == 0
    page.goto(stored.url)
    expect(page.get_by_role("heading", name="This game cannot be opened")).to_be_visible()


@pytest.mark.parametrize(("moves", "shown"), [("", "No move has been made"), ("1 5-5\n", "Move 1 of 1")])
def test_the_shortest_games_open(server, open_page, moves, shown):
    (game,) = store(server, record().replace("1 5-5\n", moves))
    expect(open_page(f"{server.url}/history/{game}").get_by_role("main")).to_contain_text(shown)


@pytest.mark.parametrize(("locale", "start"), [("es-ES", "move;"), ("es-MX", "move,"), ("de-DE", "move;")])
def test_a_csv_has_the_separator_of_the_browsers_region(server, stored, open_page, locale, start):
    page = open_page(f"{stored.url}?language=en", locale=locale)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=".csv").click()
    assert download.value.path().read_text("utf-8-sig").startswith(start)

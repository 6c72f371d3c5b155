"""Video in a real browser, from the upload or the camera to the film."""

import re

import pytest
from playwright.sync_api import expect

from tests.dominoref.video.filmed import filmed_game, game_file
from tests.web.accessibility import serious_faults
from tests.web.pages.dashboard import Dashboard, new_game

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def once_video(page, condition):
    """The second that the topmost video is at, once this holds of it."""
    return page.wait_for_function(
        f"""() => {{
            const video = [...document.querySelectorAll("video")].at(-1);
            return video?.videoWidth > 0 && !video.seeking && {condition} && [video.currentTime];
        }}"""
    ).json_value()[0]


def test_a_video_is_uploaded_replayed_corrected_and_given_back_as_a_film(
    server, open_page, browser, tmp_path
):
    page = open_page(f"{server.url}/history", **PHONE, reduced_motion="reduce")
    ui = Dashboard(page)
    with page.expect_file_chooser() as chooser:
        ui.tap("Import")
    chooser.value.set_files(game_file(tmp_path, "<b>Tuesday.mp4"))
    ui.sheet.get_by_role("combobox", name="Game").select_option("all-fives")
    ui.sheet.get_by_label("Player 1").fill("Ana")
    ui.sheet.get_by_label("Player 2").fill("Ben")
    ui.tap("Send and referee")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("link", name="Open the replay").click()

    expect(page.locator(".move-time")).to_have_text([re.compile(r"0:\d\d")] * 3)
    ui.open_move("4-1")
    assert once_video(page, "video.currentTime > 5") == pytest.approx(filmed_game()[1][2], abs=0.5)
    expect(page.locator("video")).to_be_in_viewport(ratio=0.9)
    expect(ui.laid).to_have_count(3)
    ui.tap("First move")
    ui.tap("Play")
    expect(ui.verdict).to_contain_text("Ben plays 4-3")
    assert once_video(page, "!video.paused") >= filmed_game()[1][1] - 0.5
    assert serious_faults(page) == []

    ui.open_move("4-1")
    ui.tap("Correct this move")
    expect(ui.sheet.locator("video")).to_be_visible()
    assert once_video(page, "!video.paused") < filmed_game()[1][2] + 1.5
    ui.tap("4-4", ui.sheet)
    expect(page.locator(".replay .verdict")).to_contain_text("Ana plays 4-4")

    ui.tap("Export")
    ui.touch(page.get_by_role("button", name="A film to share"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the film").click()
    download.value.save_as(tmp_path / "film.mp4")
    with browser.new_context() as elsewhere:
        film = elsewhere.new_page()
        film.goto((tmp_path / "film.mp4").as_uri())
        once_video(film, "video.videoWidth === 1280 && video.duration > 6")
        film.evaluate(
            "() => { const video = document.querySelector('video'); video.muted = true; video.play(); }"
        )
        once_video(film, "video.currentTime > 0.3")


def test_a_recorded_table_says_so_on_every_page_and_shows_a_move_again(start_server, open_page, tmp_path):
    server = start_server(cameras=[str(game_file(tmp_path))], lan=True)
    phone = Dashboard(open_page(server.url, **PHONE, reduced_motion="reduce"))
    expect(phone.page.locator(".recording")).to_be_hidden()
    phone.page.get_by_label("Record this table’s video").check()
    expect(phone.page.locator(".recording")).to_be_visible()
    game = new_game(server)["game"]["id"]

    phone.tap("Show that again")
    once_video(phone.page, "!video.paused")
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth && innerWidth === 390")

    watcher = open_page(server.link("watch"), remote=True)
    for path in ("/", "/tv", "/overlay", "/tables", "/history", f"/history/{game}"):
        watcher.goto(server.url + path)
        expect(watcher.locator(".recording")).to_be_visible()
        expect(watcher.locator("video").or_(watcher.get_by_text("Show that again"))).to_have_count(0)


def test_the_hands_of_a_finished_round_are_shown_here_and_in_the_exported_file(
    server, stored, open_page, tmp_path
):
    (tmp_path / "game.html").write_bytes(server.api.get(f"/games/{stored.id}/export?format=html").content)
    for url in (stored.url, (tmp_path / "game.html").as_uri()):
        page = open_page(f"{url}#move=2")
        page.get_by_label("Show the hands").check()
        hands = page.locator(".hand-held")
        expect(hands.first.get_by_role("img")).to_have_count(6)
        expect(hands.first.get_by_role("img", name="5-3")).to_be_visible()
        page.get_by_role("button", name="First move").click()
        expect(hands.last.get_by_role("img", name="5-2")).to_be_visible()

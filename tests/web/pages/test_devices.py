"""Pages on other devices: watching, falling behind, and being shut out."""

import pytest
from playwright.sync_api import expect

from tests.web.pages.dashboard import new_game, play
from tests.web.pages.still_camera import StillCamera


def test_a_device_that_only_watches_gets_no_controls_and_no_picture(start_server, open_dashboard):
    server = start_server(lan=True)
    camera = StillCamera(server)
    watcher = open_dashboard(server.link("watch"), remote=True)
    expect(watcher.page.get_by_text("No game yet")).to_be_visible()
    new_game(server)
    camera.ask_about(camera.see_a_foul())
    expect(watcher.page.get_by_text("Which tile is this?")).to_be_visible()
    expect(watcher.verdict).to_contain_text("Foul by Ben")
    expect(watcher.page.locator("main img")).to_have_count(0)
    expect(watcher.page.locator("main").get_by_role("button")).to_have_accessible_name("Game menu")
    watcher.tap("Game menu")
    expect(watcher.sheet.get_by_role("button")).to_have_accessible_name("Close")


def test_renewing_a_code_shuts_out_those_who_used_it(start_server, open_dashboard):
    server = start_server(lan=True)
    new_game(server)

    def link():
        return f"{server.url}/?table=1&token={server.token('watch')}"

    watcher = open_dashboard(link(), remote=True)
    expect(watcher.scores).to_have_count(2)
    owner = open_dashboard(server.url)
    owner.tap("Share")
    expect(owner.sheet.get_by_role("img", name="QR code")).to_be_visible()
    expect(owner.sheet.get_by_label("Link")).to_have_value(link())
    owner.tap("Renew the code")
    expect(watcher.page.get_by_role("heading")).to_have_text(["This link no longer works"])
    expect(owner.sheet.get_by_label("Link")).to_have_value(link())


def test_a_page_that_is_behind_cannot_play_and_catches_up(server, open_dashboard):
    new_game(server)
    play(server, "5-5")
    table = open_dashboard(server.url)
    # The same page again, but deaf to every change after its first state.
    table.page.add_init_script(
        """const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
        Object.defineProperty(WebSocket.prototype, "onmessage", {set(hear) {
            let heard = 0;
            set.call(this, (event) => heard++ < 2 && hear(event));
        }});"""
    )
    table.page.reload()
    expect(table.moves).to_have_count(1)
    server.command("draw")
    table.tap("Draw")
    expect(table.page.get_by_role("alert").last).to_contain_text("already moved on")
    expect(table.moves).to_have_count(2)
    assert len(server.api.get("/tables/1").json()["game"]["moves"]) == 2


def test_a_command_whose_answer_is_lost_is_sent_again_and_counts_once(server, open_dashboard):
    new_game(server)
    play(server, "5-5")
    table = open_dashboard(server.url)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route("**/commands*", lose_the_answer, times=1)
    with table.page.expect_response("**/commands*") as second_try:
        table.tap("Draw")
    assert second_try.value.ok
    assert len(server.api.get("/tables/1").json()["game"]["moves"]) == 2


def test_a_game_that_is_not_being_saved_says_so(server, open_dashboard, monkeypatch):
    new_game(server)
    table = open_dashboard(server.url)
    monkeypatch.setattr(type(server.club.table("1")), "problem", "The disk is full.")
    play(server, "5-5")
    expect(table.page.get_by_role("alert")).to_contain_text("not being saved")


@pytest.mark.parametrize("path", ["/", "/tv"])
def test_a_table_that_does_not_exist_is_explained(server, open_page, path):
    page = open_page(f"{server.url}{path}?table=9")
    expect(page.get_by_role("heading")).to_have_text(["There is no such table"])


def test_tables_are_added_followed_and_removed(server, open_dashboard):
    hall = open_dashboard(f"{server.url}/tables")
    hall.tap("Add a table")
    hall.sheet.get_by_label("Its name").fill("Window")
    hall.tap("Add")
    card = hall.page.get_by_role("article", name="Window")
    expect(card).to_contain_text("No game yet")
    new_game(server, table="2")
    play(server, "5-5", table="2")
    expect(card.locator(".side-score")).to_have_text(["10", "0"])
    hall.tap("Remove Window")
    hall.tap("Remove the table")
    expect(hall.page.get_by_role("article")).to_have_count(1)


def test_the_overlay_is_transparent_and_empties_when_the_server_goes(server, open_page):
    new_game(server)
    play(server, "5-5")
    page = open_page(f"{server.url}/overlay")
    expect(page.locator(".side-score")).to_have_text(["10", "0"])
    for ground in ("html", "body"):
        expect(page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    server.stop()
    expect(page.locator("main")).to_be_empty()


def test_the_overlay_keeps_its_colours_in_the_browser_of_obs_30(server, open_page):
    def without_color_mix(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace("color-mix(", "unknown("))

    new_game(server)
    play(server, "5-5")
    page = open_page(f"{server.url}/overlay")
    page.route("**/*.css", without_color_mix)
    page.add_init_script("for (const key of ['toSorted', 'toReversed', 'with']) delete Array.prototype[key]")
    page.reload()
    for part in (".verdict", ".side.has-turn"):
        expect(page.locator(part)).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_virtual_display_follows_the_game(server, open_dashboard):
    new_game(server)
    table = open_dashboard(server.url)
    expect(table.page.locator(".led")).to_have_count(16)
    play(server, "5-5", "6-3")
    expect(table.page.locator(".led-r").first).to_be_visible()

"""The large-set games and the clubs' rules, by taps."""

import re

from playwright.sync_api import expect

from tests.referee.live.large_rounds import play_full_round
from tests.web.accessibility import serious_faults
from tests.web.pages.dashboard import new_game, play

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
FOUR = ["Ana", "Ben", "Cy", "Di"]
PAD_KEYS_PIXELS = 78


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth && innerWidth === 390")


def test_a_round_of_mexican_train_is_played_by_taps_on_a_phone(server, open_dashboard):
    phone = open_dashboard(server.url, **PHONE)
    page, trains = phone.page, phone.page.locator(".train")
    phone.choose_variant("mexican-train")
    expect(page.get_by_label("Player 1")).to_be_in_viewport(ratio=1)
    page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Ben")
    page.get_by_label("Tiles dealt").fill("5")
    phone.tap("Start the game")

    phone.play("12-12")
    phone.play("12-5")
    phone.play("7-5")
    phone.tap("End turn")
    expect(phone.pad).to_contain_text("Which tile did Ben play?")
    phone.tap("Draw")
    expect(phone.pad.get_by_role("button", name="Draw")).to_have_count(0)
    phone.tap("Pass")
    expect(trains).to_have_text(
        [re.compile("7.*Ana.*Closed"), re.compile("12.*Ben.*Open"), re.compile("Mexican")]
    )

    phone.play("12-3", "Start the Mexican train")
    phone.play("12-8")
    expect(trains.nth(1)).to_contain_text("Closed")
    phone.play("3-3")
    expect(page.locator(".open-double")).to_contain_text("cover the 3-3 on the Mexican train")
    phone.play("3-1")
    expect(phone.verdict).to_contain_text("Show your hands")

    phone.tap("Count the hand of Ben")
    for tile in ("0-0", "2-0", "4-4", "9-6", "11-10"):
        phone.tap(tile, phone.sheet)
    phone.tap("Show this hand")
    expect(phone.scores).to_have_text(["0", "46"])
    expect(page.locator(".score-sheet .leads")).to_have_text("0 Leads")
    phone.tap("Next round")
    expect(phone.verdict).to_contain_text("Put 11-11 in the middle")
    expect(page.locator(".game-title")).to_contain_text("Round 2 of 13")
    assert fits_across(page)


def test_every_train_can_be_read_on_a_phone_and_a_tv_with_the_set_down(server, open_dashboard):
    play_full_round(server.club.table("1"), "mexican-train", [*FOUR, "Eleonora", "Fred", "Gus", "Hal"])
    phone = open_dashboard(server.url, **PHONE)
    tv = open_dashboard(f"{server.url}/tv", viewport={"width": 1280, "height": 720})
    trains = server.api.get("/tables/1").json()["game"]["trains"]
    for page, height in ((phone.page, 844 - PAD_KEYS_PIXELS), (tv.page, 720)):
        expect(page.locator(".train-tip")).to_have_text([str(train["tip"]) for train in trains])
        for tip in page.locator(".train-tip").all():
            box = tip.bounding_box()
            assert box["height"] >= 32
            assert box["y"] + box["height"] <= height
    assert phone.laid.count() == 91
    assert fits_across(phone.page)
    assert serious_faults(phone.page) == []


def test_an_open_double_hides_no_train_on_the_tv(server, open_page):
    new_game(server, "mexican-train", [*FOUR, "Eve"], options={"first-turn": "single"})
    play(server, "12-12", "12-5")
    for seat in range(2, 6):
        server.command("draw", seat=seat)
        server.command("pass", seat=seat)
    play(server, "5-5")
    tv = open_page(f"{server.url}/tv", viewport={"width": 1280, "height": 720}, locale="fr-FR")
    expect(tv.locator(".open-double")).to_contain_text("5-5")
    expect(tv.locator(".train")).to_have_count(6)
    for shown in tv.locator(".train, .open-double").all():
        expect(shown).to_be_in_viewport(ratio=0.99)


def test_the_overlay_has_room_for_twelve_players(server, open_page):
    new_game(server, "mexican-train", [""] * 12, options={"set": "double-fifteen"})
    overlay = open_page(f"{server.url}/overlay", viewport={"width": 1280, "height": 720})
    expect(overlay.locator(".side")).to_have_count(12)
    expect(overlay.locator(".side").last).to_be_in_viewport(ratio=0.99)


def test_both_halves_of_a_crosswise_matador_are_shown_as_open(server, open_page):
    new_game(server, "matador", options={"matador": "crosswise"})
    play(server, "6-6", "4-3")
    ends = open_page(f"{server.url}/tv").locator(".fact-ends [role=img]")
    expect(ends).to_have_count(3)
    assert sorted(end.get_attribute("aria-label") for end in ends.all()) == ["3", "4", "6"]


def test_a_count_that_was_not_called_is_taken_with_one_tap(server, open_dashboard):
    new_game(server, "muggins")
    table = open_dashboard(server.url)
    table.play("5-5")
    expect(table.scores).to_have_text(["0", "0"])
    table.tap("Muggins: Ben", table.verdict)
    expect(table.scores).to_have_text(["0", "10"])


def test_a_timed_game_shows_its_clock_and_asks_before_a_penalty(server, open_dashboard):
    new_game(server, "federation", FOUR, options={"wrong-tile-penalty": 30})
    play(server, "6-6", "5-1")
    table = open_dashboard(server.url, **PHONE)
    expect(table.page.get_by_role("timer")).to_have_text(re.compile(r"^5\d:\d\d$"))
    assert table.page.locator(".game-title").bounding_box()["width"] > 250
    expect(table.scores).to_have_text(["0", "0"])
    table.tap("Apply the penalty")
    expect(table.scores).to_have_text(["30", "0"])


def test_house_rules_are_saved_and_found_on_the_setup_page_next_time(server, open_dashboard):
    first = open_dashboard(server.url, **PHONE)
    first.choose_variant("chicken-foot")
    first.page.get_by_label("Tiles dealt").fill("9")
    first.page.get_by_text("Options and house rules").click()
    first.page.get_by_label("Save these rules as").fill("<b>Abuela's</b>")
    first.page.keyboard.press("Enter")
    expect(first.page.get_by_text("Saved.")).to_be_visible()

    later = open_dashboard(server.url, **PHONE)
    later.touch(later.page.get_by_role("button", name="<b>Abuela's</b>"))
    expect(later.page.get_by_label("Tiles dealt")).to_have_value("9")
    assert fits_across(later.page) and serious_faults(later.page) == []
    later.tap("Start the game")
    expect(later.page.locator(".game-title")).to_contain_text("Chicken Foot")
    assert server.api.get("/tables/1").json()["game"]["setup"]["options"]["deal"] == 9

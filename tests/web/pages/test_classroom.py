"""The child does the arithmetic first."""

from playwright.sync_api import expect

from tests.referee.live.test_classroom import BOTH_HALVES
from tests.web.pages.dashboard import new_game, play


def test_the_sum_is_hidden_on_every_page_until_the_child_gets_it(server, open_dashboard):
    new_game(server, "multiple", options={"base": 4}, classroom=True)
    play(server, "4-4", "4-3")
    tablet, tv = open_dashboard(server.url), open_dashboard(f"{server.url}/tv")
    for each in (tablet, tv):
        expect(each.verdict).to_contain_text("add up to?")
        expect(each.page.locator("main")).not_to_contain_text("11")

    answer = tablet.page.get_by_label("Your answer")
    answer.fill("7")
    answer.press("Enter")
    expect(tablet.verdict).to_contain_text("Not quite")
    answer.fill("11")
    answer.press("Enter")
    expect(tv.verdict).to_contain_text("= 11")


def test_the_teacher_sees_each_players_scoring_moves_and_fouls(server, open_page):
    new_game(server, "multiple", options={"base": 4}, classroom=True)
    play(server, "4-4", "6-1")
    rows = open_page(f"{server.url}/tables").locator(".player-figures tbody tr")
    expect(rows.filter(has_text="Ana").get_by_role("cell")).to_have_text(["1", "0"])
    expect(rows.filter(has_text="Ben").get_by_role("cell")).to_have_text(["0", "1"])


def test_the_banner_says_who_goes_again_once_the_equations_are_given(server, open_dashboard):
    new_game(server, "mathable", classroom=True)
    for tile, *cells in BOTH_HALVES:
        server.command("play", tile=tile, place={"cells": cells})
    tablet = open_dashboard(server.url)
    expect(tablet.verdict).to_contain_text("Show me")
    expect(tablet.verdict).not_to_contain_text("=")
    tablet.tap("Show me")
    expect(tablet.verdict).to_contain_text("Ben goes again.")

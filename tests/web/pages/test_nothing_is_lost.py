"""Slips that a page forgives, and what stays in sight."""

from playwright.sync_api import expect

from tests.web.pages.dashboard import new_game, play
from tests.web.pages.still_camera import StillCamera

PHONE = {"width": 375, "height": 667}


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[at] < other[at] + other[size] - 1 and other[at] < one[at] + one[size] - 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_same_again_asks_before_it_gives_up_a_game(server, open_dashboard):
    game = new_game(server)["game"]["id"]
    play(server, "5-5")
    table = open_dashboard(server.url)
    for name in ("Game menu", "New game", "Same again", "Keep it"):
        table.tap(name)
    assert server.club.table("1").game_id == game
    table.tap("Same again")
    table.tap("Give it up and start again")
    expect(table.scores).to_have_text(["0", "0"])


def test_on_a_phone_draw_and_pass_are_in_sight_and_a_wrong_hand_keeps_its_tiles(server, open_dashboard):
    new_game(server, "draw", options={"deal": 2})
    play(server, "6-6")
    table = open_dashboard(server.url, viewport=PHONE)
    for name in ("Draw", "Pass"):
        expect(table.page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    for name in ("Show hand", "5-4", "Show this hand"):
        table.touch(table.page.get_by_role("button", name=name, exact=True).last)
    expect(table.sheet).to_contain_text("holds 2 tiles, but shows 1")
    table.tap("3-1", table.sheet)
    table.tap("Show this hand")
    expect(table.page.locator(".hands")).to_contain_text("13 pips")


def test_a_score_without_a_hand_says_so_and_is_finished_in_the_next_round(server, open_dashboard):
    new_game(server, "block", options={"deal": 1})
    play(server, "6-6")
    table = open_dashboard(server.url)
    table.tap("Score without them")
    expect(table.verdict).to_contain_text("Ben showed no hand")
    table.tap("Next round")
    table.tap("Enter it: the hand of Ben in round 1")
    table.tap("5-4", table.sheet)
    table.tap("Show this hand")
    expect(table.scores).to_have_text(["9", "0"])


def test_a_player_is_renamed_in_the_middle_of_a_game(server, open_dashboard):
    new_game(server, players=("Anna", "Ben"))
    play(server, "5-5")
    table = open_dashboard(server.url)
    table.tap("Game menu")
    table.tap("Rename a player")
    table.sheet.get_by_label("New name").fill("Ana")
    table.tap("Rename")
    expect(table.verdict).to_contain_text("Ana plays 5-5")


def test_labels_and_seat_markers_keep_off_the_tiles_and_a_label_follows_its_correction(
    server, open_dashboard
):
    camera = StillCamera(server)
    new_game(server)
    foul = camera.see_a_foul()
    server.command("correct", move=foul, tile="5-6")
    server.command("place-seats", points=[[0.5, 0.5], [0.5, 0]])
    page = open_dashboard(server.url).page
    expect(page.locator(".seen-name")).to_have_text(["5-5", "5-6"])
    tiles = page.locator(".seen polygon").all()
    marks = [*page.locator(".seen-name").all(), *page.locator(".seat-marker circle:not(.seat-reach)").all()]
    assert len(marks) == 4 and not any(overlap(mark, tile) for mark in marks for tile in tiles)


def test_share_on_table_2_opens_table_2(start_server, open_dashboard):
    server = start_server(lan=True, tables=2)
    table = open_dashboard(f"{server.url}/?table=2")
    table.tap("Share")
    link = table.sheet.get_by_role("textbox").input_value()
    expect(open_dashboard(link, remote=True).page).to_have_title("Table 2 · dominoref")

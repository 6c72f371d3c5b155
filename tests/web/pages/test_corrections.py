"""Putting the record right."""

from playwright.sync_api import expect

from referee.live.present import MOVES_IN_VIEW
from tests.web.pages.dashboard import new_game, play


def into_the_second_round(server):
    new_game(server, options={"deal": 2})
    play(server, "5-5", "5-2", "5-3")
    server.command("shows", seat=2, tiles=["6-4"])
    server.command("next-round")
    play(server, "6-6")


def test_a_move_of_an_earlier_round_is_corrected_once_its_effect_is_seen(server, open_dashboard):
    into_the_second_round(server)
    table = open_dashboard(server.url)
    expect(table.scores).to_have_text(["25", "0"])

    table.open_move("5-2")
    table.tap("5-0", table.sheet)
    expect(table.sheet).to_contain_text("Ana: the score goes from 25 to 20.")
    expect(table.scores).to_have_text(["25", "0"])
    table.tap("Apply")

    # 5-0 brings the count to 10, and then 5-3 to 3 where it had been 5.
    expect(table.scores).to_have_text(["20", "10"])
    expect(table.moves.filter(has_text="Corrected")).to_have_count(1)
    expect(table.page.locator(".game-title")).to_contain_text("Round 2")

    table.tap("Undo the correction")
    expect(table.scores).to_have_text(["25", "0"])
    expect(table.laid).to_have_count(1)


def test_a_move_is_given_to_another_seat(server, open_dashboard):
    new_game(server)
    play(server, "5-5")
    table = open_dashboard(server.url)
    table.open_move("5-5")
    table.tap("Ben", table.sheet)
    table.tap("Apply")
    expect(table.scores).to_have_text(["0", "10"])


def test_a_move_of_an_earlier_round_is_put_in_another_place(server, open_dashboard):
    into_the_second_round(server)
    table = open_dashboard(server.url)
    table.open_move("5-3")
    table.touch(table.sheet.get_by_role("button", name="On the 2 of"))
    table.tap("Apply")
    expect(table.page.locator(".move.tone-foul")).to_have_count(1)


def test_a_ruling_is_reversed_and_a_move_undone(server, open_dashboard):
    new_game(server)
    play(server, "5-5", "6-3")
    table = open_dashboard(server.url)
    table.tap("Allow it", table.verdict)
    expect(table.moves.first).to_contain_text("Overruled")
    expect(table.page.locator(".laid.foul")).to_have_count(0)

    table.open_move("6-3")
    table.tap("Undo this move")
    expect(table.laid).to_have_count(1)


def test_a_score_is_adjusted_with_a_note(server, open_dashboard):
    new_game(server)
    play(server, "5-5")
    table = open_dashboard(server.url)
    table.tap("Game menu")
    table.tap("Adjust a score")
    table.tap("Ana", table.sheet)
    table.tap("Take away")
    table.sheet.get_by_label("Points").fill("3")
    table.sheet.get_by_label("Note").fill("Peeked at the stock")
    table.tap("Adjust the score")
    expect(table.scores).to_have_text(["7", "0"])
    expect(table.moves.first).to_contain_text("Peeked at the stock")


def test_a_move_from_before_those_in_the_view_can_be_reached(server, open_dashboard):
    new_game(server)
    play(server, "5-5")
    for _ in range(MOVES_IN_VIEW):
        server.command("adjust", seat=2, points=1)
    table = open_dashboard(server.url)
    table.tap("Earlier moves")
    table.open_move("5-5")
    table.tap("6-6", table.sheet)
    table.tap("Apply")
    expect(table.scores).to_have_text(["0", str(MOVES_IN_VIEW)])

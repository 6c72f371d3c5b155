"""A whole evening at the desk, with a TV and a player's phone looking on."""

import csv

from playwright.sync_api import expect

from tests.web.desk import win
from tests.web.events.desk_page import DeskPage
from tests.web.pages.checks import PHONE

NAMES = "Pairs\nPlayer 1\tPlayer 2\n" + "\n".join(f"Ana {n}\tBen {n}" for n in range(1, 10))
# Worked out by hand, for games to 100. The letters are in the order of the first round's lots.
# Round 1   A-B 112-40   C-D 100-45   E-F  20-105   G-H 30-100 (first typed as 100-30)   bye I
# Round 2   F-G 100-85   A-C 70-120   I-D 100-10    B-H 104-95                           bye E
# Round 3   I-F 90-101   C-H 100-55   A-E 115-80    B-G 65-100                           bye D
FINAL = {  # won, lost, efectividad, for, against
    "C": (3, 0, 55 + 30 + 45, 320, 170),
    "F": (3, 0, 80 + 15 + 10, 306, 195),
    "I": (2, 1, 50 + 90 - 10, 240, 111),
    "A": (2, 1, 60 - 30 + 20, 297, 240),
    "H": (1, 2, 70 - 5 - 45, 250, 234),
    "G": (1, 2, -70 - 15 + 35, 215, 265),
    "E": (1, 2, -80 + 50 - 20, 150, 220),
    "B": (1, 2, -60 + 5 - 35, 209, 307),
    "D": (1, 2, -55 - 90 + 50, 105, 200),
}


def finish(server, table, scores):
    (low, loser), (high, winner) = sorted(zip(scores, (1, 2), strict=True))
    server.command("adjust", table, seat=loser, points=low)
    win(server, table, winner, high)


def test_a_nine_pair_swiss_from_names_to_final_standings(start_server, open_page):
    server = start_server(tables=2, lan=True)
    desk = DeskPage(open_page(f"{server.url}/tournaments/new", reduced_motion="reduce"))
    page = desk.page
    page.get_by_label("tournament’s name").fill("Winter Cup")
    page.get_by_label("Names").fill(NAMES)
    page.get_by_label("Rounds in the tournament").fill("3")
    page.get_by_label("Target", exact=True).fill("100")
    desk.tap("Open the tournament")
    expect(page.get_by_text("Swiss · 9 pairs · Partners · Playing to 100")).to_be_visible()

    desk.start_round(1)
    pair = dict(zip("ABCDEFGHI", desk.drawn(), strict=True))

    def named(letters):
        return [pair[letter] for letter in letters]

    one, other = (name.split(" & ") for name in named("AB"))
    seated = server.api.get("/tables/1").json()["game"]["setup"]["players"]
    assert seated == [one[0], other[0], one[1], other[1]]
    finish(server, "1", (112, 40))
    finish(server, "2", (100, 45))
    desk.type_result(3, 20, 105)
    desk.type_result(4, 100, 30)

    desk.start_round(2)
    assert desk.drawn() == named("FGACIDBHE")
    desk.tap("Share")
    link = desk.sheet.get_by_role("textbox").input_value()
    page.keyboard.press("Escape")
    phone = open_page(link, remote=True, viewport=PHONE)
    phone.get_by_role("combobox", name="Your table").select_option(label=pair["C"])
    own = phone.get_by_role("region", name="Your table")
    expect(own).to_contain_text("Table 2")
    finish(server, "1", (100, 85))
    server.command("adjust", "2", seat=1, points=70)
    desk.type_result(3, 100, 10)

    server.stop()
    server = start_server(port=server.port, lan=True)
    win(server, "2", 2, 120)
    expect(page.get_by_text("3 of 4 results in")).to_be_visible()
    expect(own).to_contain_text("2 won, 0 lost")

    desk.look_at_round(1)
    desk.type_result(4, 30, 100, "Correct the result")
    desk.look_at_round(2)
    assert desk.drawn() == named("FGACIDBHE")
    desk.type_result(4, 104, 95)

    desk.start_round(3)
    assert desk.drawn() == named("IFCHAEBGD")
    tv = open_page(f"{page.url}/tv")
    finish(server, "1", (90, 101))
    finish(server, "2", (100, 55))
    desk.type_result(3, 115, 80)
    desk.type_result(4, 65, 100)

    final = [(pair[letter], *figures) for letter, figures in FINAL.items()]
    for each in (page, tv, phone):
        expect(each.locator(".champion")).to_contain_text(pair["C"])
        assert DeskPage(each).standings() == final
    expect(page.locator("tr", has_text=pair["G"])).to_contain_text("Ahead on points for")

    desk.tap("CSV")
    with page.expect_download() as download:
        desk.touch(desk.sheet.get_by_role("link", name="Standings"))
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    columns = ("won", "lost", "efectividad", "for", "against")
    assert [(row["name"], *(int(row[each]) for each in columns)) for row in rows] == final

    page.keyboard.press("Escape")
    server.command("new-game", variant="block", players=["Cy", "Di"])
    server.command("adjust", seat=1, points=5)
    desk.touch(page.get_by_role("link", name="Games"))
    expect(page.get_by_label("Event")).to_have_value("Winter Cup")
    expect(page.get_by_text("12 games")).to_be_visible()
    expect(page.locator(".stored-about").first).to_contain_text("Result only")

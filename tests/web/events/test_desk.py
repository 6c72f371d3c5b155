"""What else happens at a tournament, and what its pages must hold to."""

from playwright.sync_api import expect

from tests.web.desk import Secretary, pairs, win
from tests.web.events.desk_page import DeskPage
from tests.web.events.printing import printed
from tests.web.pages.checks import PHONE, check

TEAM = "<b>Reds"
ONLY_THE_FIRST_HALL = """
    let halls = 0;
    window.WebSocket = class extends WebSocket {
        set onmessage(hear) {
            super.onmessage = (event) => (JSON.parse(event.data).type === "hall" && halls++) || hear(event);
        }
    };
"""


def test_a_latecomer_an_absent_side_a_withdrawal_and_the_paper(server, open_page):
    secretary = Secretary(server, pairs(3), format="knockout", seeded=True)
    desk = DeskPage(open_page(server.url + secretary.path, reduced_motion="reduce"))
    page = desk.page
    desk.start_round(1)
    assert desk.drawn() == ["A2 & B2", "A3 & B3", "A1 & B1"]

    desk.tap("Tournament menu")
    desk.tap("Add entrants")
    desk.sheet.get_by_label("Names").fill("Late & a1")
    desk.tap("Enter them")
    expect(page.get_by_text("Line 1")).to_be_visible()
    page.evaluate("async () => (await import('/static/js/sheet.js')).refreshSheet()")
    assert page.get_by_text("Line 1").is_visible()
    desk.sheet.get_by_label("Names").fill("Late & Later")
    desk.submit("Enter them")
    assert desk.drawn() == ["A2 & B2", "A3 & B3", "A1 & B1", "Late & Later"]

    page.evaluate("print = () => {}")
    desk.tap("Print")
    desk.submit("Result slips for round 1")
    (slips,) = printed(page)
    assert (slips.count("Signed by the losers"), "Standings" in slips) == (2, False)

    desk.open_match(1)
    desk.tap("A2 & B2", desk.sheet)
    desk.submit("Record the forfeit")
    desk.tap("Late & Later")
    desk.tap("Withdraw", desk.sheet)
    expect(desk.sheet).to_contain_text("Their match (Table 2) is forfeited.")
    desk.submit("Withdraw")
    desk.start_round(2)
    assert desk.drawn() == ["A1 & B1", "A3 & B3"]
    win(server, seat=2, points=130)
    expect(page.locator(".champion")).to_contain_text("A3 & B3")
    (sheet,) = printed(page)
    assert "1 A3 & B3 2 0 +150 180 0" in sheet
    assert "Print" not in sheet


def test_a_table_that_was_freed_just_now_takes_the_next_match(server, open_page):
    secretary = Secretary(server, pairs(2), format="swiss", rounds=2)
    secretary.do("start-round", round=1)
    desk = DeskPage(open_page(server.url + secretary.path, reduced_motion="reduce"))
    desk.page.add_init_script(ONLY_THE_FIRST_HALL)
    desk.page.reload()
    desk.type_result(1, 100, 20)
    desk.start_round(2)
    assert server.api.get("/tables/1").json()["game"]["phase"] != "game-over"
    assert server.api.get("/hall").json()["tables"][0]["availability"] == "held"


def test_a_watcher_changes_nothing_and_every_page_keeps_names_as_text(start_server, open_page):
    server = start_server(lan=True)
    secretary = Secretary(server, f"{TEAM}: <b>Zoë & Ben\n{pairs(3)}", name="<b>Cup", minutes=30)
    secretary.do("start-round", round=1)
    secretary.do("result", round=1, match=2, scores=[100, 20])
    address = server.url + secretary.path

    watching = f"{address}?token={server.token('watch')}"
    phone = DeskPage(
        open_page(watching, remote=True, viewport=PHONE, locale="fr-FR", reduced_motion="reduce")
    )
    expect(phone.page.locator(".round-clock.time")).to_contain_text("29:")
    check(phone.page)
    phone.open_match(1)
    expect(phone.sheet.get_by_role("link")).to_have_attribute("href", "/?table=1")
    expect(phone.sheet.locator("form")).to_have_count(0)

    desk = DeskPage(open_page(address, reduced_motion="reduce"))
    desk.open_match(1)
    expect(desk.sheet.locator("form")).to_have_count(1)
    check(desk.page)
    for path, words in (
        (f"{secretary.path}/tv", TEAM),
        ("/tournaments", "<b>Cup"),
        ("/tournaments/new", "Open the tournament"),
        ("/?table=1", "<b>Cup"),
    ):
        desk.page.goto(server.url + path)
        expect(desk.page.locator("main")).to_contain_text(words)
        check(desk.page)


def test_the_tv_turns_its_pages_and_says_when_time_is_up(server, open_page):
    secretary = Secretary(server, pairs(24).replace("A", "María del Carmen Ortega y Gasset "), minutes=30)
    secretary.do("start-round", round=1)
    tv = open_page(f"{server.url}/favicon.ico")
    tv.clock.install()
    tv.goto(f"{server.url}{secretary.path}/tv")
    ranks = tv.locator("td.rank")
    expect(ranks).to_have_text([str(rank) for rank in range(1, 9)])
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert tv.locator(".tv-side").evaluate_all("all => all.every((e) => e.scrollHeight < e.clientHeight + 4)")
    tv.clock.fast_forward("30:01")
    expect(ranks).not_to_have_text([str(rank) for rank in range(1, 9)])
    expect(tv.locator(".round-clock.is-up")).to_be_visible()

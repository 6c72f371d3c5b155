"""A teacher's lesson, from the class list to the printed report."""

from playwright.sync_api import expect

from tests.web.events.printing import printed
from tests.web.pages.checks import PHONE, check
from tests.web.pages.dashboard import Dashboard, play


def test_a_lesson_from_the_class_list_to_the_printed_report(server, open_page):
    teacher = Dashboard(open_page(f"{server.url}/class", viewport=PHONE, reduced_motion="reduce"))
    page = teacher.page
    page.get_by_label("class’s name").fill("3B")
    page.get_by_label("Pupils", exact=True).fill("Sam\n<b>Ana\nSam\nBen")
    page.get_by_role("spinbutton", name="Base").fill("4")
    teacher.tap("2")
    teacher.tap("Start the games")
    seated = page.locator(".seating-plan ol li")
    expect(seated).to_have_text(["1Sam", "2<b>Ana", "1Sam (2)", "2Ben"])
    check(page)

    play(server, "4-4", table="2")
    tablet = Dashboard(open_page(f"{server.url}/?table=2"))
    answer = tablet.page.get_by_label("Your answer")
    answer.fill("7")
    answer.press("Enter")
    expect(tablet.verdict).to_contain_text("Not quite")
    expect(tablet.scores).to_have_text(["0", "0"])
    answer.fill("8")
    answer.press("Enter")
    expect(tablet.scores).to_have_text(["2", "0"])
    play(server, "4-4")
    server.command("sum", move=1, answer=8)
    play(server, "6-1")

    page.reload()
    expect(page.get_by_label("class’s name")).to_have_value("3B")
    teacher.touch(page.get_by_role("link", name="Report"))
    expect(page.get_by_role("heading", name="Class report · 3B")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(4)
    check(page)
    (sheet,) = printed(page)
    # Games, right, wrong, not tried, scoring moves, fouls.
    for row in ("<b>Ana 1 0 0 0 0 1", "Sam 1 1 0 0 1 0", "Sam (2) 1 0 1 0 1 0 4 + 4 = 8 (typed 7)"):
        assert row in sheet

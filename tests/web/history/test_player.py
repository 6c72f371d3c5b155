"""A player's own page."""

from playwright.sync_api import expect

from tests.web.history.games import store
from tests.web.pages.checks import MARKUP, PHONE, check


def paper(players, result, day, event):
    tags = {"Variant": "partners", "Players": players, "Date": day, "Event": event, "Result": result}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items())


def test_a_players_charts_follow_the_event_and_the_table_is_a_spreadsheet(server, open_page):
    store(
        server,
        paper(f"Ana, Ben, {MARKUP}, Di", "200-150", "2026-03-01", "Cup"),
        paper(f"Ana, Ben, Di, {MARKUP}", "40-210", "2026-03-02", "Cup"),
        paper("Ana, Ben, Cy, Di", "205-0", "2026-03-03", "League"),
    )
    page = open_page(f"{server.url}/history?view=players", viewport=PHONE)
    page.get_by_label("Event").select_option("Cup")
    expect(page.get_by_role("link", name="Cy", exact=True)).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "\nAna,2,2,1,50,120," in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("link", name="Ana", exact=True).click()
    totals = page.locator(".totals strong")
    expect(totals).to_have_text(["2", "50%", "240", "360"])
    dots = page.locator(".line-chart .points_for title")
    expect(dots).to_have_text(["1 Mar 2026: 200", "2 Mar 2026: 40"])
    partners, opponents = (page.get_by_role("region", name=name) for name in ("Partners", "Head to head"))
    expect(partners.locator("tr", has_text=MARKUP).get_by_role("cell")).to_have_text(["1 – 0", "200 – 150"])
    expect(opponents.locator("tr", has_text="Ben").get_by_role("cell")).to_have_text(["1 – 1", "120 – 180"])
    check(page)

    page.get_by_label("Event").select_option("")
    expect(totals).to_have_text(["3", "67%", "445", "360"])

import pytest
from playwright.sync_api import expect

from referee.records.history import PictureSettings
from tests.web.accessibility import serious_faults
from tests.web.history.games import MARKUP_NAMES, record, store


@pytest.fixture
def open_history(server, open_page):
    def open_(query="", **options):
        return open_page(f"{server.url}/history{query}", reduced_motion="reduce", **options)

    return open_


def rows(page):
    return page.locator(".stored-games li")


def test_games_are_found_by_player_variant_and_date(server, open_history):
    store(
        server,
        record("Ana, Ben", "2024.03.01"),
        record("Ana, Carla", "2024.03.02", "draw"),
        record(", ".join(MARKUP_NAMES), "2024.03.03"),
    )
    page = open_history(timezone_id="America/Los_Angeles")
    expect(rows(page)).to_contain_text([MARKUP_NAMES[0], "Carla", "Ben"])
    expect(page.get_by_role("heading", level=2).first).to_contain_text("3 March 2024")
    expect(page.locator("main :is(b, script, img)")).to_have_count(0)
    assert serious_faults(page) == []

    page.get_by_role("combobox", name="Player").select_option("Ana")
    expect(rows(page)).to_have_count(2)
    page.get_by_role("combobox", name="Variant").select_option("draw")
    expect(rows(page)).to_have_count(1)
    page.reload()
    expect(rows(page)).to_contain_text(["Carla"])
    expect(page.get_by_role("combobox", name="Player")).to_have_value("Ana")
    page.get_by_label("To", exact=True).fill("2024-03-01")
    expect(page.get_by_role("heading", name="No game matches")).to_be_visible()
    page.get_by_role("button", name="Clear").press("Enter")
    expect(rows(page)).to_have_count(3)
    page.get_by_label("From").fill("2024-03-03")
    expect(rows(page)).to_have_count(1)
    rows(page).get_by_role("link").press("Enter")
    expect(page.locator(".laid")).to_have_count(1)


def test_deleting_asks_first_and_leaves_no_empty_last_page(server, open_history):
    store(server, *[record()] * 26)
    page = open_history()
    page.get_by_role("button", name="Older").click()
    expect(page.locator(".pager")).to_contain_text("26–26 of 26")
    page.get_by_role("button", name="Delete").press("Enter")
    expect(page.get_by_role("button", name="Keep it")).to_be_focused()
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    assert server.club.archive.games().total == 26
    page.get_by_role("button", name="Delete").press("Enter")
    page.get_by_role("button", name="Delete the game").press("Enter")
    expect(page.locator(".pager")).to_have_text("25 games")
    expect(rows(page)).to_have_count(25)


def test_good_records_are_imported_and_a_bad_one_names_its_line(open_history):
    page = open_history()
    texts = {"bad.dom": record() + "2 nonsense\n", "<b>good.dom": record("Zoë, Ben")}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").press("Enter")
    chooser.value.set_files(
        [{"name": name, "mimeType": "", "buffer": text.encode("utf-16")} for name, text in texts.items()]
    )
    expect(page.locator(".imported .tone-foul")).to_contain_text("line 7")
    expect(page.locator(".imported .tone-legal")).to_contain_text("<b>good.dom was imported. Zoë and Ben")
    expect(rows(page)).to_have_count(1)


def test_each_player_has_wins_averages_and_fouls(server, stored, open_history):
    store(server, record("Ana, Ben"), record("Ana, Ben"), record("Ben, Ana"))
    page = open_history(viewport={"width": 360, "height": 740})
    page.get_by_role("button", name="Players").click()
    figures = page.locator("tbody tr")
    expect(figures.first.locator("> *")).to_have_text(["Ana", "3", "2", "67%", "6.7", "2", "0"])
    page.get_by_role("button", name="Fouls").press("Enter")
    expect(figures.first.locator("th")).to_have_text(MARKUP_NAMES[0])
    expect(figures.first.locator("td").last).to_have_text("1")
    assert serious_faults(page) == []
    page.get_by_role("link", name=MARKUP_NAMES[1]).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP_NAMES[1])


def test_photos_are_turned_off_and_capped_after_a_warning(server, stored, open_history):
    page = open_history()
    page.get_by_role("button", name="Photos").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 photos are stored")
    page.get_by_role("checkbox").uncheck()
    page.get_by_label("Most room for photos").fill("0")
    expect(page.get_by_role("dialog")).to_contain_text("Saving deletes the oldest")
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    storage = server.club.archive.storage()
    assert (storage.pictures, storage.picture_count) == (PictureSettings(keep=False, cap_megabytes=0), 0)


def test_a_watcher_gets_no_photos_and_changes_nothing(server, stored, start_server, open_page):
    server.stop()
    shared = start_server(lan=True)
    page = open_page(shared.link("watch"), remote=True)
    page.get_by_role("link", name="History").click()
    expect(rows(page)).to_have_count(1)
    expect(page.get_by_role("main").get_by_role("button")).to_have_text(["Games", "Players"])
    rows(page).get_by_role("link").click()
    expect(page.locator(".replay-tools button")).to_have_text(["Link to this move", "Export"])
    expect(page.locator(".move-photo")).to_have_count(0)


def test_a_mistyped_address_says_what_is_wrong_and_can_be_cleared(open_history):
    page = open_history("?since=yesterday&offset=-3&language=fr")
    expect(page.get_by_role("alert")).to_contain_text("since")
    page.get_by_role("button", name="Effacer").click()
    expect(page.get_by_role("heading", name="Pas encore de partie")).to_be_visible()

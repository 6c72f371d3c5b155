"""Warnings on import, backups, renaming, correcting a stored game, and links for other devices."""

from playwright.sync_api import expect

from tests.web.history.games import record, store
from tests.web.pages.dashboard import Dashboard


def upload(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def test_a_suspect_record_gets_no_green_tick_and_a_second_copy_is_not_added(server, open_page):
    page = open_page(f"{server.url}/history")
    mistyped = b'[Variant "block"]\n1 6-6\n2 5-1\n'
    upload(page, "Import", "a.dom", mistyped)
    expect(page.locator(".imported .tone-scoring")).to_contain_text("Line 3")
    upload(page, "Import", "b.dom", mistyped)
    expect(page.locator(".imported")).to_contain_text("b.dom is already here")
    expect(page.locator(".stored-games li")).to_have_count(1)


def test_a_backup_is_downloaded_and_restored(server, open_page):
    (game,) = store(server, record())
    page = open_page(f"{server.url}/history")
    page.get_by_role("button", name="Backup").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    backup = download.value.path().read_bytes()
    server.club.delete_game(game)
    upload(page, "Restore a backup", "club.sqlite3", backup)
    expect(page.get_by_role("dialog")).to_contain_text("Games added: 1.")


def test_the_players_tab_follows_its_dates_and_merges_two_spellings(server, open_page):
    store(server, record("Ana, Ben", "2024.03.01"), record("Anna, Cy", "2024.03.02"))
    page = open_page(f"{server.url}/history?view=players&since=2024-03-02")
    names = page.locator(".player-table tbody th")
    expect(names).to_have_text(["Anna", "Cy"])
    page.get_by_role("button", name="Rename Anna").click()
    page.get_by_label("New name").fill("Ana")
    page.get_by_role("button", name="Merge them").click()
    expect(names).to_have_text(["Ana", "Cy"])


def test_a_stored_game_is_corrected_from_its_replay(server, open_page):
    (game,) = store(server, record())
    table = Dashboard(open_page(f"{server.url}/history/{game}", reduced_motion="reduce"))
    table.tap("Correct")
    table.open_move("5-5")
    table.tap("Ben", table.sheet)
    table.tap("Apply")
    expect(table.scores).to_have_text(["0", "10"])
    assert server.club.archive.games().games[0].winners == (2,)


def test_a_link_to_a_move_is_one_that_other_devices_can_open(start_server, open_page):
    server = start_server(proxy_port=0, public_url="https://club.example")
    (game,) = store(server, record())
    page = open_page(f"{server.url}/history/{game}")
    page.get_by_role("button", name="Link to this move").click()
    address = f"https://club.example/history/{game}?token={server.token('watch')}#move=1"
    expect(page.get_by_label("Address")).to_have_value(address)

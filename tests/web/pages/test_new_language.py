"""A translator adds a folder, and touches no code."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

import referee
from tests.dominoref.cli.test_serve import running

POLISH = {
    "grammar.toml": '\ufeff[language]\nname = "Polski"\n',
    "rulings.toml": '[score]\npoints = "{points} {points:punkt|punkty|punktów}"\n',
    "pages/all.toml": """[page]
        "nav.history" = "Historia"
        "history.count" = "{count} {count:gra|gry|gier}"
    """,
}
WORDS = "async ([code, count]) => (await import('/static/js/i18n.js')).t(code, { count })"


def test_a_partial_translation_with_three_plurals_reaches_rulings_and_pages(tmp_path, monkeypatch, open_page):
    shutil.copytree(Path(referee.__file__).parent, tmp_path / "referee")
    for name, text in POLISH.items():
        path = tmp_path / "referee" / "messages" / "pl" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    copy_first = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import dominoref.cli.app as a; a.main()"
    with running("serve", program=("-c", copy_first)) as server:
        game = {"type": "new-game", "variant": "all-fives", "players": ["Ana", "Ben"]}
        for command in (game, {"type": "play", "tile": "5-5", "seat": 1}):
            state = server.api.post("/tables/1/commands?language=pl", json=command)
        assert "10 punktów" in state.text
        assert "Ana plays 5-5" in state.text

        page = open_page(str(server.api.base_url.join("/tables")), locale="pl-PL")
        expect(page.get_by_role("link", name="Historia")).to_be_visible()
        expect(page.get_by_label("Language").locator("option:checked")).to_have_accessible_name("Polski")
        counted = [page.evaluate(WORDS, ["history.count", count]) for count in (1, 2, 5, 22)]
        assert counted == ["1 gra", "2 gry", "5 gier", "22 gry"]
        assert page.evaluate(WORDS, ["history.moves", 2]) == "2 moves"

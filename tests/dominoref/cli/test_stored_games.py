import json

import pytest

from dominoref.cli import app

RECORD = '[Variant "all-fives"]\n[Players "Zoë, Ben"]\n[Date "2026-03-01"]\n[Target "10"]\n1 5-5\n'


@pytest.fixture
def game(cli, tmp_path):
    (tmp_path / "a.dom").write_text(RECORD, encoding="utf-16")
    return json.loads(cli("import", tmp_path / "a.dom", "--json").out)["id"]


def test_games_lists_what_was_imported(cli, game):
    assert " ".join(cli("games").out.splitlines()[1].split()) == (
        f"{game} 2026-03-01 all-fives Zoë 10, Ben 0 Zoë won"
    )
    assert json.loads(cli("games", "--json", "--player", "ben").out)["winners"] == [1]
    assert cli("games", "--since", "2026-03-02").out == "No games found.\n"
    assert cli("games", "--stats").out.splitlines()[1].split() == ["Zoë", "1", "1", "10.0", "1", "0"]


def test_each_data_folder_has_its_own_games(cli, game, tmp_path):
    assert cli("games", "--json", "--data-dir", tmp_path / "other") == (0, "", "")


def test_an_exported_record_checks(cli, game, tmp_path):
    assert cli("export", game[:4], "-o", tmp_path / "b.dom").status == 0
    assert cli("check", tmp_path / "b.dom").status == 0
    assert cli("export").out == (tmp_path / "b.dom").read_text(encoding="utf-8")


@pytest.mark.parametrize(("ending", "start"), [("json", "{"), ("CSV", "move,"), ("html", "<!doctype html")])
def test_the_format_follows_the_files_ending(cli, game, tmp_path, ending, start):
    cli("export", game, "-o", tmp_path / f"b.{ending}")
    assert (tmp_path / f"b.{ending}").read_text(encoding="utf-8-sig").lower().startswith(start)


def test_a_game_is_deleted(cli, game):
    assert cli("games", "--delete", game).out == f"Deleted game {game}.\n"
    assert "No game has been stored" in cli("export").err


def test_the_good_records_of_a_batch_are_still_imported(cli, game, tmp_path):
    finished = cli("import", tmp_path / "missing.dom", tmp_path / "a.dom", "--again")
    assert (finished.status, len(cli("games", "--json").out.splitlines())) == (2, 2)
    assert "missing.dom" in finished.err


def test_a_second_import_says_so_and_a_suspect_line_is_in_the_json(cli, game, tmp_path):
    again = cli("import", tmp_path / "a.dom")
    assert f"already stored, as {game}" in again.out + again.err
    (tmp_path / "b.dom").write_text('[Variant "block"]\n1 6-6\n2 5-1\n')
    (warning,) = json.loads(cli("import", tmp_path / "b.dom", "--json").out)["warnings"]
    assert (warning["code"], warning["line"]) == ("foul", 3)


def test_a_backup_is_restored_into_another_folder(cli, game, tmp_path):
    assert cli("backup", tmp_path / "copy").status == 0
    restoring = ("restore", tmp_path / "copy", "--json", "--data-dir", tmp_path / "other")
    assert [json.loads(cli(*restoring).out)["added"] for _ in range(2)] == [1, 0]


def test_a_player_is_renamed(cli, game):
    assert cli("players", "rename", "zoe", "Zoé").out == "zoe is now Zoé, in 1 game.\n"
    assert cli("players").out.splitlines()[1].split()[0] == "Zoé"


def test_no_name_turns_the_terminals_text_round(cli, tmp_path):
    file = tmp_path / "\u202emod.dom"
    file.write_text(RECORD.replace("Zoë", "Zo\u202eë"), encoding="utf-8")
    commands = [
        ("check", file),
        ("import", file),
        ("games",),
        ("export",),
        ("players", "rename", "\u202ex", "y"),
    ]
    said = "".join(each.out + each.err for each in (cli(*command) for command in commands))
    assert "Zoë" in said and "\u202e" not in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("export", "zzz"), "no game 'zzz'"),
        (("export", "--format", "jsn"), "did you mean 'json'"),
        (("export", "--format", "csv", "--language", "xx"), "'xx'"),
        (("export", "-o", "no/such/folder/a.dom"), "cannot be written"),
        (("export", "-o", "game.txt"), "game.txt names no format"),
        (("games", "--since", "March"), "not a date"),
        (("games", "--delete", ""), "no game ''"),
        (("games", "--data-dir", __file__), "is a file"),
    ],
)
def test_bad_input_gets_one_sentence(cli, game, arguments, words):
    finished = cli(*arguments)
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert words in finished.err


def test_wildcards_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch, capsys):
    club = tmp_path / "club [$$]"
    club.mkdir()
    for name in ("Ana", "Cy"):
        (club / f"{name}.dom").write_text(RECORD.replace("Zoë", name), encoding="utf-8")
    monkeypatch.setattr(app, "_WINDOWS", True)
    monkeypatch.setattr("sys.argv", ["dominoref", "import", "--json", str(club / "*.dom")])
    with pytest.raises(SystemExit) as ended:
        app.main()
    assert (ended.value.code, len(capsys.readouterr().out.splitlines())) == (0, 2)


def test_a_csv_file_has_the_separator_of_the_regions_spreadsheets(cli, game, tmp_path, monkeypatch):
    def first_columns(*options):
        cli("export", "-o", tmp_path / "b.csv", *options)
        return (tmp_path / "b.csv").read_text(encoding="utf-8-sig")[:11]

    monkeypatch.setattr("locale.localeconv", lambda: {"decimal_point": ","})
    assert first_columns() == "move;round;"
    assert first_columns("--separator", "comma") == "move,round,"
    assert "move,round," in cli("export", "--format", "csv").out

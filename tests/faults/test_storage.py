"""A full disk, a read-only folder, a damaged or newer database, and a second server."""

import sqlite3
import subprocess
from contextlib import closing
from queue import Queue

import pytest

from referee.live import Table
from referee.live import commands as do
from referee.records import database
from referee.records.archive import Archive
from referee.records.errors import InUseError, NewerFormatError, StorageError
from tests.faults.disks import fill
from tests.referee.live.tapping import lay, moves, new_table

THREE_MOVES = [(1, "5-5", 10), (2, "5-2", 0), (1, "5-3", 5)]


def resumed_moves(folder):
    with Archive(folder) as archive, Table(archive, "1") as table:
        return moves(table)


def store_a_game(folder):
    with Archive(folder) as archive, new_table(archive=archive, id="1") as table:
        lay(table, "5-5")
    return folder / database.FILE_NAME


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("games*")}


def test_on_a_full_disk_play_goes_on_with_a_warning_and_is_saved_by_itself_once_there_is_room(
    small_disk, monkeypatch
):
    monkeypatch.setattr("referee.live.table.RETRY_SAVE_SECONDS", 0.02)
    with Archive(small_disk) as archive, new_table(archive=archive, id="1") as table:
        filler = fill(small_disk)
        for _ in range(10):
            table.apply(do.Adjust(seat=1, points=1))
            table.apply(do.Undo())
            fill(small_disk)  # A failed write gives back the room that SQLite's log took.
        lay(table, "5-5", "5-2", "5-3")
        assert moves(table) == THREE_MOVES
        assert "not being saved" in table.view().warning
        views = Queue()
        table.subscribe(views.put)
        filler.unlink()
        while views.get(timeout=30).warning:
            pass
        assert archive.games().games[0].scores == (15, 0)
    assert resumed_moves(small_disk) == THREE_MOVES


@pytest.mark.parametrize("has_history", [False, True])
def test_a_server_can_start_on_a_full_disk(small_disk, has_history):
    if has_history:
        store_a_game(small_disk)
    filler = fill(small_disk)
    with Archive(small_disk) as archive, Table(archive, "1") as table:
        assert archive.games().total == has_history
        assert (table.game_id is not None) == has_history
        table.apply(do.NewGame(variant="all-fives"))
        lay(table, "5-5", "5-2", "5-3")
        assert table.view().warning
        filler.unlink()
        table.save()
        assert (table.view().warning, archive.notices) == (None, ())
    assert resumed_moves(small_disk) == THREE_MOVES


def test_in_a_read_only_folder_the_game_resumes_and_is_saved_once_it_can_be(small_disk):
    store_a_game(small_disk)
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    with Archive(small_disk) as archive, Table(archive, "1") as table:
        lay(table, "5-2", "5-3")
        assert table.view().warning
        assert "cannot be written" in archive.problem
        assert archive.games().games[0].moves == 1
        subprocess.run(["mount", "-o", "remount,rw", small_disk], check=True)
        table.save()
        assert (table.view().warning, archive.problem) == (None, None)
    assert resumed_moves(small_disk) == THREE_MOVES


def test_whole_games_played_while_the_folder_cannot_be_made_are_all_saved_later(tmp_path):
    (tmp_path / "stick").write_text("in the way")
    with Archive(tmp_path / "stick" / "games") as archive, new_table(archive=archive, id="1") as table:
        lay(table, "6-6")
        table.apply(do.SameAgain())
        lay(table, "5-5", "5-2", "5-3")
        assert table.view().warning
        (tmp_path / "stick").unlink()
        table.save()
        assert [game.moves for game in archive.games().games] == [3, 1]


def zero_the_middle(data):
    return data[:8192] + bytes(len(data) - 8192)


@pytest.mark.parametrize(
    "damage", [lambda data: b"not a database" * 99, lambda data: data[:5000], zero_the_middle]
)
def test_a_damaged_database_is_set_aside_as_it_is(tmp_path, damage):
    path = store_a_game(tmp_path)
    for _ in range(2):
        path.write_bytes(damaged := damage(path.read_bytes()))
        with Archive(tmp_path) as archive, new_table(archive=archive, id="1") as table:
            lay(table, "5-5", "5-2", "5-3")
            assert table.view().warning is None
            assert "damaged" in archive.notices[0]
        assert damaged in contents(tmp_path).values()
    assert len(contents(tmp_path)) == 3
    assert resumed_moves(tmp_path) == THREE_MOVES


def test_damage_in_a_large_database_is_found_on_use(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "CHECKED_WHOLE_BYTES", 0)
    with Archive(tmp_path) as archive:
        archive.import_record('[Variant "block"]\n1 6-6')
    with closing(sqlite3.connect(archive.database.path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'").fetchone()
    with archive.database.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with Archive(tmp_path) as archive, new_table(archive=archive, id="1") as table:
        lay(table, "5-5", "5-2", "5-3")
        assert (table.view().warning, len(archive.notices)) == (None, 1)
    assert resumed_moves(tmp_path) == THREE_MOVES


def test_the_game_in_play_outlives_its_database(tmp_path):
    with Archive(tmp_path) as archive, new_table(archive=archive, id="1") as table:
        lay(table, "5-5", "5-2")
        for file in tmp_path.glob("games*"):
            file.unlink()
        lay(table, "5-3")
    assert resumed_moves(tmp_path) == THREE_MOVES


def test_one_damaged_game_stops_neither_its_table_nor_the_history(tmp_path, caplog):
    with closing(sqlite3.connect(store_a_game(tmp_path))) as connection, connection:
        connection.execute("""UPDATE moves SET entry = '{"id": 1}' WHERE id = 1""")
    with Archive(tmp_path) as archive, Table(archive, "1") as table:
        assert (table.view().game, archive.games().total) == (None, 1)
        assert "starts with no game" in caplog.text
        with pytest.raises(StorageError, match="damaged"):
            archive.replay(archive.full_id("last"))


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path, cli):
    with closing(sqlite3.connect(store_a_game(tmp_path))) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = contents(tmp_path)
    with pytest.raises(NewerFormatError, match="format 99"):
        Archive(tmp_path)
    assert cli("games", "--data-dir", tmp_path).status == 2
    assert contents(tmp_path) == before


def test_two_servers_share_a_folder_but_never_a_table(tmp_path):
    with Archive(tmp_path) as first, Archive(tmp_path) as second:
        with new_table(archive=first, id="1"), new_table(archive=second, id="2"):
            with pytest.raises(InUseError, match="in use"):
                Table(second, "1")
            assert first.games().total == 2
        Table(second, "1").close()

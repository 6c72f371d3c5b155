"""`evening.sqlite3` was written by 0.1.0, and `evening.json` is what that release showed of it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.live import Table
from referee.live.commands import Correct
from referee.records import migration
from referee.records.archive import Archive
from referee.records.errors import StorageError
from tests.referee.live.tapping import moves
from tests.releases.facts import stored_facts

OLD = Path(__file__).parent / "0.1.0" / "evening.sqlite3"
SHOWN = json.loads(OLD.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "games.sqlite3"))


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_corrected_reopened_watched_and_imported_games_open_whole(file):
    assert sql(file, "PRAGMA user_version") == [(1,)]
    for _ in range(2):
        with Archive(file.parent) as archive:
            assert stored_facts(archive) == SHOWN
    assert sql(file, "PRAGMA user_version") == [(2,)]


def test_it_ends_with_the_tables_of_a_new_database(file, tmp_path):
    with Archive(file.parent), Archive(tmp_path / "new") as new:
        assert new.problem is None
    columns = """SELECT m.type, m.name, c.name, c.type, c."notnull", c.dflt_value
        FROM sqlite_master AS m LEFT JOIN pragma_table_info(m.name) AS c ORDER BY m.name, c.cid"""
    assert sql(file, columns) == sql(new.database.path, columns)


def test_players_get_identities_and_a_date_alone_loses_its_midnight(file):
    with Archive(file.parent) as archive:
        games = {each.name: each.games for each in archive.statistics()}
        assert games == {"ana": 4, "Ben": 3, "José": 1, "Sam": 1, "Sam (2)": 1}
        assert [each.started for each in archive.games().games][-2:] == ["2026-03-02T19:30:00", "2026-03-01"]
        assert archive.import_record(archive.export(archive.games().games[-1].id)).duplicate


def test_the_game_under_way_resumes_and_can_be_corrected(file):
    with Archive(file.parent) as archive, Table(archive, "1") as table:
        assert moves(table)[1] == (2, "5-1", 0)
        table.apply(Correct(move=2, tile="5-2"))
        assert moves(table)[1:3] == [(2, "5-2", 0), (1, "5-3", 5)]


def test_an_old_file_is_restored_from_without_being_changed(file, tmp_path):
    with Archive(tmp_path / "new") as archive:
        assert archive.restore(file).added == len(SHOWN)
        assert stored_facts(archive) == SHOWN
    assert file.read_bytes() == OLD.read_bytes()


def test_a_migration_that_fails_leaves_the_old_file_whole(file, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(migration, "_store", disk_full)
        Archive(file.parent).close()
    assert sql(file, "PRAGMA user_version") == [(1,)]
    with Archive(file.parent) as archive:
        assert stored_facts(archive) == SHOWN


def test_a_damaged_game_keeps_its_events_and_spoils_no_other(file):
    sql(file, "UPDATE events SET event = '{' WHERE game = 1 AND number = 1")
    ((damaged,),) = sql(file, "SELECT id FROM games WHERE number = 1")
    with Archive(file.parent) as archive:
        with pytest.raises(StorageError, match="damaged"):
            archive.replay(damaged)
        assert all(archive.replay(each.id).steps for each in archive.games().games if each.id != damaged)
    assert sql(file, "SELECT DISTINCT game FROM events") == [(1,)]

import sqlite3
from contextlib import closing

import pytest

from referee.live import commands as do
from referee.records.archive import Archive
from referee.values import InputError
from tests.referee.live.tapping import lay, new_table
from tests.releases.facts import stored_facts


@pytest.fixture
def table(archive):
    with new_table(archive=archive, id="1") as playing:
        lay(playing, "5-5", "5-2")
        with playing.writing() as writer:
            writer.attach_picture(1, b"\xff\xd8 the lead \xff\xd9")
        yield playing


@pytest.fixture
def other(tmp_path):
    with Archive(tmp_path / "other") as opened:
        yield opened


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.backup"


def test_a_backup_made_during_play_brings_back_games_photos_and_times_once(archive, table, other, file):
    assert archive.backup(file) == 1
    first, second = other.restore(file), other.restore(file)
    assert (first.added, first.pictures, second.added, second.present, second.pictures) == (1, 1, 0, 1, 0)
    assert (stored_facts(other), other.games()) == (stored_facts(archive), archive.games())


def test_restoring_merges_and_never_takes_a_game_back_in_time(archive, table, other, file):
    other.import_record('[Variant "block"]\n1 6-6\n')
    archive.backup(file)
    other.restore(file)
    lay(table, "5-3")
    assert (archive.restore(file).present, archive.games().games[0].moves) == (1, 3)
    archive.backup(file)
    assert other.restore(file).continued == 1
    assert sorted(game.moves for game in other.games().games) == [1, 3]


def test_a_game_that_was_deleted_by_mistake_comes_back(archive, table, file):
    table.apply(do.EndGame())
    archive.backup(file)
    before = stored_facts(archive)
    archive.delete(table.game_id)
    archive.restore(file)
    assert stored_facts(archive) == before


@pytest.mark.parametrize("spoil", [lambda whole: b"", lambda whole: b"minutes", lambda whole: whole[:5000]])
def test_what_is_no_backup_is_refused(archive, table, other, file, spoil):
    archive.backup(file)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(InputError, match="not a dominoref backup"):
        other.restore(file)


def test_a_newer_backup_is_refused(archive, table, other, file):
    archive.backup(file)
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer"):
        other.restore(file)


def test_a_backup_overwrites_neither_somebodys_file_nor_the_database(archive, table, file):
    file.write_text("the minutes")
    for target in (file, archive.database.path, archive.folder):
        with pytest.raises(InputError):
            archive.backup(target)
    assert (file.read_text(), archive.games().total) == ("the minutes", 1)

"""A copy of the whole database in one file, and merging such a copy back in."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.messages import refusal
from referee.records import pictures, queries, tournament_rows, videos
from referee.records.database import FILE_NAME, Database, open_read_only
from referee.records.duplicates import stored_copy
from referee.records.errors import NewerFormatError, StorageError
from referee.records.game_rows import load_game, revision_of, save_game
from referee.records.history import Restored
from referee.records.schema import APPLICATION_ID, FORMAT_VERSION
from referee.records.scoresheet import Scoresheet
from referee.values import InputError


def write_backup(database: Database, file: Path) -> int:
    """The file appears whole or not at all. The answer is how many games it holds."""
    if file.is_dir() or file.resolve() == database.path.resolve():
        raise InputError(
            f"{file} is {'a folder' if file.is_dir() else 'the database itself'}: name a new file."
        )
    if file.exists() and file.stat().st_size and _format_of(file) is None:
        raise InputError(f"{file} is there already and is no backup, so it is left alone: name another file.")
    try:
        with TemporaryDirectory(prefix=".dominoref-", dir=file.parent) as folder:
            partial = Path(folder) / FILE_NAME
            with database.reading() as source, closing(sqlite3.connect(partial)) as copy:
                try:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                except sqlite3.Error as error:
                    raise StorageError(f"The games cannot be copied to {file}: {error}.") from error
                (games,) = copy.execute("SELECT count(*) FROM games").fetchone()
            partial.replace(file)
    except OSError as error:
        raise StorageError(f"{file} cannot be written: {(error.strerror or str(error)).lower()}.") from error
    return int(games)


def restore(database: Database, file: Path, name: str) -> Restored:
    """Add the games and pictures that are missing. Nothing that is here already is lost."""
    counts = dict.fromkeys(("added", "continued", "present", "damaged", "pictures", "pictures_left_out"), 0)
    with _opened(file, name) as backup, backup.reading() as source:
        for (game_id,) in source.execute("SELECT id FROM games ORDER BY number").fetchall():
            try:
                sheet = load_game(source, game_id).renamed
            except StorageError:
                counts["damaged"] += 1
                continue
            # A game at a time, so that the tables in play are never kept waiting for long.
            with database.writing() as connection:
                outcome, own_id = _merge(connection, sheet)
                counts[outcome] += 1
                if own_id == game_id:
                    added, left_out = pictures.copy_missing(source, connection, game_id)
                    counts["pictures"] += added
                    counts["pictures_left_out"] += left_out
                    videos.copy_missing(
                        source, connection, game_id, database.path.parent / videos.FOLDER_NAME
                    )
        with database.writing() as connection:
            rules = source.execute("SELECT * FROM house_rules")
            connection.executemany("INSERT OR IGNORE INTO house_rules VALUES (?, ?, ?, ?)", rules)
            tournament_rows.copy_missing(source, connection)
    return Restored(**counts)


def _merge(connection: sqlite3.Connection, sheet: Scoresheet) -> tuple[str, str]:
    game_id = sheet.start.game
    if revision_of(connection, game_id) is None:
        if sheet.start.imported and (copy := stored_copy(connection, sheet)):
            return "present", copy.id
        queries.undelete(connection, game_id)
        save_game(connection, sheet)
        return "added", game_id
    try:
        if not _goes_on_from(load_game(connection, game_id).sheet, sheet):
            return "present", game_id
    except StorageError:
        pass  # The copy here is damaged, so the backup's takes its place.
    save_game(connection, sheet)
    return "continued", game_id


def _goes_on_from(own: Scoresheet, other: Scoresheet) -> bool:
    """Whether the other copy is this unfinished game, played further."""
    ours, theirs = ([(e.id, e.action, e.counts) for e in each.now.entries()] for each in (own, other))
    is_further = len(theirs) > len(ours) or other.stopped is not None
    return own.state == "playing" and is_further and theirs[: len(ours)] == ours


@contextmanager
def _opened(file: Path, name: str) -> Iterator[Database]:
    """A copy in today's format, so that the backup itself is never changed."""
    if not file.is_file():
        raise InputError(
            f"{name} is a folder: name the {FILE_NAME} in it."
            if file.is_dir()
            else f"{name}: there is no such backup."
        )
    if (version := _format_of(file)) is None:
        raise refusal("no-backup", name=name)
    if version > FORMAT_VERSION:
        raise refusal("newer-backup", NewerFormatError, name=name)
    with TemporaryDirectory(prefix="dominoref-") as folder:
        try:
            for suffix in ("", "-wal"):
                if Path(f"{file}{suffix}").exists():
                    shutil.copyfile(f"{file}{suffix}", Path(folder) / f"{FILE_NAME}{suffix}")
        except OSError as error:
            raise StorageError(f"{name} cannot be copied to {folder}: {error.strerror}.") from error
        with closing(Database(Path(folder))) as backup:
            if backup.notices:
                raise refusal("no-backup", name=name)
            yield backup


def _format_of(file: Path) -> int | None:
    """None for anything but one of our databases."""
    try:
        with closing(open_read_only(file)) as connection:
            row = connection.execute("SELECT * FROM pragma_user_version, pragma_application_id").fetchone()
    except (sqlite3.Error, OSError):
        return None
    return int(row[0]) if row[1] == APPLICATION_ID else None

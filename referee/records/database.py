"""The SQLite file, and what is done when it is full, read-only, damaged or too new."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from referee.records.errors import NewerFormatError, StorageError
from referee.records.migration import migrate
from referee.records.schema import APPLICATION_ID, FORMAT_VERSION, SCHEMA

FILE_NAME = "games.sqlite3"
BUSY_SECONDS = 1.0
CHECKED_WHOLE_BYTES = 32_000_000
"""A larger file would delay the start, so its damage is found when the damaged part is used."""


class _DamagedError(sqlite3.DatabaseError):
    """Damage that a check of ours found."""


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, _DamagedError) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _connect(target: str) -> sqlite3.Connection:
    return sqlite3.connect(target, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def _check(connection: sqlite3.Connection, check: str) -> None:
    (finding,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
    if finding != "ok":
        raise _DamagedError(finding)


def _create(connection: sqlite3.Connection) -> sqlite3.Connection:
    for statement in SCHEMA:
        connection.execute(statement)
    return connection


def open_read_only(path: Path) -> sqlite3.Connection:
    """Where nobody can have the file open, "immutable" reads it without making a log beside it."""
    log, target = Path(f"{path}-wal"), f"{path.absolute().as_uri()}?mode=ro"
    if log.exists():
        reader = _connect(target)
        try:
            reader.execute("PRAGMA user_version")
        except sqlite3.Error:
            reader.close()
            with suppress(FileNotFoundError):
                if log.stat().st_size:
                    raise
        else:
            return reader
    return _connect(f"{target}&immutable=1")


class Database:
    """One connection writes, and each read has its own, so that a long search never delays a move."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.notices: list[str] = []
        self._lock = threading.RLock()
        self._writer: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._refuse_newer_file()
        if self._exists():
            with suppress(StorageError), self.writing():
                pass

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk by the time that the block ends."""
        with self._lock:
            try:
                with self._opened() as connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield connection
            except (sqlite3.Error, OSError) as error:
                failure = self._failure("written", error)
                # A folder that turns writable again is only noticed by a fresh connection.
                self._close_writer()
                raise failure from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(self._read_only() if self._exists() else _create(_connect(":memory:"))) as reader:
                reader.execute("BEGIN")
                if (version := self._version(reader)) == 0:
                    with closing(_create(_connect(":memory:"))) as empty:
                        yield empty
                elif version < FORMAT_VERSION:
                    with self._migrated_copy(reader) as copy:
                        yield copy
                else:
                    yield reader
        except (sqlite3.Error, OSError) as error:
            raise self._failure("read", error) from error

    def mark(self) -> object:
        """Equal to an earlier mark only if nobody has written since. It costs far less than a read."""
        if self._lock.acquire(blocking=False):
            try:
                if self._writer and not self._writer.in_transaction:
                    (others,) = self._writer.execute("PRAGMA data_version").fetchone()
                    return self._writer, self._writer.total_changes, others, self._current_inode()
            except sqlite3.Error:
                pass
            finally:
                self._lock.release()
        return object()

    def shrink(self) -> None:
        """Give the room that deleted rows took back to the disk, and leave no copy of them in the log."""
        with self._lock, suppress(sqlite3.Error):
            if self._writer:
                self._writer.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE);")

    def close(self) -> None:
        with self._lock:
            self._close_writer()
            if self._copy:
                self._copy.close()
            self._copy = None

    def _close_writer(self) -> None:
        with self._lock:
            if self._writer:
                self._writer.close()
            self._writer = None

    def _exists(self) -> bool:
        return self._current_inode() is not None

    def _current_inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except OSError:
            return None

    def _read_only(self) -> sqlite3.Connection:
        return open_read_only(self.path)

    @contextmanager
    def _migrated_copy(self, reader: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        """An older file that cannot be written is read through a temporary copy in today's format."""
        with self._lock:
            if self._copy is None:
                copy = _connect("")
                reader.backup(copy)
                copy.execute("BEGIN")
                migrate(copy)
                copy.commit()
                self._copy = copy
            yield self._copy

    def _refuse_newer_file(self) -> None:
        with suppress(sqlite3.Error, OSError), closing(self._read_only()) as reader:
            self._version(reader)

    def _version(self, connection: sqlite3.Connection) -> int:
        version, application, objects = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormatError(
                f"{self.path} was written by a newer dominoref (format {version}, and this one reads "
                f"{FORMAT_VERSION}): upgrade, or choose another folder with --data-dir."
            )
        if objects and (application != APPLICATION_ID or version < 1):
            raise _DamagedError("it is not a dominoref database")
        return int(version)

    def _opened(self) -> sqlite3.Connection:
        if self._writer and self._current_inode() != self._inode:
            self.close()
        if self._writer is None:
            try:
                self._open()
            except sqlite3.Error as error:
                if not _is_damage(error):
                    raise
                self._set_aside()
                self._open()
        assert self._writer
        return self._writer

    def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._refuse_newer_file()
        self._writer = connection = _connect(self.path.as_uri())
        seen_before, self._inode = self._inode, self._current_inode()
        is_new = self._version(connection) == 0
        if is_new:
            connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
        elif seen_before != self._inode and self.path.stat().st_size <= CHECKED_WHOLE_BYTES:
            _check(connection, "quick_check")
        for setting in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "fullfsync = ON",  # On macOS, a plain sync stops at the drive's cache.
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            connection.execute(f"PRAGMA {setting}")
        if self._version(connection) < FORMAT_VERSION:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if (version := self._version(connection)) == 0:  # Another process may have got there first.
                    _create(connection)
                elif version < FORMAT_VERSION:
                    migrate(connection)
            self.shrink()

    def _failure(self, verb: str, error: Exception) -> StorageError:
        if _is_damage(error):
            with self._lock, suppress(OSError):
                if self._is_still_damaged():
                    return StorageError(self._set_aside())
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        return StorageError(f"{self.path} cannot be {verb}: {cause[:1].lower()}{cause[1:]}.")

    def _is_still_damaged(self) -> bool:
        """Another thread or process may have put a sound file in its place by now."""
        try:
            with closing(self._read_only()) as reader:
                self._version(reader)
                _check(reader, "integrity_check")
        except sqlite3.Error as error:
            return _is_damage(error)
        return False

    def _set_aside(self) -> str:
        self.close()
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
        names = (self.path.with_name(f"games-damaged-{stamp}-{n}.sqlite3") for n in count(1))
        aside = next(name for name in names if not name.exists())
        self.path.rename(aside)
        for suffix in ("-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        self._inode = None
        self.notices.append(f"{self.path} was damaged, so it is kept as {aside.name} and a new one is begun.")
        return self.notices[-1]

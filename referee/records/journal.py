"""One table's writes to the archive. What cannot be saved now is held, and saved when it can be."""

import json
import logging
import sqlite3
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from secrets import token_hex

from referee.records import pictures, queries
from referee.records.archive import Archive
from referee.records.codec import decode, encode
from referee.records.errors import InUseError, NewerFormatError, NotFoundError, StorageError
from referee.records.events import Renamed
from referee.records.game_rows import Stored, load_game, revision_of, save_game
from referee.records.scoresheet import Scoresheet
from referee.records.table_lock import TableLock
from referee.values import InputError, Point

MAX_UNSAVED_PICTURES = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TableMemory:
    """What a table knows again after a restart, beside its game."""

    name: str = ""
    game: str | None = None
    seq: int = 0
    seats: tuple[Point, ...] = ()
    commands: tuple[str, ...] = ()
    """The ids of the latest commands."""
    camera: str | None = None
    """The camera that somebody moved to it."""
    recording: bool = False


class Journal:
    """A database that was begun afresh gets the whole game at the next move."""

    def __init__(self, archive: Archive, table_id: str | None) -> None:
        self._archive = archive
        self._table_id = table_id
        self._lock: TableLock | None = None
        self._signature, self._saves = token_hex(6), count()
        self._stored: dict[str, Stored] = {}
        self._current_at: object = None
        """The game and the database's mark when it was last found that nobody else had changed it."""
        self._unsaved_games: dict[str, Scoresheet] = {}
        self._unsaved_memory: TableMemory | None = None
        self._unsaved_pictures: deque[tuple[str, int, bytes]] = deque(maxlen=MAX_UNSAVED_PICTURES)
        self.problem: str | None = None
        """Why something is still unsaved."""
        with suppress(StorageError):
            self._lock_table()

    def resume(self) -> tuple[TableMemory, Scoresheet | None]:
        memory = TableMemory()
        try:
            with self._archive.database.reading() as connection:
                row = connection.execute(
                    "SELECT state FROM tables WHERE id = ?", (self._table_id,)
                ).fetchone()
            memory = decode(TableMemory, json.loads(row[0])) if row else memory
            return memory, self.open(memory.game) if memory.game else None
        except NotFoundError:
            return memory, None
        except (InputError, ValueError) as error:
            log.warning("Table %s starts with no game. %s", self._table_id, error)
            return memory, None

    def open(self, game_id: str) -> Scoresheet:
        with self._archive.database.reading() as connection:
            stored = load_game(connection, game_id)
        sheet = stored.renamed
        sheet.now.game  # noqa: B018 (it fails if the game's variant is no longer installed)
        self._stored = {sheet.start.game: stored}
        return sheet

    def current(self, sheet: Scoresheet) -> Scoresheet | None:
        """The game with what others have done to it since: a new name, a correction, or its deletion."""
        game = sheet.start.game
        if game in self._unsaved_games or game not in self._stored:
            return sheet
        if (mark := (game, self._archive.database.mark())) == self._current_at:
            return sheet
        with suppress(InputError):
            with self._archive.database.reading() as connection:
                if (found := revision_of(connection, game)) is None:
                    return None if queries.was_deleted(connection, game) else sheet
            revision, names = found
            if self._is_anothers(game, revision):
                return self.open(game)
            if revision == self._stored[game].revision and names != sheet.start.players:
                return sheet.after(Renamed(names))
            self._current_at = mark
        return sheet

    def write(self, sheets: Iterable[Scoresheet], memory: TableMemory) -> None:
        self._unsaved_games |= {sheet.start.game: sheet for sheet in sheets}
        self._unsaved_memory = memory
        self.flush()

    def add_pictures(self, taken: Iterable[tuple[str, int, bytes]]) -> None:
        """Each is a game's id, a move's id and a JPEG."""
        self._unsaved_pictures.extend(taken)
        self._save_pictures()

    def flush(self) -> None:
        if self._unsaved_games or self._unsaved_memory:
            notices = len(self._archive.notices)
            self._save_moves()
            if self.problem and len(self._archive.notices) > notices:  # A damaged file has just made way.
                log.warning("%s", self._archive.notices[-1])
                self._save_moves()
        self._save_pictures()

    def close(self) -> None:
        self.flush()
        if self._lock:
            self._lock.release()

    def _save_moves(self) -> None:
        try:
            self._lock_table()
            with self._archive.database.writing() as connection:
                saved = {
                    game: self._save_game(connection, sheet) for game, sheet in self._unsaved_games.items()
                }
                self._save_memory(connection)
        except (StorageError, InUseError, NewerFormatError) as error:
            self.problem = str(error)
        else:
            self._stored = {game: stored for game, stored in saved.items() if stored} or self._stored
            self._unsaved_games, self._unsaved_memory, self.problem = {}, None, None

    def _save_game(self, connection: sqlite3.Connection, sheet: Scoresheet) -> Stored | None:
        game, stored = sheet.start.game, self._stored.get(sheet.start.game)
        found = revision_of(connection, game)
        if found is None and queries.was_deleted(connection, game):
            return None
        if found and self._is_anothers(game, found[0]):
            raise StorageError(f"Game {game} has been played on by another dominoref.")
        known = stored.sheet if found and stored and stored.revision == found[0] else None
        return save_game(connection, sheet, known, f"{self._signature}-{next(self._saves)}")

    def _is_anothers(self, game: str, revision: str) -> bool:
        is_known = game in self._stored and self._stored[game].revision == revision
        return not (is_known or revision.startswith(self._signature))

    def _save_pictures(self) -> None:
        """Apart from the moves, which must not be lost for want of room for a picture."""
        if self._unsaved_pictures and not self.problem:
            with suppress(StorageError, NewerFormatError), self._archive.database.writing() as connection:
                while self._unsaved_pictures:
                    pictures.add(connection, *self._unsaved_pictures.popleft())

    def _save_memory(self, connection: sqlite3.Connection) -> None:
        if self._table_id is not None and self._unsaved_memory:
            connection.execute(
                "INSERT INTO tables VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state",
                (self._table_id, json.dumps(encode(self._unsaved_memory))),
            )

    def _lock_table(self) -> None:
        if self._table_id is not None and self._lock is None:
            self._lock = TableLock(self._archive.folder, self._table_id)

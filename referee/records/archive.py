"""The games in one data folder."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Self

from referee.messages import Message, language_named, refusal, say
from referee.records import backups, exports, pictures, players, profiles, queries, tournament_rows
from referee.records.collector import collector_paused
from referee.records.database import Database
from referee.records.dom import Record, read_record, write_record
from referee.records.duplicates import stored_copy
from referee.records.errors import InUseError, NotFoundError, StorageError
from referee.records.game_rows import load_game, revision_of, save_game
from referee.records.hindsight import Hindsight, finished_rounds, rounds_in_hindsight
from referee.records.history import (
    GameList,
    ImportedGame,
    PictureSettings,
    PlayerStatistics,
    RecordWarning,
    RenamedPlayer,
    Replay,
    Restored,
    Storage,
)
from referee.records.imports import is_dated, scoresheet_of
from referee.records.replay import replay_of
from referee.records.scoresheet import Scoresheet
from referee.records.suspects import Suspect
from referee.records.table_lock import TableLock
from referee.records.videos import Videos
from referee.rules.notation import one_line, quoted
from referee.values import InputError, Separator, did_you_mean

EXPORT_FORMATS = ("dom", "json", "csv")


class Archive:
    """Safe to share between threads, and its folder between processes.

    It opens even on a full disk or in a read-only folder. What then cannot be done raises `StorageError`.
    """

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        if self.folder.is_file():
            raise InputError(f"{self.folder} is a file, so it cannot be the data folder.")
        self.database = Database(self.folder)
        self.videos = Videos(self.database, self.folder)
        self.keeps_pictures = True
        with suppress(StorageError):
            self.keeps_pictures = self.storage().pictures.keep

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def notices(self) -> tuple[str, ...]:
        """What the owner should be told, such as that a damaged database was set aside."""
        return tuple(self.database.notices)

    @property
    def problem(self) -> str | None:
        """Why games cannot be saved just now, found by trying."""
        try:
            with self.database.writing() as connection:
                for _ in range(2):  # There and back, since SQLite may skip a write that changes nothing.
                    connection.execute("UPDATE picture_store SET keep = NOT keep")
        except StorageError as error:
            return str(error)
        return None

    def games(
        self,
        player: str | None = None,
        variant: str | None = None,
        since: date | None = None,
        until: date | None = None,
        limit: int = 50,
        offset: int = 0,
        event: str | None = None,
    ) -> GameList:
        """Both dates are included."""
        with self.database.reading() as connection:
            return queries.find_games(
                connection, queries.Search(player, variant, since, until, event), limit, offset
            )

    def full_id(self, name: str) -> str:
        """The game meant by `last`, or by an id or enough of its start."""
        with self.database.reading() as connection:
            return queries.full_id(connection, name)

    def statistics(
        self,
        variant: str | None = None,
        player: str | None = None,
        since: date | None = None,
        until: date | None = None,
        event: str | None = None,
    ) -> tuple[PlayerStatistics, ...]:
        """Over the games that `games` would list. With a player, those are the opponents too."""
        with self.database.reading() as connection:
            return queries.player_statistics(connection, queries.Search(player, variant, since, until, event))

    def profile(self, name: str, search: queries.Search) -> profiles.Profile:
        with self.database.reading() as connection:
            return profiles.profile(connection, name, search)

    def events(self, classes_only: bool = False) -> tuple[str, ...]:
        """The tournaments, classes and records' events that have games here, the latest first."""
        with self.database.reading() as connection:
            return queries.events(connection, classes_only)

    def replay(self, game_id: str, language: str = "en") -> Replay:
        with self.database.reading() as connection:
            game = queries.game_number(connection, game_id)
            moves = {
                move for (move,) in connection.execute("SELECT move FROM pictures WHERE game = ?", (game,))
            }
        return replay_of(
            self.scoresheet(game_id), moves, self.videos.seconds(game_id), language_named(language)
        )

    def hindsight(self, game_id: str) -> tuple[Hindsight, ...]:
        """Every round that is over. None, if the game's variant is no longer installed."""
        sheet = self.scoresheet(game_id)
        with suppress(InputError):
            return tuple(rounds_in_hindsight(sheet, finished_rounds(sheet)))
        return ()

    def record(self, game_id: str) -> Record:
        return exports.record_of(self.scoresheet(game_id))

    def export(
        self, game_id: str, format: str = "dom", language: str = "en", separator: Separator = Separator.COMMA
    ) -> str:
        if format not in EXPORT_FORMATS:
            raise InputError(f"There is no format {quoted(format)}: {did_you_mean(format, EXPORT_FORMATS)}")
        if format == "dom":
            return write_record(self.record(game_id))
        replay = self.replay(game_id, language)
        return exports.as_json(replay) if format == "json" else exports.as_csv(replay, separator)

    def import_record(
        self, data: bytes | str, name: str = "The record", language: str = "en", again: bool = False
    ) -> ImportedGame:
        return self.add(read_record(data, name), language, again)

    @collector_paused()
    def add(self, record: Record, language: str = "en", again: bool = False) -> ImportedGame:
        """Store a record as a game. One that is there already is only recognised, except with `again`."""
        sheet, suspects = scoresheet_of(record)
        with self.database.writing() as connection:
            copy = None if again else stored_copy(connection, sheet, is_dated(record))
            if copy is None:
                save_game(connection, sheet)
        if copy:
            suspects.insert(0, Suspect("duplicate", None, Message("import.duplicate", {"game": copy.id})))
        warnings = tuple(
            RecordWarning(each.code, each.line, say(each.located, language)) for each in suspects
        )
        return ImportedGame(**vars(copy or sheet.summary), duplicate=copy is not None, warnings=warnings)

    def has_had(self, game_id: str) -> bool:
        """Whether such a game is stored, or was until it was deleted."""
        with self.database.reading() as connection:
            return revision_of(connection, game_id) is not None or queries.was_deleted(connection, game_id)

    def delete(self, game_id: str, even_of_a_match: bool = False) -> None:
        """Remove a game with its pictures and video, unless a table plays it or a tournament counts it."""
        with self.database.reading() as connection:
            game = queries.game_number(connection, game_id)
            if not even_of_a_match and (name := tournament_rows.counting_in(connection, game)):
                raise refusal("game-of-a-match", InUseError, name=name)
            playing = connection.execute(
                """SELECT tables.id FROM tables JOIN games ON games.id = json_extract(tables.state, '$.game')
                WHERE number = ? AND games.state = 'playing'""",
                (game,),
            ).fetchall()
        for (table_id,) in playing:
            try:
                TableLock(self.folder, table_id).release()
            except InUseError:
                raise refusal("game-in-play", InUseError, game=game_id, table=table_id) from None
        with self.database.writing() as connection:
            queries.delete_game(connection, game_id)
        self.videos.delete_discarded()
        self.database.shrink()

    def picture(self, game_id: str, picture: int) -> bytes:
        with self.database.reading() as connection:
            found = connection.execute(
                "SELECT jpeg FROM pictures WHERE game = ? AND move = ?",
                (queries.game_number(connection, game_id), str(picture)),
            ).fetchone()
        if found is None:
            raise NotFoundError(f"Game {game_id} has no picture {picture}.")
        return bytes(found[0])

    def pictures(self, game_id: str) -> dict[int, bytes]:
        with self.database.reading() as connection:
            game = queries.game_number(connection, game_id)
            return dict(connection.execute("SELECT move, jpeg FROM pictures WHERE game = ?", (game,)))

    def storage(self) -> Storage:
        with self.database.reading() as connection:
            return pictures.storage(connection)

    def set_pictures(self, settings: PictureSettings) -> None:
        """Turning them off keeps those that were taken, and a cap of 0 removes them."""
        with self.database.writing() as connection:
            pictures.change_settings(connection, settings)
        self.keeps_pictures = settings.keep
        self.database.shrink()

    def table_ids(self) -> tuple[str, ...]:
        """Every table that has been used here, the oldest first."""
        with suppress(StorageError), self.database.reading() as connection:
            return tuple(table for (table,) in connection.execute("SELECT id FROM tables ORDER BY rowid"))
        return ()

    def forget_table(self, table_id: str) -> None:
        """Its games stay in the history."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def scoresheet(self, game_id: str) -> Scoresheet:
        with self.database.reading() as connection:
            return load_game(connection, game_id).renamed

    def rename_player(self, old: str, new: str) -> RenamedPlayer:
        """In every game. If another player has the new name, the two become one."""
        with self.database.writing() as connection:
            return RenamedPlayer(one_line(new), *players.rename(connection, old, new))

    def backup(self, file: Path) -> int:
        """Safe while tables are playing. The answer is how many games the file holds."""
        return backups.write_backup(self.database, file)

    def restore(self, file: Path, name: str | None = None) -> Restored:
        return backups.restore(self.database, file, name or str(file))

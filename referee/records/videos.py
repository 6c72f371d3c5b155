"""The games' video: clips in files under a cap, and the second at which each move can be seen.

Each game has one clock. It runs from the game's start at a live table, and is the film's own for a file.
"""

import json
import os
import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from secrets import token_hex

from referee.messages import refusal
from referee.records.database import Database
from referee.records.errors import NotFoundError, StorageError
from referee.records.pictures import BYTES_PER_MEGABYTE, MAX_CAP_MEGABYTES
from referee.records.queries import game_number
from referee.records.requests import Request
from referee.values import Pose

FOLDER_NAME = "videos"
RESERVED_BYTES = 250_000_000
"""Video leaves this much of the disk free, so that games can still be saved."""
MOST_BYTES_A_SECOND = 312_500
"""What a second of a clip may take."""
_DELETE = "DELETE FROM clips WHERE number = ?"
_OWN_NAME = re.compile(r"[0-9a-f]{16}\.mp4")


@dataclass(frozen=True)
class Cue:
    move: int
    second: float
    layout: tuple[Pose, ...]
    """Where the tiles that everybody may see lay then, in widths of the picture."""


@dataclass(frozen=True)
class Clip:
    id: int
    path: Path
    is_ours: bool
    """Otherwise it is a part of somebody's own film, which is never changed, deleted or sent."""
    start: float
    seconds: float
    bytes: int

    @property
    def end(self) -> float:
        """To the millisecond, as its start is kept, so that the next clip can start exactly there."""
        return round(self.start + self.seconds, 3)

    @property
    def file_starts(self) -> float:
        """The second of the game at which the file begins."""
        return self.start if self.is_ours else 0.0

    @property
    def is_there(self) -> bool:
        try:
            size = self.path.stat().st_size
        except OSError:
            return False
        return self.is_ours or size == self.bytes


@dataclass(frozen=True)
class VideoSettings(Request):
    cap_megabytes: int
    """The oldest clips go first when they take more than this."""


@dataclass(frozen=True)
class VideoStorage:
    cap_megabytes: int
    bytes: int
    seconds: float

    @property
    def cap_bytes(self) -> int:
        return self.cap_megabytes * BYTES_PER_MEGABYTE


class Videos:
    """A clip's row comes before its file and goes before it too, so no file is ever lost track of."""

    def __init__(self, database: Database, data_folder: Path) -> None:
        self._database = database
        self.folder = data_folder.absolute() / FOLDER_NAME

    def clips(self, game_id: str) -> tuple[Clip, ...]:
        """In order, leaving out one that has only just been begun."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT number, file, ours, start, seconds, bytes FROM clips
                WHERE game = ? AND seconds > 0 ORDER BY start""",
                (game_number(connection, game_id),),
            ).fetchall()
        return tuple(
            Clip(number, self.folder / os.fsdecode(file), bool(ours), *rest)
            for number, file, ours, *rest in rows
        )

    def cue(self, game_id: str, move: int) -> Cue | None:
        with self._database.reading() as connection:
            key = game_number(connection, game_id), move
            row = connection.execute(
                "SELECT second, layout FROM cues WHERE game = ? AND move = ?", key
            ).fetchone()
        return Cue(move, row[0], _poses(row[1])) if row else None

    def seconds(self, game_id: str) -> dict[int, float]:
        """Each cued move's."""
        with self._database.reading() as connection:
            game = game_number(connection, game_id)
            return dict(connection.execute("SELECT move, second FROM cues WHERE game = ?", (game,)))

    def add_cues(self, game_id: str, cues: Iterable[Cue]) -> None:
        rows = (
            (cue.move, cue.second, json.dumps(cue.layout, separators=(",", ":")), game_id) for cue in cues
        )
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO cues SELECT number, ?, ?, ? FROM games WHERE id = ?", rows
            )

    def refer_to(self, game_id: str, film: Path, start: float, end: float) -> None:
        """The game is in this part of a film that stays where it is."""
        with self._database.writing() as connection:
            _insert(
                connection, game_id, Clip(0, film.resolve(), False, start, end - start, film.stat().st_size)
            )

    def begin_clip(self, game_id: str, start: float) -> Clip:
        """Its file is still to be written, and `update` then says how far it has got."""
        clip = Clip(0, self.folder / f"{token_hex(8)}.mp4", True, start, 0, 0)
        with self._database.writing() as connection:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            return replace(clip, id=_insert(connection, game_id, clip))

    def update(self, clip: Clip, replaces: Clip | None = None) -> bool:
        """False if the clip is gone, with its game or for want of room."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE clips SET seconds = ?, bytes = ? WHERE number = ?",
                (clip.seconds, clip.bytes, clip.id),
            )
            if replaces and not connection.execute(_DELETE, (replaces.id,)).rowcount:
                connection.execute(_DELETE, (clip.id,))  # It was deleted, or another copy came first.
            _keep_under_cap(connection)
            is_kept = connection.execute("SELECT 1 FROM clips WHERE number = ?", (clip.id,)).fetchall()
        self.delete_discarded()
        return bool(is_kept)

    def discard(self, clip: Clip) -> None:
        with self._database.writing() as connection:
            connection.execute(_DELETE, (clip.id,))
        self.delete_discarded()

    def delete_discarded(self) -> None:
        """The files whose rows have gone. One that cannot be deleted yet, as on Windows, is tried again."""
        with suppress(StorageError):
            with self._database.reading() as connection:
                files = [file for (file,) in connection.execute("SELECT file FROM discarded_clips")]
            for file in files:
                with suppress(OSError):
                    if _OWN_NAME.fullmatch(file):
                        (self.folder / file).unlink(missing_ok=True)
                    with self._database.writing() as connection:
                        connection.execute("DELETE FROM discarded_clips WHERE file = ?", (file,))

    def playable(self, game_id: str, clip_id: int) -> Path:
        for clip in self.clips(game_id):
            if clip.id == clip_id and clip.is_ours and clip.is_there:
                return clip.path
        raise NotFoundError(f"Game {game_id} has no clip {clip_id}.")

    def storage(self) -> VideoStorage:
        with self._database.reading() as connection:
            return _storage(connection)

    def set_cap(self, settings: VideoSettings) -> None:
        if not 0 <= settings.cap_megabytes <= MAX_CAP_MEGABYTES:
            raise refusal("video-cap", most=MAX_CAP_MEGABYTES, given=settings.cap_megabytes)
        with self._database.writing() as connection:
            connection.execute("UPDATE video_store SET cap_megabytes = ?", (settings.cap_megabytes,))
            _keep_under_cap(connection)
        self.delete_discarded()


def copy_missing(
    source: sqlite3.Connection, connection: sqlite3.Connection, game_id: str, folder: Path
) -> None:
    """From a backup: the cues, and those of our clips whose files are in this folder."""
    game, own = game_number(source, game_id), game_number(connection, game_id)
    cues = source.execute("SELECT ?, move, second, layout FROM cues WHERE game = ?", (own, game))
    connection.executemany("INSERT OR IGNORE INTO cues VALUES (?, ?, ?, ?)", cues)
    for file, *figures in source.execute(
        "SELECT file, start, seconds, bytes FROM clips WHERE game = ? AND ours", (game,)
    ):
        is_known = connection.execute("SELECT 1 FROM clips WHERE file = ?", (file,)).fetchall()
        if _OWN_NAME.fullmatch(file) and (folder / file).is_file() and not is_known:
            _insert(connection, game_id, Clip(0, folder / file, True, *figures))


def _insert(connection: sqlite3.Connection, game_id: str, clip: Clip) -> int:
    file = clip.path.name if clip.is_ours else os.fsencode(clip.path)
    row = (game_number(connection, game_id), file, clip.is_ours, clip.start, clip.seconds, clip.bytes)
    return connection.execute("INSERT INTO clips VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0


def _storage(connection: sqlite3.Connection) -> VideoStorage:
    cap, size, seconds = connection.execute(
        "SELECT (SELECT cap_megabytes FROM video_store), total(bytes), total(seconds) FROM clips WHERE ours"
    ).fetchone()
    return VideoStorage(cap, int(size), seconds)


def _keep_under_cap(connection: sqlite3.Connection) -> None:
    while (now := _storage(connection)).bytes > now.cap_bytes:
        connection.execute(
            "DELETE FROM clips WHERE number = (SELECT min(number) FROM clips WHERE ours AND bytes)"
        )


def _poses(text: str) -> tuple[Pose, ...]:
    return tuple(((x1, y1), (x2, y2)) for (x1, y1), (x2, y2) in json.loads(text))

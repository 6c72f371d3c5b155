"""The photo of each move, kept as JPEG bytes under a cap."""

import sqlite3

from referee.messages import refusal
from referee.records.history import PictureSettings, Storage

MAX_PICTURE_BYTES = 2_000_000
MAX_CAP_MEGABYTES = 1_000_000
BYTES_PER_MEGABYTE = 1_000_000


def storage(connection: sqlite3.Connection) -> Storage:
    keep, cap, pictures, size = connection.execute(
        "SELECT keep, cap_megabytes, pictures, bytes FROM picture_store"
    ).fetchone()
    return Storage(PictureSettings(bool(keep), cap), pictures, size)


def change_settings(connection: sqlite3.Connection, settings: PictureSettings) -> None:
    if not 0 <= settings.cap_megabytes <= MAX_CAP_MEGABYTES:
        raise refusal("picture-cap", most=MAX_CAP_MEGABYTES, given=settings.cap_megabytes)
    connection.execute(
        "UPDATE picture_store SET keep = ?, cap_megabytes = ?", (settings.keep, settings.cap_megabytes)
    )
    _keep_under_cap(connection)


def add(connection: sqlite3.Connection, game_id: str, move: int, jpeg: bytes) -> None:
    if storage(connection).pictures.keep and len(jpeg) <= MAX_PICTURE_BYTES:
        connection.execute(
            "INSERT OR IGNORE INTO pictures (game, move, jpeg) SELECT number, ?, ? FROM games WHERE id = ?",
            (move, jpeg, game_id),
        )
        _keep_under_cap(connection)


def copy_missing(source: sqlite3.Connection, connection: sqlite3.Connection, game_id: str) -> tuple[int, int]:
    """From a backup, and pushing none out. The answer is how many fitted, and how many did not."""
    of_the_game = "FROM pictures WHERE game = (SELECT number FROM games WHERE id = ?)"
    present = {move for (move,) in connection.execute(f"SELECT move {of_the_game}", (game_id,))}
    added = left_out = 0
    for move, jpeg in source.execute(f"SELECT move, jpeg {of_the_game} ORDER BY number DESC", (game_id,)):
        if move in present:
            continue
        now = storage(connection)
        if now.picture_bytes + len(jpeg) > now.pictures.cap_megabytes * BYTES_PER_MEGABYTE:
            left_out += 1
            continue
        connection.execute(
            """INSERT INTO pictures SELECT (SELECT coalesce(min(number), 1) - 1 FROM pictures), number, ?, ?
            FROM games WHERE id = ?""",
            (move, jpeg, game_id),
        )
        added += 1
    return added, left_out


def _keep_under_cap(connection: sqlite3.Connection) -> None:
    while (now := storage(connection)).picture_bytes > now.pictures.cap_megabytes * BYTES_PER_MEGABYTE:
        oldest = connection.execute("DELETE FROM pictures WHERE number = (SELECT min(number) FROM pictures)")
        if not oldest.rowcount:
            return

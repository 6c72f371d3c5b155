"""The games that a desk asked for and has not yet had as they stand. The database is the only queue."""

from dominoref.mqtt.messages import GameRecord
from referee.records.archive import Archive
from referee.records.dom import write_record
from referee.records.exports import record_of
from referee.records.game_rows import load_game


def expect(archive: Archive, game: str) -> None:
    with archive.database.writing() as connection:
        connection.execute("INSERT OR IGNORE INTO games_for_desks (game) VALUES (?)", (game,))


def is_expected(archive: Archive, game: str) -> bool:
    with archive.database.reading() as connection:
        return bool(connection.execute("SELECT 1 FROM games_for_desks WHERE game = ?", (game,)).fetchall())


def unsent(archive: Archive) -> dict[str, str]:
    """Their revisions, by id. One that was reopened after the desk had it is among them."""
    with archive.database.reading() as connection:
        rows = connection.execute(
            """SELECT id, revision FROM games_for_desks CROSS JOIN games ON id = game
            WHERE revision != taken AND (state != 'playing' OR taken != '')"""
        )
        return dict(rows.fetchall())


def mark_taken(archive: Archive, game: str, revision: str) -> None:
    with archive.database.writing() as connection:
        connection.execute("UPDATE games_for_desks SET taken = ? WHERE game = ?", (revision, game))


def record_message(archive: Archive, game: str) -> GameRecord:
    with archive.database.reading() as connection:
        stored = load_game(connection, game)
    sheet = stored.renamed
    summary = sheet.summary
    return GameRecord(
        revision=stored.revision or "0",
        state=summary.state,
        players=summary.players,
        scores=summary.scores,
        winners=summary.winners,
        guessed=summary.guessed,
        record=write_record(record_of(sheet)),
    )

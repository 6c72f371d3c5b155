"""What the archive's own upkeep does to stored tournaments, whose state is one JSON object each."""

import json
import sqlite3

from referee.records.codec import json_text
from referee.records.names import folded


def counting_in(connection: sqlite3.Connection, game: int) -> str | None:
    """The name of the tournament whose match this game is."""
    found = connection.execute(
        """SELECT json_extract(tournaments.state, '$.name')
        FROM games JOIN tournament_games ON game = games.id JOIN tournaments ON tournaments.id = tournament
        WHERE number = ?""",
        (game,),
    ).fetchone()
    return str(found[0]) if found else None


def rename_player(connection: sqlite3.Connection, old: str, new: str) -> None:
    for tournament_id, text in connection.execute("SELECT id, state FROM tournaments").fetchall():
        state = json.loads(text)
        for entrant in state.get("entrants", ()):
            entrant["players"] = [new if folded(name) == folded(old) else name for name in entrant["players"]]
        if (renamed := json_text(state)) != text:
            connection.execute(
                "UPDATE tournaments SET state = ?, revision = revision + 1 WHERE id = ?",
                (renamed, tournament_id),
            )


def copy_missing(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Those that are not here, or that went further in the backup."""
    for tournament_id, revision, state in source.execute("SELECT * FROM tournaments").fetchall():
        is_taken = target.execute(
            """INSERT INTO tournaments VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE
            SET revision = excluded.revision, state = excluded.state WHERE excluded.revision > revision""",
            (tournament_id, revision, state),
        ).rowcount
        if is_taken:
            target.execute("DELETE FROM tournament_games WHERE tournament = ?", (tournament_id,))
            games = source.execute("SELECT * FROM tournament_games WHERE tournament = ?", (tournament_id,))
            target.executemany("INSERT OR REPLACE INTO tournament_games VALUES (?, ?, ?)", games)

"""The players of a data folder. Each has one row, under the spelling that was met first."""

import json
import sqlite3
from collections.abc import Sequence

from referee.messages import refusal
from referee.records import tournament_rows
from referee.records.errors import NotFoundError
from referee.records.names import distinct, folded, unaccented
from referee.rules.notation import one_line, quoted, short_line
from referee.rules.seating import MAX_NAME_CHARACTERS


def seat(connection: sqlite3.Connection, game: int, names: Sequence[str]) -> None:
    """Say who sits where in a game."""
    former = [player for (player,) in connection.execute("SELECT player FROM seats WHERE game = ?", (game,))]
    connection.execute("UPDATE games SET players = ? WHERE number = ?", (json.dumps(names), game))
    for number, name in enumerate(distinct(names), 1):
        player = _enrolled(connection, name) if name else None
        connection.execute("UPDATE seats SET player = ? WHERE game = ? AND seat = ?", (player, game, number))
    if any(former):
        forget_those_with_no_game(connection)


def forget_those_with_no_game(connection: sqlite3.Connection) -> None:
    connection.execute(
        "DELETE FROM players WHERE NOT EXISTS (SELECT 1 FROM seats WHERE player = players.number)"
    )


def matching(connection: sqlite3.Connection, name: str) -> list[int]:
    """Whom a search finds. Accents matter only when they are typed, and somebody has just those."""
    exact = _number(connection, name)
    if exact and folded(name) != unaccented(name):
        return [exact]
    rows = connection.execute("SELECT number FROM players WHERE unaccented = ?", (unaccented(name),))
    return [number for (number,) in rows]


def named(connection: sqlite3.Connection, name: str) -> int:
    """Accents may be left out, if only one player is then meant."""
    name = one_line(name)
    alike = matching(connection, name)
    if player := _number(connection, name) or (alike[0] if len(alike) == 1 else None):
        return player
    raise refusal("no-player", NotFoundError, name=quoted(name))


def rename(connection: sqlite3.Connection, old: str, new: str) -> tuple[int, bool]:
    """In every game. The answer is how many there are, and whether they joined those of another player."""
    old, new = (short_line(name, "A player's name", MAX_NAME_CHARACTERS) for name in (old, new))
    if not new:
        raise refusal("empty-name")
    player = named(connection, old)
    (spelling,) = connection.execute("SELECT name FROM players WHERE number = ?", (player,)).fetchone()
    tournament_rows.rename_player(connection, spelling, new)
    heir = _number(connection, new) or player
    met = connection.execute(
        """SELECT id FROM seats AS one JOIN seats AS other USING (game) JOIN games ON number = game
        WHERE one.player = ? AND other.player = ? AND one.seat != other.seat""",
        (player, heir),
    ).fetchone()
    if met:
        raise refusal("two-people", old=quoted(old), new=quoted(new), game=met[0])
    games = connection.execute("UPDATE seats SET player = ? WHERE player = ?", (heir, player)).rowcount
    connection.execute(
        "UPDATE players SET name = ?, folded = ?, unaccented = ? WHERE number = ?",
        (new, folded(new), unaccented(new), heir),
    )
    connection.execute(
        """UPDATE games SET players = json_set(players, '$[' || (seat - 1) || ']', ?)
        FROM seats WHERE game = number AND player = ?""",
        (new, heir),
    )
    forget_those_with_no_game(connection)
    return games, heir != player


def _number(connection: sqlite3.Connection, name: str) -> int | None:
    found = connection.execute("SELECT number FROM players WHERE folded = ?", (folded(name),)).fetchone()
    return int(found[0]) if found else None


def _enrolled(connection: sqlite3.Connection, name: str) -> int | None:
    connection.execute(
        "INSERT OR IGNORE INTO players VALUES (NULL, ?, ?, ?)", (name, folded(name), unaccented(name))
    )
    return _number(connection, name)

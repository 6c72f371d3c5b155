"""The SQL that finds games and sums up the history."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from referee.messages import refusal
from referee.records import players
from referee.records.errors import NotFoundError
from referee.records.history import GameList, GameSummary, PlayerStatistics
from referee.records.names import folded, unaccented
from referee.rules.notation import keyword, one_line, quoted, short_line
from referee.values import InputError

MAX_GAMES_PER_PAGE = 10_000
MAX_OFFSET = 1_000_000_000
MAX_SEARCH_CHARACTERS = 200


def _searched(text: str) -> str:
    return folded(short_line(text, "A search", MAX_SEARCH_CHARACTERS))


def game_number(connection: sqlite3.Connection, game_id: str) -> int:
    found = connection.execute("SELECT number FROM games WHERE id = ?", (_searched(game_id),)).fetchone()
    if found is None:
        raise _no_such_game(game_id)
    return int(found[0])


def full_id(connection: sqlite3.Connection, name: str) -> str:
    start = _searched(name)
    if start == "last":
        rows = connection.execute("SELECT id FROM games ORDER BY number DESC LIMIT 1").fetchall()
        if not rows:
            raise NotFoundError("No game has been stored in this data folder yet.")
    else:
        starting = "SELECT id FROM games WHERE :start != '' AND instr(id, :start) = 1 LIMIT 2"
        rows = connection.execute(starting, {"start": start}).fetchall()
    if len(rows) > 1:
        raise InputError(f"More than one game's id starts with {quoted(name)}: give more of it.")
    if not rows:
        raise _no_such_game(name)
    return str(rows[0][0])


def _no_such_game(name: str) -> InputError:
    return refusal("no-game-stored", NotFoundError, game=quoted(name))


def delete_game(connection: sqlite3.Connection, game_id: str) -> None:
    """Its id is kept, so that a table which still shows it can tell a deletion from a lost file."""
    game = game_number(connection, game_id)
    connection.execute("INSERT OR IGNORE INTO deleted_games SELECT id FROM games WHERE number = ?", (game,))
    connection.execute("DELETE FROM games WHERE number = ?", (game,))
    players.forget_those_with_no_game(connection)


def was_deleted(connection: sqlite3.Connection, game_id: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM deleted_games WHERE id = ?", (game_id,)).fetchall())


def undelete(connection: sqlite3.Connection, game_id: str) -> None:
    connection.execute("DELETE FROM deleted_games WHERE id = ?", (game_id,))


class Search(NamedTuple):
    player: str | None
    variant: str | None
    since: date | None
    until: date | None
    event: str | None = None

    def as_sql(self, connection: sqlite3.Connection) -> tuple[str, list[str]]:
        found = json.dumps(players.matching(connection, _searched(self.player))) if self.player else None
        tests = {
            "games.number IN (SELECT game FROM json_each(?) JOIN seats ON player = value)": found,
            "variant = ?": self.variant and keyword(_searched(self.variant)),
            "event IN (SELECT value FROM json_each(?))": self.event and _spellings(connection, self.event),
            "started >= ?": self.since and self.since.isoformat(),
            "started < ?": self.until and f"{self.until.isoformat()}U",  # U sorts after the T of any time.
        }
        wanted = {test: value for test, value in tests.items() if value}
        return " AND ".join(wanted) or "1", list(wanted.values())


def events(connection: sqlite3.Connection, classes_only: bool = False) -> tuple[str, ...]:
    """One spelling of each."""
    return tuple({unaccented(name): name for name in _event_names(connection, classes_only)}.values())


def _event_names(connection: sqlite3.Connection, classes_only: bool = False) -> list[str]:
    rows = connection.execute(
        f"""SELECT event FROM games WHERE event != '' {"AND classroom" if classes_only else ""}
        GROUP BY event ORDER BY max(started) DESC"""
    )
    return [name for (name,) in rows]


def _spellings(connection: sqlite3.Connection, event: str) -> str:
    wanted = unaccented(one_line(event))
    return json.dumps([name for name in _event_names(connection) if unaccented(name) == wanted])


def find_games(connection: sqlite3.Connection, search: Search, limit: int, offset: int) -> GameList:
    if not 0 <= limit <= MAX_GAMES_PER_PAGE:
        raise InputError(f"A list has up to {MAX_GAMES_PER_PAGE:,} games, so its limit cannot be {limit}.")
    if not 0 <= offset <= MAX_OFFSET:
        raise InputError(f"A list of games cannot start at {offset}.")
    where, values = search.as_sql(connection)
    (total,) = connection.execute(f"SELECT count(*) FROM games WHERE {where}", values).fetchone()
    rows = connection.execute(
        f"""SELECT id, started, variant, state, rounds, moves, incomplete, event,
            (SELECT sum(plays) FROM seats WHERE game = games.number), players, scores, winners, guessed
        FROM games WHERE {where} ORDER BY started DESC, number DESC LIMIT ? OFFSET ?""",
        (*values, limit, offset),
    )
    return GameList(tuple(map(_summary, rows)), total)


def _summary(row: Sequence[Any]) -> GameSummary:
    game, started, variant, state, rounds, moves, incomplete, event, plays, *lists = row
    names, scores, winners, guessed = (tuple(json.loads(stored)) for stored in lists)
    return GameSummary(
        *(game, started, variant, names, scores, winners, state, rounds, moves),
        *(guessed, bool(incomplete), event, plays),
    )


def player_statistics(connection: sqlite3.Connection, search: Search) -> tuple[PlayerStatistics, ...]:
    """Named players only, those with the most wins first. A game with no move counts only if it was won."""
    where, values = search.as_sql(connection)
    rows = connection.execute(
        f"""SELECT name, count(*), sum(state = 'finished'), sum(won),
            round(coalesce(avg(CASE WHEN state = 'finished' AND fingerprint THEN score END), 0), 1),
            sum(plays), sum(scoring_moves), sum(fouls), sum(state = 'finished' AND fingerprint)
        FROM games CROSS JOIN seats ON seats.game = games.number CROSS JOIN players ON players.number = player
        WHERE (fingerprint OR winners != '[]') AND {where}
        GROUP BY player ORDER BY sum(won) DESC, count(*) DESC, folded""",
        values,
    )
    return tuple(PlayerStatistics(*row) for row in rows)

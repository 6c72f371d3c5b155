"""Tournaments in the archive, and the results of their games."""

import json
import logging
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from referee.messages import refusal
from referee.records.archive import Archive
from referee.records.codec import decode, encode, json_text
from referee.records.errors import NotFoundError
from referee.records.game_rows import save_game
from referee.records.scoresheet import Scoresheet
from referee.rules.notation import quoted
from referee.tournaments.model import Match, Tournament
from referee.tournaments.results import Games, Played

TYPED = "typed at the desk"
"""As a game's source, it outranks whatever its machine sends later."""

log = logging.getLogger(__name__)


class TournamentStore:
    def __init__(self, archive: Archive) -> None:
        self._database = archive.database
        self._known: dict[tuple[str, int], Tournament | None] = {}

    def all(self) -> list[Tournament]:
        """The newest first."""
        with self._database.reading() as connection:
            known = {}
            for key in connection.execute("SELECT id, revision FROM tournaments").fetchall():
                if key in self._known:
                    known[key] = self._known[key]
                else:
                    (state,) = connection.execute(
                        "SELECT state FROM tournaments WHERE id = ?", key[:1]
                    ).fetchone()
                    known[key] = _decoded(key[0], state)
        self._known = known
        return sorted(filter(None, reversed(known.values())), key=lambda each: each.created, reverse=True)

    def get(self, tournament_id: str) -> Tournament:
        if found := next((each for each in self.all() if each.id == tournament_id), None):
            return found
        raise refusal("no-tournament", NotFoundError, tournament=quoted(tournament_id))

    def save(self, tournament: Tournament) -> None:
        games = json.dumps([match.game for match in tournament.matches()])
        with self._database.writing() as connection:
            connection.execute(
                """INSERT INTO tournaments VALUES (?, 1, ?)
                ON CONFLICT (id) DO UPDATE SET revision = revision + 1, state = excluded.state""",
                (tournament.id, json_text(encode(tournament))),
            )
            connection.execute(
                """DELETE FROM tournament_games
                WHERE tournament = ? AND game NOT IN (SELECT value FROM json_each(?))""",
                (tournament.id, games),
            )
            connection.execute(
                "INSERT OR IGNORE INTO tournament_games SELECT value, ?, '' FROM json_each(?)",
                (tournament.id, games),
            )

    def delete(self, tournament_id: str) -> None:
        """Its games stay."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM tournaments WHERE id = ?", (tournament_id,))

    def games(self, matches: Iterable[Match]) -> Games:
        """Those of these matches that are stored."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT games.id, state, moves, incomplete OR guessed != '[]',
                    seat, score, won, penalties, forfeited
                FROM json_each(?) CROSS JOIN games ON games.id = value CROSS JOIN seats ON game = number""",
                (json.dumps([match.game for match in matches]),),
            ).fetchall()
        return {game: _played(list(seats)) for game, seats in groupby(sorted(rows), itemgetter(0))}

    def source_of(self, game: str) -> tuple[str, str] | None:
        """A match's tournament, and which revision of another machine's game was taken for it."""
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT tournament, source FROM tournament_games WHERE game = ?", (game,)
            )
            found: tuple[str, str] | None = row.fetchone()
        return found

    def mark_typed(self, game: str) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE tournament_games SET source = ? WHERE game = ?", (TYPED, game))

    def take(self, sheet: Scoresheet, source: str, guessed: Sequence[int]) -> None:
        """Store another machine's game over any earlier copy. Its record does not say what was guessed."""
        game = sheet.start.game
        with self._database.writing() as connection:
            save_game(connection, sheet)
            connection.execute("UPDATE games SET guessed = ? WHERE id = ?", (json.dumps(guessed), game))
            connection.execute("UPDATE tournament_games SET source = ? WHERE game = ?", (source, game))


def _decoded(tournament_id: str, state: str) -> Tournament | None:
    try:
        tournament: Tournament = decode(Tournament, json.loads(state))
    except ValueError:
        log.warning(
            "Tournament %s is damaged, and cannot be read. Its games are in the history.", tournament_id
        )
        return None
    return tournament


def _played(seats: Sequence[Sequence[Any]]) -> Played:
    _, state, moves, doubtful, *_ = seats[0]
    numbers, scores, won, penalties, forfeited = zip(*(row[4:] for row in seats), strict=True)
    return Played(
        state,
        scores,
        tuple(seat for seat in numbers if won[seat - 1]),
        moves > 0,
        bool(doubtful),
        penalties,
        next((seat for seat in numbers if forfeited[seat - 1]), None),
    )

"""A scoresheet to its rows and back.

A move's row holds what it gained and which move it follows, and no totals or place. So a correction rewrites
only the moves whose rulings it changes, and a game takes the same room however often it is corrected.
"""

import json
import sqlite3
from dataclasses import dataclass, fields
from operator import add, attrgetter, sub
from secrets import token_hex
from typing import NamedTuple

from referee.messages import refusal
from referee.records import players
from referee.records.codec import decode, encode, json_text
from referee.records.collector import collector_paused
from referee.records.errors import StorageError
from referee.records.events import Correction, Entry, Renamed, Started, Stopped
from referee.records.queries import game_number
from referee.records.scoresheet import Position, Scoresheet

_ALL_BUT_TOTALS = attrgetter(*(each.name for each in fields(Entry) if each.name != "scores"))


@dataclass(frozen=True)
class _Head:
    start: Started
    stopped: Stopped | None = None
    corrections: tuple[Correction, ...] = ()


class Stored(NamedTuple):
    """A game as its rows have it."""

    sheet: Scoresheet
    revision: str
    """Changes with each save."""
    names: tuple[str, ...]
    """What its players are called now. Renaming one leaves the rows of their games alone."""

    @property
    def renamed(self) -> Scoresheet:
        return self.sheet if self.names == self.sheet.start.players else self.sheet.after(Renamed(self.names))


def revision_of(connection: sqlite3.Connection, game_id: str) -> tuple[str, tuple[str, ...]] | None:
    """A game's revision and its players' names, if it is stored."""
    row = connection.execute("SELECT revision, players FROM games WHERE id = ?", (game_id,)).fetchone()
    return (row[0], tuple(json.loads(row[1]))) if row else None


@collector_paused()
def load_game(connection: sqlite3.Connection, game_id: str) -> Stored:
    game = game_number(connection, game_id)
    revision, names, text = connection.execute(
        "SELECT revision, players, head FROM games LEFT JOIN heads ON game = number WHERE number = ?", (game,)
    ).fetchone()
    rows = dict(connection.execute("SELECT follows, entry FROM moves WHERE game = ?", (game,)))
    try:
        head: _Head = decode(_Head, json.loads(text))
        position, last, highest = Scoresheet.begin(head.start).now, 0, 0
        while rows:
            stored = json.loads(rows.pop(last))
            gains = stored.pop("gains", None)
            stored["scores"] = tuple(map(add, position.scores, gains)) if gains else position.scores
            position = position.then(decode(Entry, stored))
            last, highest = stored["id"], max(highest, stored["id"])
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise refusal("damaged-game", StorageError, game=game_id) from error
    sheet = Scoresheet(position, highest + 1, head.stopped, head.corrections)
    return Stored(sheet, revision, tuple(json.loads(names)))


def save_game(
    connection: sqlite3.Connection, sheet: Scoresheet, known: Scoresheet | None = None, revision: str = ""
) -> Stored:
    """`known` is the game as the database has it, so that only what differs is written."""
    summary, revision = sheet.summary, revision or token_hex(8)
    connection.execute(
        """INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET scores = excluded.scores, winners = excluded.winners,
            state = excluded.state, rounds = excluded.rounds, moves = excluded.moves,
            guessed = excluded.guessed, incomplete = excluded.incomplete,
            fingerprint = excluded.fingerprint, revision = excluded.revision""",
        (
            *(summary.id, summary.started, summary.variant),
            *map(json.dumps, (summary.players, summary.scores, summary.winners)),
            *(summary.state, summary.rounds, summary.moves),
            *(json.dumps(summary.guessed), summary.incomplete, sheet.now.fingerprint, revision),
            *(summary.event, sheet.start.classroom),
        ),
    )
    game = game_number(connection, summary.id)
    teams = {seat: team[0] for team in sheet.start.teams for seat in team}
    figures = enumerate(zip(summary.scores, sheet.now.tallies, strict=True), 1)
    connection.executemany(
        """INSERT INTO seats VALUES (?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (game, seat) DO UPDATE SET score = excluded.score, won = excluded.won,
            plays = excluded.plays, scoring_moves = excluded.scoring_moves, fouls = excluded.fouls,
            penalties = excluded.penalties, forfeited = excluded.forfeited""",
        (
            (game, seat, score, seat in summary.winners, *tally, teams.get(seat, seat))
            for seat, (score, tally) in figures
        ),
    )
    if known is None or known.start.players != summary.players:
        players.seat(connection, game, summary.players)
    if known is None or _head(known) != _head(sheet):
        connection.execute(
            "INSERT OR REPLACE INTO heads VALUES (?, ?)", (game, json_text(encode(_head(sheet))))
        )
    if known is None:
        connection.execute("DELETE FROM moves WHERE game = ?", (game,))
    _save_moves(connection, game, sheet.now, known.now if known else None)
    return Stored(sheet, revision, summary.players)


def _head(sheet: Scoresheet) -> _Head:
    return _Head(sheet.start, sheet.stopped, sheet.corrections)


class _Row(NamedTuple):
    follows: int
    gains: tuple[int, ...]
    entry: Entry

    def is_like(self, other: "_Row | None") -> bool:
        if other is None or self[:2] != other[:2]:
            return False
        return self.entry is other.entry or bool(_ALL_BUT_TOTALS(self.entry) == _ALL_BUT_TOTALS(other.entry))

    @property
    def text(self) -> str:
        stored = encode(self.entry)
        del stored["scores"]
        return json_text(stored | {"gains": self.gains} if any(self.gains) else stored)


def _save_moves(
    connection: sqlite3.Connection, game: int, new: Position | None, old: Position | None
) -> None:
    new_rows: dict[int, _Row] = {}
    old_rows: dict[int, _Row] = {}
    # Back to the last position that the two share, which for a new move is one step.
    while new is not old:
        if new and (old is None or new.length >= old.length):
            new = _step_back(new, new_rows)
        elif old:
            old = _step_back(old, old_rows)
    changed = (row for move, row in reversed(new_rows.items()) if not row.is_like(old_rows.get(move)))
    connection.executemany(
        """INSERT INTO moves VALUES (?, ?, ?, ?)
        ON CONFLICT (game, id) DO UPDATE SET follows = excluded.follows, entry = excluded.entry""",
        ((game, row.entry.id, row.follows, row.text) for row in changed),
    )
    gone = old_rows.keys() - new_rows.keys()
    connection.executemany("DELETE FROM moves WHERE game = ? AND id = ?", ((game, move) for move in gone))


def _step_back(position: Position, rows: dict[int, _Row]) -> Position | None:
    if (before := position.before) and (entry := position.entry):
        gains = tuple(map(sub, position.scores, before.scores))
        rows[entry.id] = _Row(before.entry.id if before.entry else 0, gains, entry)
    return before

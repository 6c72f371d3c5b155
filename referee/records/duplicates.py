"""Recognise a game that is stored already."""

import sqlite3

from referee.records.errors import StorageError
from referee.records.game_rows import load_game
from referee.records.history import GameSummary
from referee.records.names import unaccented
from referee.records.scoresheet import Scoresheet


def stored_copy(connection: sqlite3.Connection, sheet: Scoresheet, dated: bool = True) -> GameSummary | None:
    """A game with the same rules, players, moves and result and, if this one's date is known, that too."""
    summary = sheet.summary
    candidates = connection.execute(
        """SELECT id FROM games WHERE fingerprint = :fingerprint AND variant = :variant
        AND (instr(started, :when) = 1 OR instr(:when, started) = 1) ORDER BY number""",
        {
            "fingerprint": sheet.now.fingerprint,
            "variant": summary.variant,
            "when": summary.started if dated else "",
        },
    ).fetchall()
    for (game_id,) in candidates:
        try:
            stored = load_game(connection, game_id)
        except StorageError:
            continue
        spellings = ([*map(unaccented, names)] for names in (stored.names, stored.sheet.start.players))
        if [*map(unaccented, summary.players)] in spellings and _is_same_game(stored.sheet, sheet):
            return stored.renamed.summary
    return None


def _is_same_game(one: Scoresheet, other: Scoresheet) -> bool:
    options = one.start.options.keys() & other.start.options.keys()  # A later release may have more.

    def facts(sheet: Scoresheet) -> object:
        start = sheet.start
        return sheet.now.scores, sheet.summary.winners, [start.options[name] for name in options]

    events = {sheet.start.tags.get("Event") for sheet in (one, other)} - {None}
    return facts(one) == facts(other) and len(events) < 2

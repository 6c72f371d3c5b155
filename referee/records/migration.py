"""Bring a database of format 1, which held each game as a list of events, up to format 2.

It works on the stored JSON, so no ruling is made again and no variant has to be installed.
"""

import json
import sqlite3
from typing import Any

from referee.records import fingerprints, players
from referee.records.codec import json_text
from referee.records.schema import GAME_TABLES
from referee.rules.notation import one_line

_Json = dict[str, Any]
_MIDNIGHT = "T00:00:00"
_NEW_COLUMNS = (
    "guessed TEXT NOT NULL DEFAULT '[]'",
    "incomplete INTEGER NOT NULL DEFAULT 0",
    "fingerprint INTEGER NOT NULL DEFAULT 0",
    "revision TEXT NOT NULL DEFAULT ''",
    "event TEXT NOT NULL DEFAULT ''",
    "classroom INTEGER NOT NULL DEFAULT 0",
)


def migrate(connection: sqlite3.Connection) -> None:
    """Within the caller's transaction."""
    connection.execute("ALTER TABLE seats RENAME TO old_seats")
    for statement in (*(f"ALTER TABLE games ADD COLUMN {each}" for each in _NEW_COLUMNS), *GAME_TABLES):
        connection.execute(statement)
    connection.execute(
        """INSERT INTO seats
        SELECT game, seat, NULL, score, won, plays, scoring_moves, fouls, 0, 0, seat FROM old_seats"""
    )
    connection.execute("DROP TABLE old_seats")
    for game, names in connection.execute("SELECT number, players FROM games ORDER BY number").fetchall():
        players.seat(connection, game, [one_line(name) for name in json.loads(names)])
        rows = connection.execute("SELECT event FROM events WHERE game = ? ORDER BY number", (game,))
        try:
            _store(connection, game, *_folded([json.loads(event) for (event,) in rows]))
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # It stays listed as damaged, and its events stay for whoever can mend them.
        connection.execute("DELETE FROM events WHERE game = ?", (game,))
    if not connection.execute("SELECT 1 FROM events LIMIT 1").fetchall():
        connection.execute("DROP TABLE events")
    connection.execute("PRAGMA user_version = 2")


def _folded(events: list[_Json]) -> tuple[_Json, list[_Json]]:
    start, *rest = events
    head: _Json = {"start": start}
    entries: list[_Json] = []
    for event in rest:
        match event["kind"]:
            case "moved":
                entries.append(event["entry"])
            case "amended":
                entries[event["kept"] :] = event["entries"]
            case "watched":
                entries, start["options"]["draws"] = event["entries"], "untold"
            case "stopped":
                head["stopped"] = None if event["state"] == "playing" else event
            case "located":
                for move, pose, _ in event["poses"]:
                    entry = next((each for each in reversed(entries) if each["id"] == move), {})
                    entry["seen"] = entry.get("seen", {}) | {"pose": pose}
    if ":" not in start.get("tags", {}).get("Date", ":"):
        start["when"] = start["when"].removesuffix(_MIDNIGHT)
    return head, entries


def _store(connection: sqlite3.Connection, game: int, head: _Json, entries: list[_Json]) -> None:
    start, rows = head["start"], []
    follows, scores, fingerprint = 0, [0] * len(start["players"]), fingerprints.NO_MOVES
    for entry in entries:
        totals = entry.pop("scores")
        if totals != scores:
            entry["gains"] = [new - old for new, old in zip(totals, scores, strict=True)]
        if not (entry.get("undone") or entry.get("void")):
            action = entry["ruling"]["action"]
            if entry["ruling"].get("again") and entry["ruling"].get("equations"):
                connection.execute(
                    "UPDATE seats SET scoring_moves = scoring_moves + 1 WHERE game = ? AND seat = ?",
                    (game, action["seat"]),
                )
            fingerprint = fingerprints.with_move(
                fingerprint, action["kind"], action.get("seat"), action.get("faces")
            )
        rows.append((game, entry["id"], follows, json_text(entry)))
        follows, scores = entry["id"], totals
    event = one_line(start.get("tags", {}).get("Event", ""))
    connection.execute(
        "UPDATE games SET started = ?, fingerprint = ?, event = ?, classroom = ? WHERE number = ?",
        (start["when"], fingerprint, event, start.get("classroom", False), game),
    )
    partners = ((team[0], game, seat) for team in start["teams"] for seat in team)
    connection.executemany("UPDATE seats SET team = ? WHERE game = ? AND seat = ?", partners)
    connection.execute("INSERT INTO heads VALUES (?, ?)", (game, json_text(head)))
    connection.executemany("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)", rows)

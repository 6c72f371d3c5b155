"""A game as a record, JSON or CSV."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from referee.records.describe import player_names
from referee.records.dom import Closing, Record
from referee.records.dom.checking import implies_block
from referee.records.history import Replay
from referee.records.scoresheet import Scoresheet
from referee.records.spreadsheets import csv_text
from referee.values import Separator
from referee.variants import make_variant

JSON_FORMAT = 1
CSV_COLUMNS = (
    *("move", "round", "seat", "player", "action", "tile", "legal", "reason", "points", "message"),
    *("corrected", "overruled"),
)


def record_of(sheet: Scoresheet) -> Record:
    """The game as it stands after all corrections."""
    start = sheet.start
    tags = {"Date": start.when.replace("T", " ")} | start.tags
    if sheet.result and sheet.result.winners:
        names = player_names(start, "en")
        won = f"Won by {' and '.join(names[seat - 1] for seat in sheet.result.winners)}"
        # An imported record keeps its own words, unless a correction may have outdated them.
        is_as_imported = "Result" in tags and sheet.now.length and not sheet.corrections
        tags["Result"] = tags["Result"] if is_as_imported else won
    actions = tuple(entry.action for entry in sheet.now.entries() if entry.counts)
    variant = make_variant(start.variant, start.options)
    return Record(variant, start.players, actions, tags, closing=_closing(sheet), team_names=start.team_names)


def _closing(sheet: Scoresheet) -> Closing | None:
    if sheet.stopped:
        return Closing.ABANDONED if sheet.state == "abandoned" else Closing.STOPPED
    return Closing.ADJOURNED if implies_block(sheet.now.game) else None


def as_json(replay: Replay) -> str:
    return json.dumps({"format": JSON_FORMAT, **asdict(replay)}, ensure_ascii=False, indent=1) + "\n"


def as_csv(replay: Replay, separator: Separator = Separator.COMMA) -> str:
    players = replay.setup.players
    rows: list[Iterable[object]] = [
        (*CSV_COLUMNS, *(f"score {seat}" for seat in range(1, len(players) + 1)), "guessed")
    ]
    for move in (step.move for step in replay.steps if not step.move.undone):
        results = (result.message for result in (move.round_result, move.game_result) if result)
        cells = (
            *(move.id, move.round, move.seat, players[move.seat - 1] if move.seat else "", move.kind),
            # The brackets stop a spreadsheet from taking 6-4 for a date.
            " ".join(f"[{tile}]" for tile in ((move.tile,) if move.tile else move.tiles)),
            *(move.legal, move.reason, move.points, " ".join((move.message, *results))),
            *(move.corrected, move.overruled, *move.scores, move.seat_guessed or move.order_guessed),
        )
        rows.append(cells)
    return csv_text(rows, separator)

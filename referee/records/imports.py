"""A record as a stored game."""

from dataclasses import replace

from referee.messages import Message
from referee.records.dates import both_readings, read_date
from referee.records.dom import Closing, Record
from referee.records.dom.checking import implies_block, written_steps
from referee.records.dom.reading import at_line
from referee.records.dom.results import StatedResult, stated_result
from referee.records.events import Moved, Started, Stopped
from referee.records.names import distinct
from referee.records.rulings import adjustments_to, entry_of, rule, start_of, stop_for, stop_of
from referee.records.scoresheet import Scoresheet
from referee.records.suspects import Suspect, suspects
from referee.rules import Action, Adjust, Blocked
from referee.rules.notation import quoted


def scoresheet_of(record: Record, game_id: str | None = None) -> tuple[Scoresheet, list[Suspect]]:
    """The game, and whatever in the record deserves a second look."""
    record = replace(record, players=distinct(record.players))
    start = start_of(record.new_game())
    start = replace(start, tags=dict(record.tags), team_names=tuple(record.team_names), imported=True)
    start, doubts = _dated(replace(start, game=game_id or start.game), record)
    position = Scoresheet.begin(start).now
    for move, step in enumerate(written_steps(record), 1):
        position = position.then(entry_of(position, move, step), step.game)
    sheet = _closed(Scoresheet(position, position.length + 1), record)
    return sheet, [*suspects(record, sheet), *doubts]


def is_dated(record: Record) -> bool:
    return read_date(record.tags.get("Date", "")) is not None


def _dated(start: Started, record: Record) -> tuple[Started, list[Suspect]]:
    text, line = record.tags.get("Date", ""), record.tag_lines.get("Date")
    with at_line(record.name, line):
        written = read_date(text)
    if written is None:
        unread = Suspect("unread-date", line, Message("import.unread-date", {"date": quoted(text)}))
        return start, [unread] if text.strip("?./- ") else []
    start = replace(start, when=written.iso)
    if other := written.month_first:
        return start, [Suspect("ambiguous-date", line, both_readings(text, written.moment, other))]
    return start, []


def _closed(sheet: Scoresheet, record: Record) -> Scoresheet:
    closing, last = record.closing, sheet.now
    if last.result or closing is Closing.ADJOURNED:
        return sheet
    if closing is Closing.ABANDONED:
        return sheet.after(Stopped("abandoned"))
    has_no_play = all(isinstance(action, Adjust) for action in record.actions)
    if has_no_play and (stated := stated_result(record)):
        return from_paper(sheet, stated)
    if closing is Closing.STOPPED:
        return sheet.after(stop_of(last))
    return _with(sheet, Blocked()) if implies_block(last.game) else sheet


def from_paper(sheet: Scoresheet, stated: StatedResult) -> Scoresheet:
    """Its scores go in as adjustments, so that they can be corrected like any others."""
    for adjustment in adjustments_to(sheet.now, stated.scores or sheet.now.scores):
        sheet = _with(sheet, adjustment)
    if stated.winners is None:
        return sheet.after(stop_of(sheet.now))
    return sheet.after(stop_for(sheet.now, stated.winners))


def _with(sheet: Scoresheet, action: Action) -> Scoresheet:
    return sheet.after(Moved(rule(sheet.now, sheet.next_id, action)[0]))

"""A record as the events of a stored game."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from referee.records.dom import Closing, Record
from referee.records.dom.checking import implies_block, written_steps
from referee.records.events import Event, Moved, Stopped
from referee.records.rulings import entry_of, rule, start_of
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Blocked, result_of_stopping


def events_of(record: Record) -> list[Event]:
    start = replace(start_of(record.new_game()), tags=dict(record.tags))
    with suppress(ValueError):
        played = datetime.fromisoformat(start.tags.get("Date", "").replace(".", "-").replace("/", "-"))
        start = replace(start, when=played.replace(tzinfo=None).isoformat(timespec="seconds"))
    events: list[Event] = [start]
    position = Scoresheet.begin(start).now
    for move, step in enumerate(written_steps(record), 1):
        entry = entry_of(position, move, step)
        position = position.then(entry, step.game)
        events.append(Moved(entry))
    return events + _closing_events(position, record.closing)


def _closing_events(last: Position, closing: Closing | None) -> list[Event]:
    if last.result or closing is Closing.ADJOURNED:
        return []
    if closing is Closing.STOPPED:
        return [Stopped("finished", result_of_stopping(last.game))]
    if closing is Closing.ABANDONED:
        return [Stopped("abandoned")]
    return [Moved(rule(last, last.length + 1, Blocked())[0])] if implies_block(last.game) else []

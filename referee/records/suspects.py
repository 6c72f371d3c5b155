"""What in an imported record looks like a slip of the pen."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.messages import Message, Value
from referee.records.dom import Record
from referee.records.dom.results import stated_result
from referee.records.events import Entry
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Play
from referee.rules.notation import quoted
from referee.values import Tile


class Suspect(NamedTuple):
    code: str
    line: int | None
    message: Message

    @property
    def located(self) -> Message:
        return (
            Message("import.at-line", {"line": self.line, "what": self.message})
            if self.line
            else self.message
        )


def suspects(record: Record, sheet: Scoresheet) -> Iterator[Suspect]:
    """A foul whose line has the comment `# foul`, as in an export, is taken to have happened."""

    def line_of(entry: Entry) -> int | None:
        return record.lines[entry.id - 1] if entry.id <= len(record.lines) else None

    fouls = [each for each in sheet.now.entries() if each.is_foul and line_of(each) not in record.known_fouls]
    if fouls:
        first = fouls[0]
        cause = _earlier_cause(sheet.now.find(first.id)[0], first)
        message = Message.joined(
            first.ruling.message,
            Message("import.fouls", {"fouls": len(fouls) - 1}) if fouls[1:] else None,
            Message("import.earlier-line", {"line": line_of(cause)}) if cause and line_of(cause) else None,
        )
        yield Suspect("foul", line_of(first), message)
    if contradiction := _against_the_result(record, sheet):
        yield Suspect("result", record.tag_lines.get("Result"), contradiction)


def _earlier_cause(position: Position, foul: Entry) -> Entry | None:
    """A wrong digit on a tile's open half is legal at the time, and fouls a later line."""
    if not isinstance(play := foul.action, Play):
        return None
    laid = position.laid[::-1]
    if same := next((each for each in laid if each.ruling.tile == play.tile), None):
        return same
    if foul.ruling.reason == "out-of-turn":
        return laid[0] if len(laid) == 1 else None
    if foul.join:
        return next((each for each in laid if each.id == foul.join.on), None)
    named = play.contact.tile.faces if play.contact and isinstance(play.contact.tile, Tile) else None
    return next((each for each in laid if each.faces and (not named or each.faces[0] in named)), None)


def _against_the_result(record: Record, sheet: Scoresheet) -> Message | None:
    text, stated, summary = record.tags.get("Result", "").strip("*?- "), stated_result(record), sheet.summary
    values: dict[str, Value] = {"result": quoted(text), "scores": summary.scores}
    if stated is None:
        return Message("import.unread-result", values) if text and not record.actions else None
    if stated.winners in (None, summary.winners) and stated.scores in (None, summary.scores):
        return None
    outcome = sheet.result.message if sheet.result else Message("import.unfinished")
    return Message("import.other-result", values | {"outcome": outcome})

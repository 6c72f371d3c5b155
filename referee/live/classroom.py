"""In a classroom, the latest play's arithmetic, and all that follows from it, waits for the pupil."""

from referee.live.state import TableState
from referee.records.events import Entry

MAX_ANSWERS_KEPT = 10


def held_back(state: TableState) -> Entry | None:
    """The latest play, while its sum or equation is still for its player to give."""
    sheet = state.sheet
    if not (sheet and sheet.start.classroom and not sheet.stopped and (entry := sheet.now.entry)):
        return None
    is_answered = entry.shown or entry.count in entry.answers
    return entry if entry.is_laid and entry.ruling.working and not is_answered else None

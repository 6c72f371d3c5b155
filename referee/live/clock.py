"""The clock of a game with a time limit. It runs from the game's start, and so outlasts a restart."""

from datetime import datetime

from referee.records.scoresheet import Scoresheet
from referee.rules import TimeUp


def seconds_allowed(sheet: Scoresheet | None) -> int | None:
    """None unless a clock is running."""
    if sheet is None or sheet.state != "playing" or sheet.now.game.time_is_up:
        return None
    minutes = sheet.now.game.variant.minutes_allowed()
    # Undoing the call of time lets the players go on without a clock.
    if minutes is None or any(isinstance(entry.action, TimeUp) for entry in sheet.now.entries_back()):
        return None
    return 60 * minutes


def deadline(sheet: Scoresheet | None) -> float | None:
    """When the time runs out, in seconds since 1970."""
    seconds = seconds_allowed(sheet)
    return datetime.fromisoformat(sheet.start.when).timestamp() + seconds if sheet and seconds else None

"""A recorded game, watched from end to end with nobody to ask, as the objects that `referee` prints."""

from collections.abc import Iterator
from typing import Protocol

from dominoref.cli.events import Event, outcome_event, ruling_event
from referee.live.table import Table
from referee.live.watching import Camera, Watcher
from referee.messages import Message, say
from referee.records import events as logged
from referee.records.events import Amended, Amendment, Entry, Moved
from referee.rules import Blocked, EndRound, NextRound, Play, TimeUp
from referee.values import Snapshot


class Footage(Camera, Protocol):
    def __iter__(self) -> Iterator[Snapshot]: ...

    def look_again(self) -> None:
        """Send another snapshot soon, even if nothing changes."""


def commentary(table: Table, footage: Footage, language: str = "en") -> Iterator[Event]:
    """Each ruling as soon as it is saved, with the second or the photo that it came from."""
    unsaid: list[logged.Event] = []
    table.follow(unsaid.append)
    watcher = Watcher(table, footage, can_ask=False)

    def said(snapshot: Snapshot) -> Iterator[Event]:
        moment = {"photo": snapshot.photo} if snapshot.at is None else {"at": round(snapshot.at, 3)}
        while unsaid:
            yield from (event | moment for event in _events(unsaid.pop(0), language))

    snapshot = None
    for snapshot in footage:
        watcher.see(snapshot)
        if watcher.wants_another_look:
            footage.look_again()
        yield from said(snapshot)
    if snapshot:
        watcher.finish()
        yield from said(snapshot)


def _events(event: logged.Event, language: str) -> Iterator[Event]:
    if isinstance(event, Moved):
        yield from _ruling(event.entry, language)
        yield from (outcome_event(outcome, language) for outcome in event.entry.outcomes)
    elif isinstance(event, Amended) and event.how is Amendment.MARK:
        yield from (
            outcome_event(entry.game_result, language) for entry in event.entries if entry.game_result
        )
    elif isinstance(event, Amended):
        yield _amendment(event, language)
        if event.how is not Amendment.TAKE_BACK:
            yield from (outcome_event(each, language) for entry in event.entries for each in entry.outcomes)


def _ruling(entry: Entry, language: str) -> Iterator[Event]:
    if not isinstance(entry.action, Blocked | EndRound | NextRound | TimeUp):
        event = ruling_event(entry.ruling, language, entry.id)
        if isinstance(entry.action, Play) and entry.action.found:
            event["found"] = True
        yield event | {"unsure": True} if entry.seen.unsure else event


def _amendment(amended: Amended, language: str) -> Event:
    """A placement is reported as a `play` only once, so what becomes of it has a name of its own."""
    entry, ruling = amended.entry, amended.entry.ruling
    event: Event = {"event": amended.how.value, "id": entry.id}
    if ruling.tile:
        event |= {"seat": ruling.seat, "tile": str(ruling.tile)}
    if amended.how is Amendment.TAKE_BACK:
        message = Message("table.taken-back", {"tile": str(ruling.tile)})
    elif amended.how is Amendment.UNDO:
        message = Message("table.undo", {"what": ruling.verdict})
    else:
        message = Message.joined(Message(f"table.{amended.how}"), ruling.message)
        event |= {"reason": ruling.reason, "points": ruling.points}
    return event | {"message": say(message, language)}

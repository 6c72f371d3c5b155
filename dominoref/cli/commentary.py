"""A recorded game, watched from end to end with nobody to ask, as the objects that `referee` prints."""

from collections.abc import Iterable, Iterator

from dominoref.cli.events import Event, outcome_event, ruling_event
from referee.live.table import Table
from referee.live.watching import Camera, Watcher
from referee.messages import Message, say
from referee.records import events as logged
from referee.records.events import Amended, Amendment, Entry, Moved, Stopped
from referee.rules import Blocked, EndRound, NextRound, Play, TimeUp
from referee.values import Snapshot


def commentary(
    table: Table, snapshots: Iterable[Snapshot], camera: Camera | None = None, language: str = "en"
) -> Iterator[tuple[Snapshot, list[Event]]]:
    """Each snapshot with the rulings that came of it, as soon as they are saved."""
    unsaid: list[logged.Event] = []
    told: dict[int, Event] = {}
    table.follow(unsaid.append)
    watcher = Watcher(table, camera, can_ask=False)

    def said(snapshot: Snapshot) -> tuple[Snapshot, list[Event]]:
        moment = {"photo": snapshot.photo} if snapshot.at is None else {"at": round(snapshot.at, 3)}
        guessed = bool(table.state.now and table.state.now.guessed_points)
        events = [event | moment for each in unsaid for event in _events(each, language, told)]
        unsaid.clear()
        return snapshot, [
            each | {"guessed": ["score"]} if guessed and "scores" in each else each for each in events
        ]

    snapshot = None
    for snapshot in snapshots:
        watcher.see(snapshot)
        yield said(snapshot)
    if snapshot:
        watcher.finish()
        yield said(snapshot)


def _events(event: logged.Event, language: str, told: dict[int, Event]) -> Iterator[Event]:
    """`told` has what was last said of each play, for a change to one can change those after it."""
    if isinstance(event, Moved):
        told[event.entry.id] = _facts(event.entry)
        yield from _ruling(event.entry, language)
        yield from _outcomes(event.entry, language)
    elif isinstance(event, Amended):
        yield _amendment(event.how, event.entry, language)
        for entry in event.entries:
            before, told[entry.id] = told.get(entry.id), _facts(entry)
            is_changed = entry.id != event.move and before not in (None, told[entry.id])
            if is_changed and (entry.is_laid or entry.is_foul):
                yield _amendment(Amendment.CORRECT, entry, language)
            if event.how is Amendment.MARK:
                yield from [outcome_event(entry.game_result, language)] if entry.game_result else []
            elif event.how is not Amendment.TAKE_BACK:
                yield from _outcomes(entry, language)
    elif isinstance(event, Stopped) and event.result:
        yield outcome_event(event.result, language)


def _ruling(entry: Entry, language: str) -> Iterator[Event]:
    if not isinstance(entry.action, Blocked | EndRound | NextRound | TimeUp):
        found = isinstance(entry.action, Play) and entry.action.found
        yield (
            ruling_event(entry.ruling, language, entry.id)
            | ({"found": True} if found else {})
            | _doubts(entry)
        )


def _outcomes(entry: Entry, language: str) -> Iterator[Event]:
    yield from (outcome_event(outcome, language) for outcome in entry.outcomes)
    if entry.unconfirmed_win:
        yield outcome_event(entry.unconfirmed_win, language) | {"event": "unconfirmed-win"}


def _doubts(entry: Entry) -> Event:
    guesses = {"seat": entry.seen.seat_guessed, "order": entry.seen.order_guessed}
    doubts = {"unsure": entry.seen.unsure, "guessed": [what for what, is_so in guesses.items() if is_so]}
    return {key: doubt for key, doubt in doubts.items() if doubt}


def _facts(entry: Entry) -> Event:
    ruling = entry.ruling
    train = {"train": ruling.placed.train} if ruling.placed and ruling.placed.train else {}
    return {"seat": ruling.seat, "reason": ruling.reason, "points": ruling.points} | train


def _amendment(how: Amendment, entry: Entry, language: str) -> Event:
    """A placement is reported as a `play` only once, so what becomes of it has a name of its own."""
    ruling = entry.ruling
    event: Event = {"event": how.value, "id": entry.id}
    if ruling.tile:
        event |= {"seat": ruling.seat, "tile": str(ruling.tile)}
    if how is Amendment.TAKE_BACK:
        message = Message("table.taken-back", {"tile": str(ruling.tile)})
    elif how is Amendment.UNDO:
        message = Message("table.undo", {"what": ruling.verdict})
    else:
        lead = Message("watching.mark" if how is Amendment.MARK else f"table.{how}")
        message = Message.joined(lead, ruling.message)
        event |= _facts(entry) | _doubts(entry)
    return event | {"message": say(message, language)}

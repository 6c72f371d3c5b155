"""What the caller says after a change."""

from collections.abc import Iterator, Sequence
from secrets import token_hex

from referee.live.classroom import held_back
from referee.live.state import Announcement, TableState
from referee.live.uncalled import uncalled, without_count
from referee.live.view import CallKind
from referee.messages import Message
from referee.records.describe import player_name, result_message, win_question
from referee.records.events import Amended, Amendment, Entry, Event, Located, Moved, Started, Stopped
from referee.rules import Adjust, Blocked, NextRound, Out, Skip, TimeUp
from referee.rules.outcomes import RoundResult

_WEIGHT: tuple[CallKind, ...] = ("notice", "legal", "scoring", "question", "foul", "round", "game")
_NO_CORRECTION = (Amendment.TAKE_BACK, Amendment.MARK)
_Part = tuple[CallKind, Message, Entry | None]


def announcement(before: TableState, after: TableState, events: Sequence[Event]) -> Announcement | None:
    """One call for all that happened together, or the last one if nothing is worth saying."""
    parts = [part for event in events for part in _of_event(event, after)]
    parts = [*_of_the_count(before, after, events), *parts]
    only_marks = all(isinstance(each, Amended) and each.how is Amendment.MARK for each in events)
    if (verdict := held_back(before)) and only_marks and not held_back(after):
        parts.append(("scoring" if verdict.is_rewarded else "legal", _working(verdict), verdict))
        parts += _of_outcomes(verdict)
    parts += _of_the_win(before, after, events)
    if after.proposal and after.proposal != before.proposal:
        parts.append(("notice", proposal_message(after, after.proposal), None))
    parts += [("question", each.message, None) for each in after.questions if each.id > before.last_question]
    if not parts:
        return before.announcement
    kind, _, entry = max(reversed(parts), key=lambda part: _WEIGHT.index(part[0]))
    return Announcement(
        token_hex(6),
        kind,
        Message.joined(*(message for _, message, _ in parts)),
        entry.id if entry else None,
        entry.ruling.seat if entry else None,
        any(isinstance(each, Amended) and each.how not in _NO_CORRECTION for each in events),
    )


def latest_verdict(state: TableState) -> Entry | None:
    """A foul that was taken back is still the latest thing that the referee said."""
    entries = state.now.entries_back() if state.now else ()
    return next((each for each in entries if each.counts and not isinstance(each.action, Skip)), None)


def proposal_message(state: TableState, proposal: Out | Blocked) -> Message:
    if isinstance(proposal, Out) and state.sheet:
        return Message("table.proposal.out", {"player": player_name(state.sheet.start, proposal.seat)})
    return Message("table.proposal.block")


def _of_event(event: Event, state: TableState) -> Iterator[_Part]:
    match event:
        case Started():
            yield "notice", Message("table.new-game", {"title": event.title}), None
        case Stopped(state="playing"):
            yield "notice", Message("table.reopened"), None
        case Stopped(result=result) if result:
            yield "game", result.message, None
        case Moved(entry) if not isinstance(entry.action, Skip):
            yield from _of_entry(entry, state)
        case Amended(how=Amendment.MARK):
            pass
        case Amended() if not (event.how is Amendment.TAKE_BACK and event.entry.undone):
            yield from _of_amendment(event, state)


def _of_the_win(before: TableState, after: TableState, events: Sequence[Event]) -> Iterator[_Part]:
    """A win that has just been held back for a guess, or declared now that the guess is settled."""
    old, new = before.now, after.now
    if not (old and new):
        return
    if new.unconfirmed_win and not old.unconfirmed_win and (win := new.unconfirmed_win.unconfirmed_win):
        yield "question", win_question(new.start, win), None
    marked = (each for each in events if isinstance(each, Amended) and each.how is Amendment.MARK)
    if new.result and not old.result and any(entry.game_result for each in marked for entry in each.entries):
        yield "game", new.result.message, None


def _of_the_count(before: TableState, after: TableState, events: Sequence[Event]) -> Iterator[_Part]:
    """A count that was kept back, now that it has been called or play has gone on."""
    kept, still_kept = uncalled(before), uncalled(after)
    if not kept or (still_kept and still_kept.id == kept.id):
        return
    if kept.ruling.points and all(isinstance(event, Moved | Located) for event in events) and after.sheet:
        player = player_name(after.sheet.start, kept.ruling.seat or 1)
        yield (
            "scoring",
            Message("ruling.count-stands", {"player": player, "points": kept.ruling.points}),
            kept,
        )


def _of_entry(entry: Entry, state: TableState) -> Iterator[_Part]:
    if (kept := uncalled(state)) and kept.id == entry.id:
        entry = without_count(entry)
    ruling, hidden = entry.ruling, held_back(state)
    if hidden and hidden.id == entry.id:
        ask = Message("table.ask-equation" if ruling.equations else "table.ask-sum")
        yield "legal", Message.joined(ruling.verdict, ask), entry
        return
    if not ruling.legal:
        yield "foul", Message("table.foul", {"why": ruling.message}), entry
    elif not isinstance(entry.action, NextRound):
        plain: CallKind = "notice" if isinstance(entry.action, Adjust | TimeUp) else "legal"
        yield "scoring" if ruling.points else plain, ruling.message, entry
    yield from _of_outcomes(entry)
    if isinstance(entry.action, NextRound) and not entry.decided:
        yield "notice", ruling.message, entry


def _of_outcomes(entry: Entry) -> Iterator[_Part]:
    for outcome in entry.outcomes:
        kinds: dict[str, CallKind] = {"round": "round", "game": "game", "bonus": "scoring"}
        said = (
            result_message(outcome, bool(entry.rests_on))
            if isinstance(outcome, RoundResult)
            else outcome.message
        )
        yield kinds.get(outcome.kind, "notice"), said, entry


def _of_amendment(event: Amended, state: TableState) -> Iterator[_Part]:
    entry = event.entry
    if event.how is Amendment.TAKE_BACK:
        yield "notice", Message("table.taken-back", {"tile": str(entry.ruling.tile)}), entry
    elif event.how is Amendment.REVERT:
        yield "notice", Message("table.revert"), entry
    elif entry.counts:
        yield "notice", Message(f"table.{event.how}"), entry
        yield from _of_entry(entry, state)
    else:
        yield "notice", Message("table.undo", {"what": _name_of(entry)}), entry
    later = event.entries[event.entries.index(entry) + 1 :]
    if fouls := sum(each.is_foul and not each.taken_back for each in later):
        yield "notice", Message("table.later-fouls", {"fouls": fouls}), None
    if result := next((each.game_result for each in reversed(later) if each.game_result), None):
        yield "game", result.message, None


def _name_of(entry: Entry) -> Message:
    """A foul's verdict gives a reason, and does not name its tile."""
    ruling = entry.ruling
    return (
        Message("table.tile", {"tile": str(ruling.tile)})
        if ruling.tile and not ruling.legal
        else ruling.verdict
    )


def _working(entry: Entry) -> Message:
    return Message.joined(
        entry.ruling.working,
        Message("ruling.again") if entry.ruling.again and entry.ruling.equations else None,
    )

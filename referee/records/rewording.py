"""Changing the names of players and teams in what was said."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from referee.messages import NAME_VALUES, Message
from referee.messages.message import Value
from referee.records.events import Entry, Started, Stopped
from referee.rules.outcomes import Outcome

_Said = TypeVar("_Said", bound=Outcome)
Rewording = Callable[[Message], Message]


def _as_said(names: Sequence[str]) -> list[Value]:
    return [name or Message("seat", {"number": seat}) for seat, name in enumerate(names, 1)]


def renaming(old: Sequence[str], new: Sequence[str]) -> Rewording:
    """A name that two seats shared is left as it is, since a sentence does not say which was meant."""
    before = _as_said(old)
    changes = [(a, b) for a, b in zip(before, _as_said(new), strict=True) if a != b and before.count(a) == 1]
    return lambda message: _with_names(message, changes)


def naming_teams(start: Started) -> Rewording:
    """Where a sentence lists a whole team, it gets the team's name as well."""
    names, changes = _as_said(start.players), list[tuple[Value, Value]]()
    for seats, team in zip(start.teams, start.team_names, strict=False):
        if team:
            members = tuple(names[seat - 1] for seat in seats)
            changes.append((members, Message("table.team", {"team": team, "players": members})))
    return lambda message: _with_names(message, changes)


def _with_names(message: Message, changes: Sequence[tuple[Value, Value]]) -> Message:
    def changed(value: Value, is_name: bool) -> Value:
        for old, new in changes if is_name else ():
            if value == old:
                return new
        if isinstance(value, Message):
            return _with_names(value, changes)
        return tuple(changed(each, is_name) for each in value) if isinstance(value, tuple) else value

    values: Mapping[str, Value] = {
        key: changed(value, key in NAME_VALUES) for key, value in message.values.items()
    }
    return Message(message.code, values)


def reworded(outcome: _Said, reword: Rewording) -> _Said:
    return replace(outcome, message=reword(outcome.message))


def reworded_entry(entry: Entry, reword: Rewording) -> Entry:
    ruling, win = entry.ruling, entry.unconfirmed_win
    return replace(
        entry,
        ruling=replace(
            ruling, verdict=reword(ruling.verdict), working=ruling.working and reword(ruling.working)
        ),
        outcomes=tuple(reworded(each, reword) for each in entry.outcomes),
        unconfirmed_win=win and reworded(win, reword),
    )


def reworded_stop(stopped: Stopped | None, reword: Rewording) -> Stopped | None:
    return (
        replace(stopped, result=reworded(stopped.result, reword)) if stopped and stopped.result else stopped
    )

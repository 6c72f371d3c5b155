"""Rule again on all the moves that follow a changed one."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from referee.records.events import Amended, Amendment, Entry, Watched
from referee.records.rulings import contact_of, rule, skips_before, with_action
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Action, Game, Out, Play, Skip
from referee.values import InputError, Tile


def amend(sheet: Scoresheet, how: Amendment, changed: Entry, *later: Entry) -> Amended:
    """The event that puts each changed entry in place of the one with its id, and rules again from there."""
    position, _ = sheet.now.find(changed.id)
    while position.before and position.entry and isinstance(position.entry.action, Skip):
        position = position.before
    before = {entry.id: entry for entry in sheet.now.entries(since=position.length)}
    again = _Rehearing(position, sheet.next_id).hear((before | {e.id: e for e in (changed, *later)}).values())
    revised = (
        replace(entry, revision=entry.revision + 1)
        if (entry.id == changed.id and how is not Amendment.MARK)
        or _said(entry) != _said(before.get(entry.id, entry))
        else entry
        for entry in again
    )
    return Amended(how, changed.id, position.length, tuple(revised))


def watched(sheet: Scoresheet) -> Watched:
    """The same game, told as one in which counts are not known: going out is said, and fouls stay out."""
    entries, new_ids = [], count(sheet.next_id)
    for position in reversed(list(sheet.now.back())):
        if entry := position.entry:
            entries.append(replace(entry, taken_back=entry.taken_back or entry.is_foul))
            if entry.is_laid and (ending := position.game.round.ending) and ending.out:
                entries.append(with_action(Entry(next(new_ids), entry.ruling, (), 0), Out(ending.out)))
    opening = Scoresheet.begin(sheet.start.with_draws_untold()).now
    return Watched(tuple(_Rehearing(opening, next(new_ids)).hear(entries)))


def _said(entry: Entry) -> object:
    return entry.counts, entry.ruling.message, entry.outcomes


class _Rehearing:
    """Skips were inferred from the seat that played next, so they are inferred afresh along with it."""

    def __init__(self, position: Position, next_id: int) -> None:
        self._since = position.length
        self._position = position
        self._new_ids = count(next_id)

    def hear(self, entries: Iterable[Entry]) -> list[Entry]:
        skips: list[Entry] = []
        for entry in entries:
            if isinstance(entry.action, Skip) and not entry.undone and self._infers_skips:
                skips.append(entry)
                continue
            if entry.undone:
                self._skip((), skips)
                self._add(replace(entry, void=False))
            else:
                action = self._action(entry)
                self._skip(skips_before(self._position.game, action), skips)
                self._rule(entry, action)
            skips = []
        self._skip((), skips)
        return self._position.entries(self._since)

    @property
    def _infers_skips(self) -> bool:
        return self._position.game.variant.draws == "untold"

    def _action(self, entry: Entry) -> Action:
        action = entry.action
        if not isinstance(action, Play):
            return action
        contact = contact_of(self._position, entry.join) if entry.join and action.contact else None
        return replace(action, faces=entry.faces, cells=entry.cells, contact=contact)

    def _skip(self, needed: Iterable[Skip], logged: list[Entry]) -> None:
        for skip in needed:
            if same := next((entry for entry in logged if entry.action == skip), None):
                logged.remove(same)
                self._rule(same, skip)
            else:
                self._add(*rule(self._position, next(self._new_ids), skip))
        for entry in logged:
            self._add(replace(entry, void=True))

    def _rule(self, entry: Entry, action: Action) -> None:
        try:
            new, game = rule(self._position, entry.id, action, entry.seen)
        except InputError:
            # It was entered with no place, and now there is a choice of them.
            places = self._position.game.places(Tile.of(entry.faces), entry.ruling.seat)
            if not places:
                return self._add(replace(entry, void=True))
            new, game = rule(self._position, entry.id, places[0].play, entry.seen)
        is_off_the_table = entry.taken_back and new.ruling.legal
        is_after_the_end = self._position.result and not new.ruling.legal
        if is_off_the_table or is_after_the_end:
            return self._add(replace(entry, void=True))
        return self._add(
            replace(
                new,
                join=new.join or entry.join,
                corrected=entry.corrected,
                confirmed=entry.confirmed,
                taken_back=entry.taken_back,
                revision=entry.revision,
            ),
            game,
        )

    def _add(self, entry: Entry, game: Game | None = None) -> None:
        if not entry.counts:
            scores, round = self._position.scores, self._position.round
            entry = replace(entry, scores=scores, round=round, outcomes=(), rests_on=(), unconfirmed_win=None)
        self._position = self._position.then(entry, game)

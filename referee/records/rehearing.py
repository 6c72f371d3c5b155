"""Rule again on all the moves that follow a changed one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice

from referee.records.events import Amended, Amendment, Entry, Watched
from referee.records.rulings import contact_of, rule, skips_before, with_action
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Action, Game, NextRound, Out, Play, SeatAction, Skip
from referee.values import InputError, Tile

_KEPT = ("corrected", "confirmed", "taken_back", "revision", "answers", "shown")
"""What a move keeps when it is ruled again."""


def amend(
    sheet: Scoresheet, how: Amendment, changed: Entry, *later: Entry, before: int | None = None
) -> Amended:
    """The event that puts each changed entry in place of the one with its id, and rules again from there.

    The first can be moved back as well, to `before` an earlier move of its round.
    """
    start = _before(sheet, before or changed.id)
    old = {each.entry.id: each for each in _since(start, sheet.now) if each.entry}
    changes = {entry.id: entry for entry in (changed, *later)}
    rehearing, waiting = _Rehearing(start, sheet.next_id), set(changes)
    entries = [position.entry for position in old.values() if position.entry]
    entries.sort(key=lambda entry: before is not None and entry.id != changed.id)
    heard = 0
    for one_round in _by_round(entries):
        now = rehearing.hear(changes.get(entry.id, entry) for entry in one_round)
        heard += len(one_round)
        waiting.difference_update(entry.id for entry in one_round)
        then = old[one_round[-1].id]
        if not waiting and (now.known_game, now.guessed_points) == (then.game, then.guessed_points):
            break  # The change has run its course, so the later rounds stand as they are.
    positions = [*_since(start, now), *list(old.values())[heard:]]
    touched = set() if how is Amendment.MARK else changes.keys()
    again = (_revised(p.entry, old.get(p.entry.id), p.entry.id in touched) for p in positions if p.entry)
    return Amended(how, changed.id, start.length, tuple(again), games=tuple(p.known_game for p in positions))


def fouls_in_round(sheet: Scoresheet, changed: Entry, *later: Entry) -> int:
    """How many moves, from the first of these to the end of its round, would be fouls after the change."""
    start, changes = _before(sheet, changed.id), {entry.id: entry for entry in (changed, *later)}
    entries = next(_by_round(sheet.now.entries(since=start.length)))
    end = _Rehearing(start, sheet.next_id).hear(changes.get(entry.id, entry) for entry in entries)
    return sum(entry.is_foul for entry in end.entries(since=start.length))


def _before(sheet: Scoresheet, move: int) -> Position:
    return before_skips(sheet.now.find(move)[0])


def before_skips(position: Position) -> Position:
    """Where the move that follows was made, before any skips that it brought."""
    while position.before and position.entry and isinstance(position.entry.action, Skip):
        position = position.before
    return position


def _since(start: Position, end: Position) -> list[Position]:
    return list(islice(end.back(), end.length - start.length))[::-1]


def _by_round(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each list ends with the move that deals again."""
    one_round: list[Entry] = []
    for entry in entries:
        one_round.append(entry)
        if isinstance(entry.action, NextRound):
            yield one_round
            one_round = []
    if one_round:
        yield one_round


def _revised(entry: Entry, old: Position | None, touched: bool) -> Entry:
    was = old and old.entry
    if was and (touched or not _says_the_same(entry, was)):
        return replace(entry, revision=was.revision + 1)
    return entry


def _says_the_same(new: Entry, old: Entry) -> bool:
    same_ruling = new.ruling is old.ruling or new.ruling.message == old.ruling.message
    return same_ruling and (new.counts, new.outcomes) == (old.counts, old.outcomes)


def watched(sheet: Scoresheet) -> Watched:
    """The same game, told as one in which counts are not known: going out is said, and fouls stay out."""
    entries, new_ids = [], count(sheet.next_id)
    for position in reversed(list(sheet.now.back())):
        if entry := position.entry:
            entries.append(replace(entry, taken_back=entry.taken_back or entry.is_foul))
            if entry.is_laid and (ending := position.game.round.ending) and ending.out:
                entries.append(with_action(Entry(next(new_ids), entry.ruling, (), 0), Out(ending.out)))
    opening = Scoresheet.begin(sheet.start.with_draws_untold()).now
    return Watched(tuple(_Rehearing(opening, next(new_ids)).hear(entries).entries()))


class _Rehearing:
    """Skips were inferred from the seat that played next, so they are inferred afresh along with it."""

    def __init__(self, position: Position, next_id: int) -> None:
        self._position = position
        self._new_ids = count(next_id)

    def hear(self, entries: Iterable[Entry]) -> Position:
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
        return self._position

    @property
    def _infers_skips(self) -> bool:
        return self._position.game.variant.draws == "untold"

    def _action(self, entry: Entry) -> Action:
        action = entry.action
        if not isinstance(action, Play):
            return action
        contact = contact_of(self._position, entry.join) if entry.join and action.contact else None
        faces, cells = entry.faces, entry.cells
        if (faces, cells, contact) == (action.faces, action.cells, action.contact):
            return action
        return replace(action, faces=faces, cells=cells, contact=contact)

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
        if isinstance(new.action, SeatAction) and new.overruled and new.ruling.legal != entry.ruling.legal:
            # The rules may now agree with whoever overruled them, and must not be reversed again.
            plain = rule(self._position, entry.id, replace(new.action, overruled=False), entry.seen)
            new, game = plain if plain[0].ruling.legal == entry.ruling.legal else (new, game)
        is_off_the_table = entry.taken_back and (new.ruling.legal or entry.ruling.legal)
        is_after_the_end = self._position.result and not new.ruling.legal
        if is_off_the_table or is_after_the_end:
            return self._add(replace(entry, void=True))
        kept = {name: value for name in _KEPT if (value := getattr(entry, name))}
        # On a double, only the old join knows which half it was, and the double may yet be read otherwise.
        contact = partial(contact_of, self._position)
        if entry.join and (new.join is None or contact(new.join) == contact(entry.join)):
            kept["join"] = entry.join
        return self._add(replace(new, **kept) if kept else new, game)

    def _add(self, entry: Entry, game: Game | None = None) -> None:
        if not entry.counts:
            scores, round = self._position.scores, self._position.round
            entry = replace(entry, scores=scores, round=round, outcomes=(), rests_on=(), unconfirmed_win=None)
        self._position = self._position.then(entry, game)

"""Which train a tile is on, and what that says about who laid it."""

import cmath
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import combinations
from math import degrees, exp, prod

from referee.geometry import middle_of
from referee.live.watching.board import Trial
from referee.live.watching.moment import Moment
from referee.records.events import Amendment, Entry
from referee.records.rehearing import amend
from referee.records.rulings import with_action
from referee.records.scoresheet import Position
from referee.rules import MEXICAN, Play, Reason, Train
from referee.values import Pose

POINTING_DEGREES = 25.0
"""A seat's train starts about this near to the way to that seat."""
APART_HALVES = 5.0
"""Only the Mexican train starts so far from the engine."""
MEXICAN_ODDS = 0.45
ASTRAY_ODDS = 0.05
OTHER_TRAIN_ODDS = 0.4
CLOSED_TRAIN_ODDS = 0.01
LET_STAND_ODDS = 0.2
RENAMING_ODDS = 3.0
MOST_LET_STAND = 4
MOST_SWAPS, SWAPS_TRIED = 2, 3


def ways_for(moment: Moment, trial: Trial, seat: int) -> list[Trial]:
    """The legal plays that the tile could be if this seat laid it, the likeliest first."""
    board = moment.board
    ways = [replace(each, play=play) for each in (trial, *trial.others) for play in board.by(seat, each.play)]
    return sorted(ways, key=lambda way: -_odds(moment, way))


def seat_odds(moment: Moment, trial: Trial) -> list[float]:
    """For each seat, how likely it is to have used that place. In a game with no trains, they are equal."""
    if not (moment.board.has_trains and trial.legal):
        return [1.0 for _ in moment.game.seats]
    best = ((seat, ways_for(moment, trial, seat)[:1]) for seat in moment.game.seats)
    return [
        _odds(moment, ways[0]) * (1 if train_of(moment, ways[0].play) == seat else OTHER_TRAIN_ODDS)
        if ways
        else _barred_odds(moment, trial.play, seat)
        for seat, ways in best
    ]


def _barred_odds(moment: Moment, play: Play, seat: int) -> float:
    """A first turn may have ended unseen, and everybody else have passed since."""
    reason = moment.game.apply(replace(play, seat=seat)).ruling.reason if seat == moment.game.turn else None
    return LET_STAND_ODDS if reason == Reason.OWN_TRAIN_FIRST else CLOSED_TRAIN_ODDS


def by_where_it_points(moment: Moment, trial: Trial) -> Play:
    """If it starts a train, that is taken to be whoever's it points to."""
    return max(
        moment.board.on_each_train(trial.play), key=lambda p: _pointing_odds(moment, p.train, trial.pose)
    )


def as_found(moment: Moment, trial: Trial) -> Trial:
    """Nobody saw who laid it."""
    return replace(trial, play=replace(by_where_it_points(moment, trial), seat=None, found=True))


def train_of(moment: Moment, play: Play) -> Train | None:
    on = play.contact.tile if play.contact else None
    return play.train or (moment.game.layout.tiles[on - 1].train if isinstance(on, int) else None)


def rename(moment: Moment) -> None:
    """A train's first tile may point between two seats. Later plays show whose it is."""
    for _ in range(MOST_SWAPS):
        if not _swap_two_names(moment):
            break


def _swap_two_names(moment: Moment) -> bool:
    now = moment.now
    starts = {
        play.train: (entry, play)
        for entry in now.laid
        if isinstance(play := entry.action, Play) and play.train
    }
    if not starts or not (
        now.laid[-1].overruled or any(entry is now.laid[-1] for entry, _ in starts.values())
    ):
        return False
    best, best_odds, as_named = [], RENAMING_ODDS, _closed_odds(now)
    # Each is tried by ruling on the whole round again, so only the likeliest few are.
    for odds, swapped in nlargest(SWAPS_TRIED, _swaps(moment, starts), key=lambda swap: swap[0]):
        if odds / as_named > best_odds:
            changed, after = _letting_stand(moment, swapped)
            borne_out = odds * _closed_odds(after) / as_named
            if len(after.laid) == len(now.laid) and borne_out > best_odds:
                best, best_odds = changed, borne_out
    if best:
        moment.writer.replace_plays(*best)
    return bool(best)


def _swaps(moment: Moment, starts: dict[Train, tuple[Entry, Play]]) -> Iterator[tuple[float, list[Entry]]]:
    """Each way to swap two trains' names, with how much better their first tiles would then point."""
    trains: list[Train] = [*moment.game.seats, MEXICAN]
    for one, other in combinations(trains, 2):
        names = {one: other, other: one}
        old = [each for train, each in starts.items() if train in names and each[0].id in moment.links.poses]
        new = [with_action(entry, replace(play, train=names[play.train or one])) for entry, play in old]
        if new and not any(entry.corrected or entry.confirmed for entry, _ in old):
            before = prod(_start_odds(moment, entry) for entry, _ in old)
            yield prod(_start_odds(moment, entry) for entry in new) / before, new


def _letting_stand(moment: Moment, changed: list[Entry]) -> tuple[list[Entry], Position]:
    """The changes, with a few plays let stand that they put on closed trains, and how the game would be."""
    sheet, laid, changes = moment.writer.sheet, moment.now.laid, {entry.id: entry for entry in changed}
    for _ in range(MOST_LET_STAND + 1):
        changed = [changes[entry.id] for entry in laid if entry.id in changes]
        after = sheet.after(amend(sheet, Amendment.CORRECT, *changed)).now
        kept = {entry.id for entry in after.laid}
        fouled = next((changes.get(entry.id, entry) for entry in laid if entry.id not in kept), None)
        if not (fouled and isinstance(fouled.action, Play)):
            break
        changes[fouled.id] = with_action(fouled, replace(fouled.action, overruled=True))
    return changed, after


def _closed_odds(position: Position) -> float:
    """Of the plays that were let stand, such as those on a train that seemed closed."""
    return float(LET_STAND_ODDS ** sum(entry.overruled for entry in position.laid))


def _start_odds(moment: Moment, start: Entry) -> float:
    assert isinstance(start.action, Play)
    train = start.action.train
    is_anothers = train != MEXICAN and start.ruling.seat not in (None, train)
    return _pointing_odds(moment, train, moment.links.poses[start.id]) * (
        OTHER_TRAIN_ODDS if is_anothers else 1
    )


def _odds(moment: Moment, way: Trial) -> float:
    return _pointing_odds(moment, way.play.train, way.pose)


def _pointing_odds(moment: Moment, train: Train | None, pose: Pose) -> float:
    engine = moment.board.poses[:1]
    if not (isinstance(train, int) and engine and engine[0]):
        return MEXICAN_ODDS if train == MEXICAN else 1.0
    state, (width, height) = moment.writer.state, moment.scene.snapshot.size
    x, y = (state.seat_points or state.seats)[train - 1]
    seat, _ = moment.scene.on_table(((x * width, y * height), (0, 0)))
    hub = complex(*middle_of(engine[0]))
    way = complex(*middle_of(pose)) - hub
    if abs(way) > APART_HALVES:
        return ASTRAY_ODDS * ASTRAY_ODDS
    astray = degrees(cmath.phase(way / (complex(*seat) - hub or 1)))
    return exp(-((astray / POINTING_DEGREES) ** 2) / 2) + ASTRAY_ODDS

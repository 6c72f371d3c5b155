"""Which train a tile is on, and what that says about who laid it."""

import cmath
from dataclasses import replace
from math import degrees, exp

from referee.geometry import middle_of
from referee.live.watching.board import Trial
from referee.live.watching.moment import Moment
from referee.rules import MEXICAN, Play, Train

POINTING_DEGREES = 25.0
"""A seat's train starts about this near to the way to that seat."""
MEXICAN_ODDS = 0.45
ASTRAY_ODDS = 0.05
OTHER_TRAIN_ODDS = 0.4
CLOSED_TRAIN_ODDS = 0.01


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
        else CLOSED_TRAIN_ODDS
        for seat, ways in best
    ]


def as_found(moment: Moment, trial: Trial) -> Trial:
    """Nobody saw who laid it, so a train is whoever's it points to."""
    ways = [replace(trial, play=play) for play in moment.board.on_each_train(trial.play)]
    best = max(ways, key=lambda way: _odds(moment, way))
    return replace(best, play=replace(best.play, seat=None, found=True))


def train_of(moment: Moment, play: Play) -> Train | None:
    on = play.contact.tile if play.contact else None
    return play.train or (moment.game.layout.tiles[on - 1].train if isinstance(on, int) else None)


def _odds(moment: Moment, way: Trial) -> float:
    train, engine = way.play.train, moment.board.poses[:1]
    if not (isinstance(train, int) and engine and engine[0]):
        return MEXICAN_ODDS if train == MEXICAN else 1.0
    state, (width, height) = moment.writer.state, moment.scene.snapshot.size
    x, y = (state.seat_points or state.seats)[train - 1]
    seat, _ = moment.scene.on_table(((x * width, y * height), (0, 0)))
    hub = complex(*middle_of(engine[0]))
    astray = degrees(cmath.phase((complex(*middle_of(way.pose)) - hub) / (complex(*seat) - hub or 1)))
    return exp(-((astray / POINTING_DEGREES) ** 2) / 2) + ASTRAY_ODDS

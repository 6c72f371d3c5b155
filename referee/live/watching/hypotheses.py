"""Weighs every way of giving a round's plays to the seats, by the forward-backward method."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from math import comb, log, prod
from typing import NamedTuple

from referee.values import Tile

LEAST_TURN_ODDS = 0.04
"""When one seat cannot play, its neighbours often cannot either."""
OVERSIGHT_ODDS = 0.12
"""People pass with a tile that fits, and are dealt one too many, so no tile or count rules a seat out."""
STATES_KEPT = 48
NEGLIGIBLE_SHARE = 1e-5

Chances = Sequence[float]


class Holding(NamedTuple):
    """What is known of a hand that never grows."""

    held: int
    lacks: frozenset[Tile] = frozenset()
    """The tiles that would have fitted when it was skipped."""


class State(NamedTuple):
    """All that the plays so far say about the next. Hypotheses that agree on it are merged."""

    last: int = 0
    """Seats count from 0 here."""
    holdings: tuple[Holding, ...] = ()
    """Empty where people draw."""


@dataclass(frozen=True)
class Turn:
    """What the rules allow of one play. Its sequences go by seat, counted on from whoever played before."""

    odds: Chances
    """Of who may lead."""
    skips: Sequence[int]
    """How many seats would be passed over."""
    skip_odds: float
    """Of each, where hands are not counted."""
    laid: Tile | None
    """None for a foul, which stays in the hand."""
    fitting: frozenset[Tile]
    unplayed: frozenset[Tile]
    _outcomes: dict[State, list[tuple[State, float]]] = field(default_factory=dict)

    def after(self, state: State) -> list[tuple[State, float]]:
        """By seat, with its odds. They are kept, for the whole round is weighed again after each play."""
        if state not in self._outcomes:
            self._outcomes[state] = list(_following(state, self))
        return self._outcomes[state]


class Step(NamedTuple):
    turn: Turn
    arm: Chances
    """By seat: how well its arm would explain what was seen."""


class Weighing(NamedTuple):
    chances: list[list[float]]
    """Of each seat, at each step."""
    fit: float
    """The logarithm of how well the steps are explained at all."""


def weigh(start: State, steps: Sequence[Step], ending: Callable[[State], float] = lambda _: 1.0) -> Weighing:
    """`ending` says how well a last state explains the way that the round ended."""
    forward, fit = [{start: 1.0}], 0.0
    moves: list[list[tuple[State, State, float]]] = []
    for step in steps:
        outcomes = ((state, *each) for state in forward[-1] for each in step.turn.after(state))
        moves.append([(before, after, odds * step.arm[after.last]) for before, after, odds in outcomes])
        reached = defaultdict[State, float](float)
        for before, after, odds in moves[-1]:
            reached[after] += forward[-1][before] * odds
        total = sum(reached.values())
        likeliest = nlargest(STATES_KEPT, reached, key=reached.__getitem__)
        forward.append({s: reached[s] / total for s in likeliest if reached[s] > NEGLIGIBLE_SHARE * total})
        fit += log(total)
    chances, later = [], {state: ending(state) for state in forward[-1]}
    for step, earlier, made in zip(steps[::-1], forward[-2::-1], moves[::-1], strict=True):
        seats, onward = [0.0 for _ in step.arm], defaultdict[State, float](float)
        for before, after, odds in made:
            onward[before] += (weight := odds * later.get(after, 0.0))
            seats[after.last] += earlier[before] * weight
        total = sum(seats)
        chances.append([each / total for each in seats])
        later = {state: weight / total for state, weight in onward.items()}
    return Weighing(chances[::-1], fit)


def _following(state: State, turn: Turn) -> Iterator[tuple[State, float]]:
    count = len(turn.odds)
    stuck = [_chance_stuck(each, turn) for each in state.holdings] or [turn.skip_odds] * count
    for seat in range(count):
        skipped = [(seat - 1 - n) % count for n in range(turn.skips[seat - state.last])]
        odds = turn.odds[seat - state.last] * max(prod(stuck[n] for n in skipped), LEAST_TURN_ODDS)
        holdings = list(state.holdings)
        for n in skipped if holdings else ():
            holdings[n] = Holding(holdings[n].held, holdings[n].lacks | turn.fitting)
        if holdings and turn.laid:
            held, lacks = holdings[seat]
            could_have = held > 0 and turn.laid not in lacks
            choices = len(turn.fitting - lacks if could_have else turn.fitting) or 1
            odds *= max((1 - stuck[seat]) * could_have, OVERSIGHT_ODDS) / choices
            holdings[seat] = Holding(held - 1, lacks if could_have else frozenset())
            holdings = [_without(each, turn.laid) for each in holdings]
        yield State(seat, tuple(holdings)), odds


def _without(holding: Holding, laid: Tile) -> Holding:
    return Holding(holding.held, holding.lacks - {laid}) if laid in holding.lacks else holding


def _chance_stuck(holding: Holding, turn: Turn) -> float:
    """That no tile of the hand fits. One that is empty would have ended the round."""
    possible = turn.unplayed - holding.lacks
    count = min(holding.held, len(possible))
    if count <= 0:
        return OVERSIGHT_ODDS
    return max(comb(len(possible - turn.fitting), count) / comb(len(possible), count), OVERSIGHT_ODDS)

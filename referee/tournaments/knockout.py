"""Knockouts: the unbeaten follow a bracket. With two lives, those who have lost once meet each other."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from referee.tournaments import swiss
from referee.tournaments.meetings import Draw, Meetings
from referee.tournaments.model import Entrant
from referee.tournaments.standings import Standing


def bracket_slots(entrants: int) -> list[int]:
    """By seed. The first and second can meet only in the final, and byes fall to the first seeds."""
    seeds = [0]
    while len(seeds) < entrants:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [seeds.index(seed) for seed in range(entrants)]


def draw(alive: Sequence[Standing], lives: int, met: Meetings) -> Draw:
    beaten = [each.entrant for each in alive if each.lost and lives > 1]
    unbeaten = [each.entrant for each in alive if each.entrant not in beaten]
    if len(alive) == 2:
        return _in_the_bracket([*unbeaten, *beaten])
    upper, lower = _in_the_bracket(unbeaten), swiss.fixed_sides([each.number for each in beaten], met)
    return Draw(upper.matches + lower.matches, upper.byes + lower.byes)


def _in_the_bracket(entrants: Sequence[Entrant]) -> Draw:
    """At the earliest stage of the bracket where two meet. Whoever has no opponent there gets a bye."""
    slots = sorted(each.slot for each in entrants)
    stage = min(((a ^ b).bit_length() for a, b in pairwise(slots)), default=0)
    in_order = sorted(entrants, key=lambda each: each.slot)
    ties = [[each.number for each in tie] for _, tie in groupby(in_order, lambda each: each.slot >> stage)]
    matches = [tie for tie in ties if len(tie) == 2]
    return Draw([((a,), (b,)) for a, b in matches], [tie[0] for tie in ties if len(tie) == 1])

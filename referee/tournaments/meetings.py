"""Who has met whom so far, and the shape of a round that is still to be given its tables."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from referee.tournaments.model import Side, Tournament


class Draw(NamedTuple):
    matches: list[tuple[Side, Side]]
    byes: list[int]


class Meetings:
    def __init__(self, tournament: Tournament) -> None:
        self.byes = Counter(entrant for each in tournament.rounds for entrant in each.byes)
        self.opponents = Counter[tuple[int, ...]]()
        self.partners = Counter[tuple[int, ...]]()
        for match in tournament.matches():
            for pair in product(*match.sides):
                self.opponents.update((pair, pair[::-1]))
            for side in match.sides:
                self.partners.update((side, side[::-1]))

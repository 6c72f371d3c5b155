"""The ranking, and the tie-break that decides each place in it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from referee.tournaments.model import Entrant, Tournament
from referee.tournaments.results import Games, result_of, walkover_points

Criterion = Literal["progress", "wins", "efectividad", "points-for", "head-to-head", "lot"]


@dataclass
class Standing:
    entrant: Entrant
    won: int = 0
    """Byes too, where they count."""
    lost: int = 0
    byes: int = 0
    points_for: int = 0
    points_against: int = 0
    efectividad: int = 0
    lead_over: Counter[int] = field(default_factory=Counter)
    """Wins less losses against each other entrant."""
    out_in: int | None = None
    """The round in which it was knocked out."""
    ahead_by: Criterion | None = None
    """What puts it above the next."""

    def add(self, points: tuple[int, int], tournament: Tournament) -> None:
        target = tournament.scoring.target if tournament.conditions.cap else None
        capped = [min(each, target) if target else each for each in points]
        self.points_for += points[0]
        self.points_against += points[1]
        self.efectividad += capped[0] - capped[1]


_MEASURES: dict[Criterion, Callable[[Standing, set[int]], float]] = {
    "progress": lambda one, level: one.out_in or float("inf"),
    "wins": lambda one, level: one.won,
    "efectividad": lambda one, level: one.efectividad,
    "points-for": lambda one, level: one.points_for,
    "head-to-head": lambda one, level: sum(lead for other, lead in one.lead_over.items() if other in level),
    "lot": lambda one, level: -one.entrant.lot,
}


def criteria(tournament: Tournament) -> tuple[Criterion, ...]:
    conditions = tournament.conditions
    first: tuple[Criterion, ...] = ("progress", "wins") if conditions.format == "knockout" else ("wins",)
    if conditions.head_to_head_first:
        return (*first, "head-to-head", "efectividad", "points-for", "lot")
    return (*first, "efectividad", "points-for", "head-to-head", "lot")


def standings(tournament: Tournament, games: Games) -> list[Standing]:
    """Best first."""
    return list(_ranked(_tallied(tournament, games), criteria(tournament)))


def _tallied(tournament: Tournament, games: Games) -> list[Standing]:
    rows = {each.number: Standing(each) for each in tournament.entrants}
    for number, one_round in enumerate(tournament.rounds, 1):
        losers = set[int]()
        for row in map(rows.__getitem__, one_round.byes):
            row.byes += 1
            if tournament.byes_are_wins:
                row.won += 1
                row.add((walkover_points(tournament), 0), tournament)
        for match in one_round.matches:
            if (result := result_of(match, tournament, games)) is None:
                continue
            for side, entrants in enumerate(match.sides):
                has_won, has_been_beaten = result.winner == side, result.winner == 1 - side
                losers.update(() if has_won else entrants)
                for row in map(rows.__getitem__, entrants):
                    row.won += has_won
                    row.lost += not has_won
                    row.add(result.for_and_against(side, tournament), tournament)
                    row.lead_over.update(dict.fromkeys(match.sides[1 - side], has_won - has_been_beaten))
        if tournament.conditions.format == "knockout":
            # By the pairings, so that correcting an old result leaves those who went on in the running.
            present = set(one_round.entrants)
            for entrant, row in rows.items():
                is_beaten = entrant in losers and row.lost >= tournament.conditions.lives
                if entrant in present:
                    row.out_in = number if is_beaten or row.entrant.withdrawn else None
                else:
                    row.out_in = row.out_in or max(number - 1, 1)
    return list(rows.values())


def _ranked(level: list[Standing], order: Sequence[Criterion]) -> Iterator[Standing]:
    """Each criterion sees only those whom the earlier ones left level."""
    if len(level) == 1 or not order:
        yield from level
        return
    numbers = {each.entrant.number for each in level}

    def measure(one: Standing) -> float:
        return _MEASURES[order[0]](one, numbers)

    last = None
    for _, group in groupby(sorted(level, key=measure, reverse=True), measure):
        if last:
            last.ahead_by = order[0]
        for last in _ranked(list(group), order[1:]):
            yield last

"""Simulated games of Mexican Train and Chicken Foot, refereed from pixels alone."""

from benchmarks.figures import Figure
from benchmarks.simulation import TRAIN_GAMES, marks_for

PLACEMENTS = 1000
FIRST_SEED = 1_050_000


def measure(placements: int = PLACEMENTS, first_seed: int = FIRST_SEED) -> list[Figure]:
    total = marks_for(TRAIN_GAMES, placements, first_seed)
    return [
        Figure("Simulated placements in train games", total.placements, "", at_least=placements),
        Figure("Of those, right in tile, seat and train", total.percent_right, "%", at_least=99),
        Figure("False fouls in train games", total.false_fouls, "", at_most=0),
        Figure(f"Fouls missed in train games, of {total.fouls}", total.missed_fouls, ""),
        Figure(f"Their rounds scored right, of {total.rounds}", total.percent_rounds_right, "%"),
    ]

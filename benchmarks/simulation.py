"""Whole simulated games of every variant but the train games, refereed from pixels alone."""

import os
import sys
from collections import Counter
from collections.abc import Sequence

from benchmarks.figures import Figure
from dominoref.simulator.games import write_script
from dominoref.simulator.judge import Marks
from dominoref.simulator.trials import Through, run_trials
from referee.variants.registry import BUILT_IN

PLACEMENTS = 2000
TRAIN_GAMES = ("mexican-train", "chicken-foot")
"""`trains` measures these."""
FIRST_SEED = 1_090_000
"""Of the games in docs/accuracy.md. Develop on seeds below 1,000."""


def choose_games(names: Sequence[str], placements: int, first_seed: int) -> list[tuple[str, int]]:
    """Each next game is of the variant with the fewest placements so far."""
    laid = Counter(dict.fromkeys(names, 0))
    games: list[tuple[str, int]] = []
    while laid.total() < placements:
        name = min(laid, key=laid.__getitem__)
        games.append((name, first_seed + len(games)))
        laid[name] += len(write_script(*games[-1]).placements)
    return games


def marks_for(names: Sequence[str], placements: int, first_seed: int) -> Marks:
    total, games = Marks(), choose_games(names, placements, first_seed)
    for marks in run_trials(games, Through.PIXELS, jobs=os.cpu_count() or 1):
        total += marks
        print(*marks.listing, f"So far, {total}", sep="\n", file=sys.stderr)
    return total


def measure(placements: int = PLACEMENTS, first_seed: int = FIRST_SEED) -> list[Figure]:
    total = marks_for([name for name in BUILT_IN if name not in TRAIN_GAMES], placements, first_seed)
    return [
        Figure("Simulated placements", total.placements, "", at_least=placements),
        Figure("Simulated placements ruled right", total.percent_right, "%", at_least=99.5),
        Figure(
            "Of those, right only after a correction",
            total.right - total.right_at_once - total.guessed_wrong,
            "",
        ),
        Figure("Of those, laid unwatched and guessed wrong, marked as guesses", total.guessed_wrong, ""),
        Figure(f"Simulated fouls missed, of {total.fouls}", total.missed_fouls, "", at_most=0),
        Figure("Simulated false fouls", total.false_fouls, "", at_most=0),
        Figure("Simulated rounds", total.rounds, ""),
        Figure("Simulated rounds scored right with no tap", total.percent_rounds_right, "%", at_least=95),
    ]

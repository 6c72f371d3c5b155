"""Pairing a large field, and a desk that follows 200 simulated tables through a real Mosquitto."""

from time import perf_counter

from benchmarks.figures import Figure
from tests.referee.tournaments.playing import Evening

ENTRANTS = 256
ROUNDS = 9


def measure() -> list[Figure]:
    return pairings()


def pairings() -> list[Figure]:
    figures = []
    for format, entering, entrants in (
        ("swiss", "pairs", ENTRANTS),
        ("swiss", "pairs", ENTRANTS - 1),
        ("swiss", "rotating", ENTRANTS),
        ("round-robin", "pairs", ENTRANTS),
        ("round-robin", "rotating", ENTRANTS),
        ("knockout", "pairs", ENTRANTS),
    ):
        evening, times = Evening(format, entrants, entering, rounds=ROUNDS), []
        while evening.goes_on:
            began = perf_counter()
            evening.play_a_round()
            times.append(perf_counter() - began)
        name = f"Pairing {entrants} entrants, {format}, {entering}: the slowest of {len(times)} rounds"
        figures.append(Figure(name, max(times), "s", at_most=2))
    return figures

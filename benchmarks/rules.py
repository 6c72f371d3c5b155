"""How long a ruling takes on a full table, and how checking a record grows with its length."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from random import Random
from time import process_time

from benchmarks.figures import Figure
from referee.records.dom import Record, check_record, read_record, write_record
from referee.rules import Action, Game, NextRound, Play, Skip, Variant
from referee.variants import make_variant

ATTEMPTS = 50
LARGE_SET_ATTEMPTS = 8
LARGE_TABLE_SEATS = 8


def longest_round(variant: Variant) -> list[Action]:
    """The seeded round that lays most tiles. Hands are imaginary: any tile not yet laid may be played."""
    best: list[Action] = []
    for seed in range(ATTEMPTS):
        game, chance = Game.new(variant), Random(seed)
        actions: list[Action] = []
        while True:
            tiles = chance.sample(game.unseen, len(game.unseen))
            places = next(filter(None, map(game.places, tiles)), None)
            if places is None:
                break
            actions.append(chance.choice(places).play)
            game = game.apply(actions[-1]).game
        best = max(best, actions, key=len)
        if not game.unseen:
            break
    return best


def full_table(variant: Variant, players: int) -> list[Action]:
    """The seeded round of a large-set game that lays most tiles. A seat that has no place is skipped."""
    best: list[Action] = []
    for seed in range(LARGE_SET_ATTEMPTS):
        game, chance, skips = Game.new(variant, players), Random(seed), 0
        actions: list[Action] = []
        while skips <= 2 * players:
            seat = game.presumed_seat
            tiles = filter(game.layout_for(seat).fits, chance.sample(game.unseen, len(game.unseen)))
            places = next(filter(None, map(game.places, tiles)), None)
            actions.append(chance.choice(places).play if places else Skip(seat))
            game, skips = game.apply(actions[-1]).game, 0 if places else skips + 1
        best = max(best, actions[:-skips], key=_tiles_laid)
    return best


def _tiles_laid(actions: list[Action]) -> int:
    return sum(isinstance(action, Play) for action in actions)


def seconds(work: Callable[[], object], repeats: int) -> float:
    began = process_time()
    for _ in range(repeats):
        work()
    return (process_time() - began) / repeats


def last_ruling(name: str, variant: Variant, actions: list[Action], players: int | None = None) -> Figure:
    game = Game.new(variant, players)
    for action in actions[:-1]:
        game = game.apply(action).game
    taken = seconds(partial(game.apply, actions[-1]), 1000)
    return Figure(f"Ruling on tile {_tiles_laid(actions)} of a {name} table", taken * 1000, "ms", at_most=1)


def last_ruling_with_fifteens(name: str) -> Figure:
    variant = make_variant(name, {"set": "double-fifteen", "draws": "untold"})
    actions = full_table(variant, LARGE_TABLE_SEATS)
    return last_ruling(f"double-fifteen {name}", variant, actions, LARGE_TABLE_SEATS)


def checking_seconds(variant: Variant, one_round: list[Action], count: int) -> float:
    text = write_record(Record(variant, ("", ""), list(islice(cycle([*one_round, NextRound()]), count))))
    return seconds(
        lambda: sum(step.ruling.legal for step in check_record(read_record(text))), 30_000 // count
    )


def measure() -> list[Figure]:
    # With untold draws no count ends the round, so the whole set can go down.
    twelve = make_variant("multiple", {"set": "double-twelve", "base": 7, "target": 10**6, "draws": "untold"})
    mathable = make_variant("mathable", {"draws": "untold"})
    full_round = longest_round(twelve)
    short, long = (checking_seconds(twelve, full_round, count) for count in (1_000, 10_000))
    return [
        last_ruling("double-twelve", twelve, full_round),
        last_ruling("Mathable", mathable, longest_round(mathable)),
        last_ruling_with_fifteens("mexican-train"),
        last_ruling_with_fifteens("chicken-foot"),
        Figure("Reading and checking 1,000 actions", short * 1000, "ms"),
        Figure("Reading and checking 10,000 actions", long * 1000, "ms"),
        Figure("Checking time per action, 10,000 against 1,000", long / short / 10, "×", at_most=1.3),
    ]

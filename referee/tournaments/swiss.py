"""Swiss pairings: neighbours in the standings meet."""

from collections.abc import Iterator, Sequence
from random import Random

from referee.tournaments.matching import REPEAT, Cost, Pair, cheapest_pairs
from referee.tournaments.meetings import Draw, Meetings

LARGEST_FIELD_LOOKED_AHEAD = 20
LOOK_AHEAD_TRIES = 12
_BYE_PLACE = 10**12


def fixed_sides(ranked: Sequence[int], met: Meetings, rounds_left: int = 1) -> Draw:
    """The lowest who has had no bye gets it, unless only another choice avoids a rematch."""
    count, size = len(ranked), len(ranked) + len(ranked) % 2

    def repeats(a: int, b: int) -> int:
        return met.byes[ranked[a]] if b == count else met.opponents[ranked[a], ranked[b]]

    def cost(a: int, b: int) -> int:
        return REPEAT * repeats(a, b) + (_BYE_PLACE * (count - 1 - a) if b == count else (b - a) ** 2)

    pairs = _without_a_dead_end(size, cost, rounds_left)
    return Draw(
        [((ranked[a],), (ranked[b],)) for a, b in pairs if b != count],
        [ranked[a] for a, b in pairs if b == count],
    )


def rotating_partners(ranked: Sequence[int], met: Meetings, rounds_left: int = 1) -> Draw:
    """In fours: first and third against second and fourth, swapped to avoid a repeated partner."""
    byes = sorted(ranked, key=lambda each: (met.byes[each], -ranked.index(each)))[: len(ranked) % 4]
    playing = [each for each in ranked if each not in byes]

    def cost(a: int, b: int) -> int:
        within_a_four = {2: 0, 3: 1, 1: 2}.get(a ^ b)
        distance = 10 + (b - a) ** 2 if within_a_four is None else within_a_four
        return REPEAT * met.partners[playing[a], playing[b]] + distance

    # With byes, the next round has other players, so looking ahead among these would prove nothing.
    pairs = _without_a_dead_end(len(playing), cost, 1 if byes else rounds_left)
    sides = [(playing[a], playing[b]) for a, b in pairs]
    return Draw(list(zip(sides[::2], sides[1::2], strict=True)), byes)


def _without_a_dead_end(size: int, cost: Cost, rounds_left: int) -> list[Pair]:
    """In a small field with many rounds, today's best pairing can force a repeat later."""
    best = cheapest_pairs(size, cost)
    if rounds_left < 2 or size > LARGEST_FIELD_LOOKED_AHEAD:
        return best
    fresh = {(a, b) for b in range(size) for a in range(b) if (cost(a, b) or 0) < REPEAT}
    fewest_choices = min((sum(each in pair for pair in fresh) for each in range(size)), default=0)
    if fewest_choices - (rounds_left - 1) >= size // 2:
        return best  # While everybody can still meet half of the field, all can be paired.
    rounds_left = min(rounds_left, fewest_choices)
    chance = Random(0)
    for pairs in _alternatives(size, cost, best, chance):
        if (
            fresh.issuperset(pairs)
            and 2 * len(pairs) == size
            and _can_go_on(size, fresh.difference(pairs), rounds_left - 1, chance)
        ):
            return pairs
    return best


def _alternatives(size: int, cost: Cost, best: list[Pair], chance: Random) -> Iterator[list[Pair]]:
    """The best, then the best without each of its pairs from the bottom up, then any."""
    yield best
    for barred in reversed(best):
        yield cheapest_pairs(size, _without(barred, cost))
    for _ in range(LOOK_AHEAD_TRIES):
        yield cheapest_pairs(size, lambda a, b: (cost(a, b) or 0) + chance.randrange(REPEAT // size))


def _without(barred: Pair, cost: Cost) -> Cost:
    return lambda a, b: None if (a, b) == barred else cost(a, b)


def _can_go_on(size: int, fresh: set[Pair], rounds: int, chance: Random) -> bool:
    def attempt() -> bool:
        left = set(fresh)
        for _ in range(rounds):
            pairs = cheapest_pairs(size, lambda a, b: chance.randrange(100) if (a, b) in left else None)
            if 2 * len(pairs) < size:
                return False
            left.difference_update(pairs)
        return True

    return any(attempt() for _ in range(LOOK_AHEAD_TRIES))

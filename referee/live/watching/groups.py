"""Face-up tiles that lie together."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import dist

from referee.geometry import middle_of, pointing, side_by_side, touches
from referee.live.watching.board import ENGINE_REACH_HALVES
from referee.live.watching.scene import Seen

# The tiles of one hand lie no farther apart than this, middle to middle.
HAND_SPACING_HALVES = 3.0


def touching(first: Seen, second: Seen) -> bool:
    return any(touch.firm for touch in touches(first.pose, second.pose))


def is_flush(seen: Seen, tiles: Sequence[Seen]) -> bool:
    """Whether its whole side lies against one of these, or against two that lie side by side."""
    near_it = [each for each in tiles if each is not seen and touching(seen, each)]
    pairs = (*((seen, each) for each in near_it), *combinations(near_it, 2))
    return any(side_by_side(touches(first.pose, second.pose)) for first, second in pairs)


def joining(first: Seen, second: Seen) -> bool:
    """Whether they touch, or one points at the other from the slot of a hub."""
    ways = ((first, second), (second, first))
    return touching(first, second) or any(
        engine.tile.is_double and pointing(tile.pose, engine.pose, ENGINE_REACH_HALVES)
        for tile, engine in ways
    )


def near(first: Seen, second: Seen) -> bool:
    return dist(middle_of(first.pose), middle_of(second.pose)) <= HAND_SPACING_HALVES


def grouped(tiles: Sequence[Seen], together: Callable[[Seen, Seen], bool]) -> list[list[Seen]]:
    groups, left = [], list(tiles)
    while left:
        group = [left.pop(0)]
        for member in group:
            joining = [other for other in left if together(member, other)]
            left = [other for other in left if other not in joining]
            group.extend(joining)
        groups.append(group)
    return groups

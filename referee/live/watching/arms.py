"""Which arm laid which tile."""

from collections.abc import Callable, Sequence
from math import inf

from referee.geometry import middle_of
from referee.live.watching.scene import Scene, Seen
from referee.values import Pose, Reach

# An arm that is resting, or came before the last view, did not lay a tile this far from it.
ARM_LENGTH_HALVES = 7.0
# An arm may have laid a tile on its way to somewhere farther, at another time than it seems, or along with
# another tile. Each is about as unlikely as stopping this far from it.
UNLIKELY_ARM_HALVES = 2.0
OUT_OF_TURN_HALVES = 1.0
# A hand covers a place within this long of stopping there.
SAME_MOMENT_SECONDS = 0.7
# An arm that had been in the picture this long was more likely resting there than bringing a tile.
LINGERING_SECONDS = 3.0


def laid_by(
    scene: Scene, tiles: Sequence[Seen], earlier: Sequence[Reach], is_expected: Callable[[Reach], bool]
) -> dict[Seen, Reach]:
    """The arm that most likely laid each of these new tiles: the one that stopped nearest it as it came."""
    costs = {}
    for reach in (*earlier, *scene.snapshot.reaches):
        for seen in tiles:
            if (cost := _unlikelihood(scene, seen, reach)) < inf:
                costs[seen, reach] = cost + OUT_OF_TURN_HALVES * (not is_expected(reach))
    arms: dict[Seen, Reach] = {}
    while costs:
        seen, reach = min(costs, key=lambda pair: (round(costs[pair], 1), -pair[1].began))
        used = 3 * UNLIKELY_ARM_HALVES * (reach not in arms.values())
        arms[seen] = reach
        costs = {pair: cost + used * (pair[1] == reach) for pair, cost in costs.items() if pair[0] != seen}
    return arms


def was_reached(scene: Scene, pose: Pose) -> bool:
    """Whether an arm came here since the last view."""
    return any(_miss(scene, pose, reach) <= 2 * UNLIKELY_ARM_HALVES for reach in scene.snapshot.reaches)


def _unlikelihood(scene: Scene, seen: Seen, reach: Reach) -> float:
    since, is_news = seen.sighting.since, reach in scene.snapshot.reaches
    miss = _miss(scene, seen.pose, reach, since)
    # Any arm that came and went may have laid a tile, and then reached farther for something else.
    if is_news and reach.ended < (scene.snapshot.at or 0):
        miss = min(miss, ARM_LENGTH_HALVES)
    if miss > ARM_LENGTH_HALVES:
        return inf
    if since is None:
        return miss + UNLIKELY_ARM_HALVES * (not is_news)
    if since < reach.began - SAME_MOMENT_SECONDS:
        return inf
    if since > reach.ended + SAME_MOMENT_SECONDS / 2:
        return miss + 3 * UNLIKELY_ARM_HALVES
    return miss + 1.5 * UNLIKELY_ARM_HALVES * (since > reach.began + LINGERING_SECONDS)


def _miss(scene: Scene, pose: Pose, reach: Reach, at: float | None = None) -> float:
    """How far the arm kept from this place, or from being there at this moment."""
    place = complex(*middle_of(pose))
    entry, tip = complex(*scene.point_on_table(reach.entry)), complex(*scene.point_on_table(reach.tip))
    along = min(max(((place - entry) / (tip - entry or 1)).real, 0), 1)
    untimed = UNLIKELY_ARM_HALVES * (at is not None and bool(reach.stops))
    misses = [
        abs(place - tip) + untimed,
        abs(place - entry - along * (tip - entry)) + UNLIKELY_ARM_HALVES + untimed,
    ]
    for moment, stop in reach.stops:
        ill_timed = min(abs(moment - (at or 0)) / SAME_MOMENT_SECONDS, 1) ** 2
        misses.append(abs(place - complex(*scene.point_on_table(stop))) + untimed * ill_timed)
    return min(misses)

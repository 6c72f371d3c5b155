"""When each tile had surely reached a hand, since a record says that a seat drew but not what."""

import heapq
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple


class Window(NamedTuple):
    """The draws that may have brought a tile, both included. Draw 0 is the deal."""

    first: int
    last: int


def latest_draws(windows: Sequence[Window], dealt: int) -> list[int] | None:
    """For each tile, the latest draw that can have brought it. None if the tiles cannot all have come."""
    if not _can_all_come(windows, dealt):
        return None

    def latest(index: int) -> int:
        first, last = windows[index]

        def is_too_late(draw: int) -> bool:
            return not _can_all_come([*windows[:index], Window(draw, last), *windows[index + 1 :]], dealt)

        return first + bisect_left(range(first + 1, last + 1), True, key=is_too_late)

    return [latest(index) for index in range(len(windows))]


def _can_all_come(windows: Sequence[Window], dealt: int) -> bool:
    """Give each draw to the tile that is needed soonest, of those that it may have brought."""
    coming, waiting = sorted(windows, reverse=True), list[int]()
    for draw in range(max((last for _, last in windows), default=0) + 1):
        while coming and coming[-1].first <= draw:
            heapq.heappush(waiting, coming.pop().last)
        for _ in range(min(len(waiting), 1 if draw else dealt)):
            if heapq.heappop(waiting) < draw:
                return False
    return not (coming or waiting)

"""Decode ahead on another core, while this one reads."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")


def prefetched(items: Iterator[Item], ahead: int) -> Iterator[Item]:
    """The same items, and the same error, in the same order. None of the items may be None."""
    pool = ThreadPoolExecutor(1, "prefetch")
    try:
        coming = deque(pool.submit(next, items, None) for _ in range(ahead))
        while (item := coming.popleft().result()) is not None:
            if len(coming) <= ahead // 3:  # Waking the thread costs too much to do for every item.
                coming += [pool.submit(next, items, None) for _ in range(ahead - len(coming))]
            yield item
    finally:
        pool.shutdown(cancel_futures=True)

"""How much, how fast and how many. Each limit is well above what a club night brings."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from web.errors import Code, Refusal

KIB = 1024
MIB = 1024 * KIB

MAX_TABLES = 64
MAX_CONNECTIONS = 500  # Windows can wait on only 512 sockets at once.
MAX_CONNECTIONS_PER_DEVICE = 40
MAX_STREAMS = 300
MAX_HEADER_BYTES = 32 * KIB
HEADER_SECONDS = 20.0
BODY_SECONDS = 60.0
MAX_REMEMBERED_DEVICES = 4096


@dataclass(frozen=True)
class Allowance:
    """What one device may send to one kind of route."""

    name: str
    max_bytes: int
    per_second: float
    burst: int
    binds_owner: bool = True
    """Whether the rate also holds on loopback. The size always does."""
    streamed: bool = False
    """The body is too large for memory, so the route reads it itself."""


REQUESTS = Allowance("requests", 256 * KIB, per_second=50, burst=300, binds_owner=False)
EXPORTS = Allowance("exports", 256 * KIB, per_second=1, burst=20, binds_owner=False)
RECORDS = Allowance("records", 2 * MIB, per_second=10, burst=100)
PHOTOS = Allowance("photos", 32 * MIB, per_second=0.5, burst=10)
BACKUPS = Allowance("backups", 16 * 1024 * MIB, per_second=0.2, burst=10, binds_owner=False, streamed=True)
VIDEOS = Allowance("videos", 64 * 10**9, per_second=0.2, burst=10, binds_owner=False, streamed=True)
FRAMES = Allowance("frames", 4 * MIB, per_second=30, burst=60)


class Throttle:
    """A token bucket for each device and allowance. Used from the event loop only."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[tuple[str, Allowance], tuple[float, float]] = {}

    def admit(self, device: str, allowance: Allowance) -> None:
        now = self._clock()
        left, then = self._buckets.pop((device, allowance), (allowance.burst, now))
        left = min(allowance.burst, left + (now - then) * allowance.per_second)
        self._buckets[device, allowance] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > MAX_REMEMBERED_DEVICES:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            wait = math.ceil((1 - left) / allowance.per_second)
            message = f"This device has sent too many {allowance.name}: try again in {wait} s."
            raise Refusal(Code.TOO_MANY, message, {"Retry-After": str(wait)})

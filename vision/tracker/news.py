"""When the referee hears of what the tracker has found."""

from collections import deque
from collections.abc import Sequence
from math import dist, inf

from referee.values import Point, Reach, Sighting
from vision.tracker.arms import Visit
from vision.tracker.sightings import at_place_of

WITHDRAWAL_SECONDS = 1.5
"""A new tile waits at most this long for the arm that laid it to leave or come to rest."""
REARRANGING_SECONDS = 4.0
"""Tiles that moved or went wait at most this long for the rest, so that a line is not seen half slid."""
PAUSE_SECONDS = 1.0
HAND_HALVES = 5.0
MAX_REACHES = 16


class News:
    """What has happened since the last snapshot."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._tiles_changed = False
        self._told: tuple[Sighting, ...] = ()
        self._told_at = -inf
        self._reaches: deque[Reach] = deque(maxlen=MAX_REACHES)

    @property
    def waiting(self) -> bool:
        return self._since is not None

    @property
    def is_first(self) -> bool:
        return self._told_at == -inf

    def add(self, at: float, reach: Reach | None = None, *, of_tiles: bool = False) -> None:
        """The wait runs from the first change to the tiles or, while there is none, from the last news."""
        if not self._tiles_changed:
            self._since, self._tiles_changed = at, of_tiles
        if reach:
            self._reaches.append(reach)

    def is_ripe(
        self,
        tiles: Sequence[Sighting],
        visits: Sequence[Visit],
        at: float,
        half_pixels: float,
        *,
        settling: bool,
    ) -> bool:
        """`settling` says that some change on the table has yet to be read."""
        if self._since is None:
            return False
        waited = at - self._since
        gone = [tile for tile in self._told if tile not in tiles and not at_place_of(tile, tiles)]
        come = [each for each in tiles if each not in self._told and not at_place_of(each, self._told)]
        if gone or {each.tile for each in come} & {each.tile for each in self._told}:
            # One tile that was lifted, or carried over from an open hand, is no business of other arms.
            if len(gone) == 1 >= len(come):
                moved = [tile.middle for tile in (*gone, *come)]
                visits = [visit for visit in visits if went_near(visit.reach, moved, half_pixels)]
            busy = settling or any(visit.travelling(at, PAUSE_SECONDS) for visit in visits)
            return not busy or waited >= REARRANGING_SECONDS
        places = [tile.middle for tile in tiles if tile not in self._told]
        leaving = any(
            visit.travelling(at) and went_near(visit.reach, places, half_pixels) for visit in visits
        )
        return not (leaving if places else settling) or waited >= WITHDRAWAL_SECONDS

    def tell(self, tiles: Sequence[Sighting], visits: Sequence[Visit], at: float) -> tuple[Reach, ...]:
        """Mark it all as told, and return the reaches that go with it."""
        under_way = [
            each.reach for each in visits if each.travelled_at > self._told_at and each.has_travelled
        ]
        reaches = [*self._reaches, *under_way]
        self._reaches.clear()
        self._since, self._tiles_changed, self._told, self._told_at = None, False, tuple(tiles), at
        return tuple(sorted(reaches, key=lambda reach: reach.began))


def went_near(reach: Reach, places: Sequence[Point], half_pixels: float) -> bool:
    tips = (reach.tip, *(tip for _, tip in reach.stops))
    return any(dist(tip, place) < HAND_HALVES * half_pixels for tip in tips for place in places)

"""The table as it was last read, and what has happened to it since, pixel by pixel."""

from collections import deque
from statistics import median_low

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.photos import Picture
from vision.tracker.change import Comparison, has_left, relit, same_pattern, stirred
from vision.tracker.masks import Mask, area, fills_picture, grown, without_slivers
from vision.tracker.nudges import Shift, corners_of, likely_shifts, shifted

TREMBLE_PIXELS = 0.35
"""What moves less than this from one frame to the next is still."""
GRAIN_FRAMES = 9
MOST_GRAIN_LEVELS = 16.0
WIDESPREAD_SHARE = 0.06
"""A change of this much of the picture may be the light's doing."""
UNEXPLAINED_SHARE = 0.9
"""A move of the camera must explain some of the change. The arm that knocked it may well be the rest."""
UNTOUCHED_SHARE = 0.15


class Background:
    def __init__(self, thumbnail: Picture, at: float) -> None:
        self._table = self._latest = thumbnail
        self._corners: NDArray[np.float32] | None = None
        self._moved_at = np.full(thumbnail.shape[:2], at)
        self._changed_since = np.full(thumbnail.shape[:2], at)
        self._unexplained_since = np.full(thumbnail.shape[:2], np.inf)
        self._grains = deque([0.0], maxlen=GRAIN_FRAMES)
        self.last_motion = at
        self.changed: Mask = np.zeros(thumbnail.shape[:2], np.bool_)

    def see(self, thumbnail: Picture, at: float, tiles: Mask) -> bool:
        """Take in a frame, and where the known tiles are. False if it is the same as the last."""
        if not stirred(self._latest, thumbnail):
            return False
        step = Comparison(self._latest, thumbnail, TREMBLE_PIXELS)
        self._latest = thumbnail
        self._grains.append(min(step.grain, MOST_GRAIN_LEVELS))
        moved = without_slivers(step.edges(self._grain), 1)
        if moved.any():
            self._moved_at[moved] = self.last_motion = at
        unchanged = ~self.changed
        self.changed = Comparison(self._table, thumbnail).things(self._grain)
        if area(self.changed) > WIDESPREAD_SHARE * self.changed.size:
            # A tile with one pip more has the same pattern too.
            self.changed &= tiles | ~same_pattern(self._table, thumbnail)
        self._changed_since[unchanged & self.changed] = at
        return True

    def moved_at(self, place: Mask) -> float:
        return float(self._moved_at[place].max())

    def moved_since(self, at: float) -> Mask:
        return self._moved_at > at

    def changed_since(self, place: Mask) -> float:
        """When most of this place last began to differ from the table."""
        return float(np.median(self._changed_since[place]))

    def arrival(self, place: Mask) -> float:
        """When what lies here came, even if it could not be read then and arms have passed over it since."""
        since = float(np.percentile(self._unexplained_since[place], 25, method="lower"))
        untouched = area(place & self.changed) < UNTOUCHED_SHARE * area(place)
        return since if untouched and since < np.inf else self.changed_since(place)

    @property
    def unexplained(self) -> Mask:
        """Things of a tile's size that came to stay, and were not read as tiles."""
        return self._unexplained_since < np.inf

    def leave_unexplained(self, place: Mask, things: Mask) -> None:
        """Of all that is in this place."""
        self._unexplained_since[place] = np.inf
        self._unexplained_since[things] = self._changed_since[things]

    def has_left(self, place: Mask) -> bool:
        return not fills_picture(place) and has_left(self._table, self._latest, place, self.changed)

    def absorb(self, place: Mask) -> None:
        """From now on, this is how the table looks there."""
        table = relit(self._table, self._latest).copy()
        self._table = np.asarray(cv2.copyTo(self._latest, place.view(np.uint8), table))
        self._corners = None
        self.changed = self.changed & ~place

    def follow_nudge(self, movable: Mask) -> Shift | None:
        """If the camera has moved, move with it. What is `movable` may have slid, so it is no evidence."""
        if self._corners is None:
            self._corners = corners_of(self._table, ~grown(movable, 3))
        for shift in likely_shifts(self._table, self._corners, self._latest, self.changed):
            table = shifted(self._table, shift, self._latest)
            changed = Comparison(table, self._latest).things(self._grain)
            if area(changed) < UNEXPLAINED_SHARE * area(self.changed):
                self._table, self.changed = table, changed
                # Resampling leaves specks along every fine line.
                self.absorb(~grown(without_slivers(changed, 1), 3))
                return shift
        return None

    @property
    def _grain(self) -> float:
        """Over several frames, since one in which everything moves looks like noise."""
        return median_low(self._grains)

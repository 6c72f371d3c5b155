"""What has moved lately, in thumbnails from which the camera's own movement has been taken out."""

from collections import deque
from copy import copy
from math import inf

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.tracker.thumbnail import Thumbnail

RECENT_SECONDS = 4.0
BACKGROUND_SAMPLES = 7
SAMPLE_SECONDS = 1.2
LEAST_CHANGE_LEVELS = 9
NOISE_MULTIPLE = 4
UNUSUAL_COLOUR_LEVELS = 13


class Motion:
    def __init__(self, at: float, first: Thumbnail) -> None:
        self.recent = deque([(at, first)])
        self.background = first
        """What is usually there. It only hints at where to look and where an arm is, so it may be wrong."""
        self.moved_at: Array = np.full(first.texture.shape, at - RECENT_SECONDS)
        self.threshold = LEAST_CHANGE_LEVELS
        """A smaller change of texture is noise. Comparing bytes with a whole number is far the quickest."""
        self.moving_share = 0.0
        self._unusual: Array | None = None
        self._change: Array | None = None
        self._samples = deque([first], BACKGROUND_SAMPLES)
        self._sampled_at = at

    @property
    def now(self) -> Thumbnail:
        return self.recent[-1][1]

    def update(self, at: float, thumbnail: Thumbnail, learn: bool = True) -> None:
        """Without `learn` the background stays as it is, for the camera may not be looking at the table."""
        noise = _middle(cv2.absdiff(thumbnail.texture[::9], self.now.texture[::9])[:, ::9])
        self.threshold = max(LEAST_CHANGE_LEVELS, NOISE_MULTIPLE * noise)
        changed = (thumbnail.texture_change(self.now) > self.threshold).view(np.uint8)
        # A lone pixel is noise. Any more are an edge that moved, and what is next to it is suspect too.
        moving = cv2.boxFilter(changed, -1, (5, 5), normalize=False) >= 3
        self.moved_at[moving] = at
        self.moving_share = np.count_nonzero(moving) / moving.size
        self.recent.append((at, thumbnail))
        self._unusual = self._change = None
        while self.recent[0][0] < at - RECENT_SECONDS:
            self.recent.popleft()
        if learn and at >= self._sampled_at + SAMPLE_SECONDS:
            self._sampled_at = at
            self._samples.append(thumbnail)
            colours = [each.colour for each in self._samples]
            self.background = Thumbnail(
                _median([each.texture for each in self._samples]), lambda: _median(colours)
            )

    def until(self, at: float) -> "Motion":
        """With only the thumbnails up to then."""
        earlier = copy(self)
        earlier.recent = deque(each for each in self.recent if each[0] <= max(at, self.recent[0][0]))
        return earlier

    @property
    def change(self) -> Array:
        """Of the newest thumbnail's texture, from the background's."""
        if self._change is None:
            self._change = self.now.texture_change(self.background)
        return self._change

    @property
    def unusual(self) -> Array:
        """Where the newest thumbnail differs from the background, in its edges or its colour."""
        if self._unusual is None:
            edges = self.change > self.threshold
            self._unusual = edges | (self.now.colour_change(self.background) > UNUSUAL_COLOUR_LEVELS)
        return self._unusual

    def carry(self, homography: Array) -> None:
        """Keep all that is known, as a camera that has moved so would have seen it."""
        self.recent = deque((at, each.warped(homography)) for at, each in self.recent)
        self._samples = deque((each.warped(homography) for each in self._samples), BACKGROUND_SAMPLES)
        self.background = self.background.warped(homography)
        self.moved_at[:], self._unusual, self._change = self.recent[-1][0], None, None

    def last_moved(self, points: Array) -> float:
        """When anything last moved at any of these points."""
        height, width = self.moved_at.shape
        inside = (
            (round(y), round(x)) for x, y in points.tolist() if 0 < x < width - 1 and 0 < y < height - 1
        )
        return float(max((self.moved_at[each] for each in inside), default=-inf))


def _middle(values: Array) -> int:
    return int(np.sort(values, axis=None, kind="stable")[values.size // 2])


def _median(pictures: list[Array]) -> Array:
    """Of the oldest odd number of them. Sorting whole pictures by pairs is far quicker than numpy."""
    pictures = pictures if len(pictures) % 2 else pictures[:-1]
    for settled in range(len(pictures) // 2 + 1):
        for n in range(len(pictures) - settled - 1):
            one, other = pictures[n], pictures[n + 1]
            pictures[n : n + 2] = cv2.min(one, other), cv2.max(one, other)
    return pictures[len(pictures) // 2]

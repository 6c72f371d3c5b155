"""Where to look for new tiles. Motion only says where: what is there is for the reader to say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.tracker.motion import Motion

NEAR_HALVES = 3.0
"""The next tile is laid this near one that is there."""
FAR_STILL_SECONDS = 0.3
"""Farther off, most of what stops moving is a hand that will move again."""
UNLIKELY_STILL_SECONDS = 0.8
THOROUGH_SECONDS = 0.19
"""Only the urgent places are looked for in every frame."""
TILE_CONTRAST_SHARE = 0.6
"""What has less than this share of the known tiles' contrast is most likely a hand."""
TILE_COLOUR_LEVELS = 16
PATTERN_MULTIPLE = 1.5
"""Of the contrast that a tenth of the picture has: the table's own pattern stays below it."""
MOST_TRIES_NEAR, MOST_TRIES_FAR = 4, 1.5
"""Restless hands, and the room beyond the table, are read in vain over and over, and so are put last."""
TRIES_FADE_SECONDS = 6.0
RETRY_MULTIPLE = 3.0
RETRY_SECONDS = 0.2
WINDOW_HALVES = 2.0
LEAST_DETAIL_SQUARE_HALVES = 0.45
"""A place is worth reading once it has this much detail that was not there before."""
LEAST_CROSSING_SHARE, LEAST_CROSSING_SHARE_BESIDE = 0.2, 0.08
"""A tile has edges both ways, and a sleeve nearly all one way. Beside a tile, its end may not show."""
MARGIN_HALVES = 0.95
SWEEP_SECONDS = 1.5
SWEEP_HALVES = 8


class Priority(Enum):
    NOW = auto()
    SOON = auto()
    LEISURE = auto()


@dataclass(frozen=True)
class Region:
    corners: Array
    """Two opposite ones, in the steady thumbnail."""
    priority: Priority = Priority.LEISURE
    beside_a_tile: bool = False


class Attention:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._read_at = np.full(motion.moved_at.shape, -np.inf)
        self._tries = np.zeros(motion.moved_at.shape)
        self._half, self._tile_colour = 1.0, np.zeros(3)
        self._swept_at, self._blocks = motion.recent[-1][0], count()
        self._thorough_at = -np.inf
        self.is_busy = True
        """Something is moving where the next tile is likely to be laid."""

    def regions(
        self, at: float, half: float, visible: Sequence[Array], hidden: Sequence[Array], scaled: bool
    ) -> Iterator[Region]:
        """The most urgent first. The tiles' outlines and the width of a half are in the steady thumbnail.

        Until the table is `scaled`, those tiles may be in somebody's hand, and say nothing of where to look.
        """
        motion, contrast, self._half = self._motion, self._motion.now.contrast, half
        known, covered = self._mask(visible), self._mask(hidden)
        near = beside = _widened(known | covered, NEAR_HALVES * half)
        new = (motion.now.texture_change(motion.background) > motion.threshold) | covered.view(bool)
        new &= contrast > 2 * motion.threshold
        is_thorough = at >= self._thorough_at + THOROUGH_SECONDS
        self._thorough_at = at if is_thorough else self._thorough_at
        if scaled and known.any():
            coloured, alike, stands_out = self._like_the_tiles(known, is_thorough)
            new |= coloured | (stands_out & near.view(bool))
        else:
            # The lead is laid near the middle.
            near, alike, (height, width) = np.zeros_like(known), new, known.shape
            coloured = np.zeros_like(new)
            near[height // 5 : -height // 5, width // 5 : -width // 5] = 1
        self.is_busy = bool((near.view(bool) & (motion.moved_at == at)).sum() > half**2)
        where = np.flatnonzero(new & (_widened(known, 1) == 0))
        still_for, unread_for = at - motion.moved_at.ravel()[where], at - self._read_at.ravel()[where]
        # A place that showed nothing is tried again, after ever longer waits, in case the reader missed it.
        was_still_for = still_for - unread_for
        due = (still_for > 0) & (
            (was_still_for <= 0) | (still_for > RETRY_MULTIPLE * was_still_for + RETRY_SECONDS)
        )
        tries = self._tries.ravel()[where] * np.exp(-unread_for / TRIES_FADE_SECONDS)
        is_near = (near.ravel()[where] > 0) | (coloured.ravel()[where] & (still_for >= FAR_STILL_SECONDS))
        likely = due & alike.ravel()[where]
        likely &= tries < np.where(is_near, MOST_TRIES_NEAR, MOST_TRIES_FAR)
        for priority, wanted in (
            (Priority.NOW, likely & is_near),
            (Priority.SOON, likely & ~is_near & (still_for >= FAR_STILL_SECONDS)),
            (Priority.LEISURE, due & ~likely & (still_for >= UNLIKELY_STILL_SECONDS)),
        )[: None if is_thorough else 1]:
            crossing = (
                LEAST_CROSSING_SHARE_BESIDE if priority is Priority.NOW and scaled else LEAST_CROSSING_SHARE
            )
            for corners in self._clusters(where[wanted], known, crossing):
                x, y = corners.mean(axis=0).astype(int)
                yield Region(corners, priority, bool(beside[y, x]))
        if scaled and at >= self._swept_at + SWEEP_SECONDS:
            self._swept_at = at
            yield Region(self._next_block())

    def note_read(self, region: Region, at: float) -> None:
        reach = (WINDOW_HALVES / 2 - MARGIN_HALVES) * self._half + 1
        (left, top), (right, bottom) = (region.corners + np.array([[-reach], [reach]])).clip(0).astype(int)
        inside = np.s_[top : bottom + 1, left : right + 1]
        self._tries[inside] *= np.exp((self._read_at[inside] - at) / TRIES_FADE_SECONDS)
        self._tries[inside] += self._motion.moved_at[inside] > self._read_at[inside]
        self._read_at[inside] = at

    def _like_the_tiles(self, known: Array, look_again: bool) -> tuple[Array, Array, Array]:
        """What newly has the known tiles' colour; that or their contrast; and more than the table's.

        The last matters because a tile that lay half covered, or lay there before, is part of the background.
        """
        now, background = self._motion.now, self._motion.background
        if look_again:
            self._tile_colour = np.median(now.colour[known.view(bool)][::5], axis=0)
        bounds = [self._tile_colour + way * TILE_COLOUR_LEVELS for way in (-1, 1)]
        coloured = cv2.inRange(now.colour, *bounds) > cv2.inRange(background.colour, *bounds)
        # A sleeve may be that colour too, but is plain over more than a blank half.
        plain = _widened((now.contrast > 2 * self._motion.threshold).view(np.uint8), 0.7 * self._half) == 0
        coloured &= _widened(plain.view(np.uint8), 1.2 * self._half) == 0
        sample = np.sort(now.contrast[::7, ::7], axis=None)
        pattern = PATTERN_MULTIPLE * float(sample[-len(sample) // 10])
        least = TILE_CONTRAST_SHARE * cv2.mean(now.contrast, known)[0]
        return coloured, coloured | (now.contrast > least), now.contrast > max(least, pattern)

    def _clusters(self, pixels: Array, known: Array, least_crossing: float) -> list[Array]:
        """A box round each place where enough of these pixels lie together, the densest first."""
        half, window = self._half, max(3, round(WINDOW_HALVES * self._half))
        if len(pixels) <= LEAST_DETAIL_SQUARE_HALVES * half**2:
            return []
        mask = np.zeros_like(known)
        mask.ravel()[pixels] = 1
        counts = cv2.boxFilter(mask, cv2.CV_16U, (window, window), normalize=False)
        dense = (counts > LEAST_DETAIL_SQUARE_HALVES * half**2) & (known == 0)
        boxes = []
        for contour in cv2.findContours(dense.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = cv2.boundingRect(contour)
            inside = np.s_[top : top + height, left : left + width]
            wider = np.s_[
                max(top - window // 2, 0) : top + height + window // 2,
                max(left - window // 2, 0) : left + width + window // 2,
            ]
            is_large = np.count_nonzero(dense[inside]) > half**2 / 2
            if is_large and _crossing_share(self._motion.now.texture[wider], mask[wider]) > least_crossing:
                margins = MARGIN_HALVES * half * np.array([[-1], [1]])
                corners = np.array([(left, top), (left + width, top + height)]) + margins
                boxes.append((int(counts[inside].max()), corners))
        return [corners for _, corners in sorted(boxes, key=lambda box: -box[0])]

    def _mask(self, outlines: Sequence[Array]) -> Array:
        mask = np.zeros(self._read_at.shape, np.uint8)
        for outline in outlines:
            cv2.fillConvexPoly(mask, outline.round().astype(np.int32), (1,))
        return mask

    def _next_block(self) -> Array:
        """The whole table is swept slowly, so that nothing stays missed."""
        size = np.array(self._motion.now.size)
        columns, rows = np.ceil(size / (SWEEP_HALVES * self._half)).astype(int).tolist()
        row, column = divmod(next(self._blocks) % (columns * rows), columns)
        return np.asarray(np.array([(column, row), (column + 1, row + 1)]) * size / (columns, rows))


def _widened(mask: Array, pixels: float) -> Array:
    return np.asarray(cv2.dilate(mask, np.ones((2 * round(pixels) + 1,) * 2, np.uint8)))


def _crossing_share(texture: Array, mask: Array) -> float:
    slopes = np.array([cv2.Sobel(texture, cv2.CV_32F, *axis)[mask > 0] for axis in ((1, 0), (0, 1))])
    weaker, stronger = np.linalg.eigvalsh(slopes @ slopes.T)
    return float(weaker / (stronger + 1))

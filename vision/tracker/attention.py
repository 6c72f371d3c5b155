"""Where to look for new tiles. Motion only says where: what is there is for the reader to say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import count

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.tracker.motion import Motion

NEAR_HALVES = 3.0
"""The next tile is laid this near one that is there."""
TILE_CONTRAST_SHARE = 0.6
"""What has less than this share of the known tiles' contrast is most likely a hand."""
PATTERN_MULTIPLE = 1.5
"""Of the contrast that a tenth of the picture has: the table's own pattern stays below it."""
THOROUGH_SECONDS = 0.18
CALM_SECONDS, CALM_HALVES = 0.35, 0.8
"""Whatever has come is read in the end, once nothing has moved this near it for this long."""
TILE_COLOUR_LEVELS = 16
SECONDS_A_TRY, FREE_TRIES = 0.3, 4
"""Where hands are read in vain over and over, things have to keep still for longer."""
TRIES_FADE_SECONDS = 6.0
RETRY_MULTIPLE = 3.0
RETRY_SECONDS = 0.2
WINDOW_HALVES = 2.0
LEAST_DETAIL_SQUARE_HALVES = 0.45
"""A place is worth reading once it has this much detail that was not there before."""
HINT_SHARE, HINT_SQUARE_HALVES = 0.6, 0.2
LEAST_CROSSING_SHARE = 0.15
"""A tile has edges both ways, and a sleeve or a row of fingers nearly all one way."""
MARGIN_HALVES = 0.95
SWEEP_SECONDS = 1.5
SWEEP_HALVES, SWEEP_NEAR_SHARE = 8, 0.1
_OUTWARD = np.array([[-1], [1]])

Box = tuple[slice, slice]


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
    is_a_retry: bool = False
    """It has been read since it last moved."""


class Attention:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._read_at = np.full(motion.moved_at.shape, -np.inf)
        self._tries = np.zeros(motion.moved_at.shape)
        self._half, self._blocks = 1.0, count()
        self._masks = lru_cache(1)(partial(_masks, self._read_at.shape))
        self._swept_at = self._thorough_at = motion.recent[-1][0]
        self.is_busy = True
        """Something is moving where the next tile is likely to be laid."""

    def regions(
        self,
        at: float,
        half: float,
        visible: Sequence[Array],
        hidden: Sequence[Array],
        scaled: bool,
        likely_scale: bool,
    ) -> Iterator[Region]:
        """The most urgent first. The tiles' outlines and the width of a half are in the steady thumbnail.

        Until the table is `scaled`, those tiles may be in somebody's hand, and say little of where to look.
        """
        motion, contrast, self._half = self._motion, self._motion.now.contrast, half
        known, covered, beside, free = self._masks(
            _corners(visible), _corners(hidden), round(NEAR_HALVES * half)
        )
        near, has_tiles = beside, scaled and known.any()
        new = (motion.change > motion.threshold) | covered
        least = 2 * motion.threshold
        if has_tiles:
            least = max(least, int(TILE_CONTRAST_SHARE * cv2.mean(contrast, known.view(np.uint8))[0]))
            # A tile that lay half covered, or lay here before, has become part of the background.
            pattern = np.sort(contrast[::7, ::7], axis=None, kind="stable")
            new |= near & (contrast > max(least, int(PATTERN_MULTIPLE * int(pattern[-len(pattern) // 10]))))
        else:
            # The lead is laid near the middle.
            near, (height, width) = beside & likely_scale, known.shape
            near[height // 4 : -height // 4, width // 4 : -width // 4] = True
        self.is_busy = bool(np.count_nonzero(near & (motion.moved_at == at)) > half**2)

        def region(box: Box, priority: Priority) -> Region:
            rows, columns = box
            corners = np.array([(columns.start, rows.start), (columns.stop, rows.stop)])
            is_a_retry = bool((self._read_at[box] > motion.moved_at[box]).mean() > 1 / 2)
            return Region(
                corners + MARGIN_HALVES * half * _OUTWARD, priority, bool(beside[box].any()), is_a_retry
            )

        due = self._due(new & near & free & (contrast > least), at, motion.moved_at, 0, FREE_TRIES)
        for box, around in self._clusters(due, known):
            if _crossing_share(motion.now.texture[around], due[around]) > LEAST_CROSSING_SHARE:
                yield region(box, Priority.NOW)
        if at >= self._thorough_at + THOROUGH_SECONDS:
            self._thorough_at, side = at, 2 * round(CALM_HALVES * half) + 1
            stirred_at = at + cv2.dilate(
                (motion.moved_at - at).astype(np.float32), np.ones((side, side), np.uint8)
            )
            due = self._due((new | motion.unusual) & free, at, stirred_at, CALM_SECONDS, 1)
            likely = near | self._coloured_like(known) if has_tiles else near
            for priority, wanted in (
                (Priority.NOW, likely),
                (Priority.SOON, ~likely & (contrast > least)),
                (Priority.LEISURE, ~likely & (contrast <= least)),
            ):
                # What has just been read, as more urgent, is not read again.
                for box, _ in self._clusters(due & wanted & (self._read_at < at), known):
                    yield region(box, priority)
            # A tile of the table's colour hardly shows, but beside the layout a hint is worth a look.
            hints = (
                near
                & ~_widened(known, half / 2)
                & (motion.change > int(HINT_SHARE * motion.threshold))
                & has_tiles
            )
            due = self._due(hints, at, stirred_at, CALM_SECONDS, 1) & (self._read_at < at)
            for box, _ in self._clusters(due, known, HINT_SQUARE_HALVES)[-1:]:
                yield region(box, Priority.NOW)
        if scaled and at >= self._swept_at + SWEEP_SECONDS:
            self._swept_at = at
            (left, top), (right, bottom) = block = self._next_block()
            is_near = near[int(top) : int(bottom), int(left) : int(right)].mean() > SWEEP_NEAR_SHARE
            yield Region(block, Priority.NOW if is_near else Priority.LEISURE, is_a_retry=True)

    def note_read(self, region: Region, at: float) -> None:
        reach = (WINDOW_HALVES / 2 - MARGIN_HALVES) * self._half + 1
        (left, top), (right, bottom) = (region.corners + reach * _OUTWARD).clip(0).astype(int)
        inside = np.s_[top : bottom + 1, left : right + 1]
        self._tries[inside] *= np.exp((self._read_at[inside] - at) / TRIES_FADE_SECONDS)
        self._tries[inside] += self._motion.moved_at[inside] > self._read_at[inside]
        self._read_at[inside] = at

    def _coloured_like(self, tiles: Array) -> Array:
        colour = self._motion.now.colour
        usual = np.median(colour.reshape(-1, 3)[np.flatnonzero(tiles)[::5]], axis=0)
        return np.asarray(cv2.inRange(colour, usual - TILE_COLOUR_LEVELS, usual + TILE_COLOUR_LEVELS) > 0)

    def _due(self, wanted: Array, at: float, moved_at: Array, still_seconds: float, free_tries: int) -> Array:
        """Those of the wanted pixels that have kept still, and have not been read since they moved."""
        where = np.flatnonzero(wanted)
        still_for, unread_for = at - moved_at.ravel()[where], at - self._read_at.ravel()[where]
        tries = self._tries.ravel()[where] * np.exp(-unread_for / TRIES_FADE_SECONDS)
        # A place that showed nothing is tried again, after ever longer waits, in case the reader missed it.
        was_still_for = still_for - unread_for
        due = (was_still_for <= 0) | (still_for > RETRY_MULTIPLE * was_still_for + RETRY_SECONDS)
        due &= still_for > still_seconds + SECONDS_A_TRY * np.maximum(tries - free_tries, 0)
        mask = np.zeros_like(wanted)
        mask.ravel()[where[due]] = True
        return mask

    def _clusters(
        self, pixels: Array, known: Array, least: float = LEAST_DETAIL_SQUARE_HALVES
    ) -> list[tuple[Box, Box]]:
        """Each place where enough of these pixels lie together, and what is round it; the smallest first."""
        half, window = self._half, max(3, round(WINDOW_HALVES * self._half))
        if np.count_nonzero(pixels) <= least * half**2:
            return []
        counts = cv2.boxFilter(pixels.view(np.uint8), cv2.CV_16U, (window, window), normalize=False)
        dense = (counts > least * half**2) & ~known
        contours = cv2.findContours(dense.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        clusters, margin = [], window // 2
        for x, y, width, height in sorted(map(cv2.boundingRect, contours), key=lambda box: box[2] * box[3]):
            box = slice(y, y + height), slice(x, x + width)
            around = (
                slice(max(y - margin, 0), y + height + margin),
                slice(max(x - margin, 0), x + width + margin),
            )
            clusters += [(box, around)] if np.count_nonzero(dense[box]) > half**2 / 2 else []
        return clusters

    def _next_block(self) -> Array:
        """The whole table is swept slowly, so that nothing stays missed."""
        size = np.array(self._motion.now.size)
        columns, rows = np.ceil(size / (SWEEP_HALVES * self._half)).astype(int).tolist()
        row, column = divmod(next(self._blocks) % (columns * rows), columns)
        return np.asarray(np.array([(column, row), (column + 1, row + 1)]) * size / (columns, rows))


def _masks(shape: tuple[int, ...], visible: bytes, hidden: bytes, reach: int) -> tuple[Array, ...]:
    """The visible tiles, the hidden ones, what is near either, and what is clear of the visible ones."""
    known, covered = masks = np.zeros((2, *shape), bool)
    for mask, corners in zip(masks, (visible, hidden), strict=True):
        for outline in np.frombuffer(corners, np.int32).reshape(-1, 4, 2):
            cv2.fillConvexPoly(mask.view(np.uint8), outline, (1,))
    return known, covered, _widened(known | covered, reach), ~_widened(known, 1)


def _corners(outlines: Sequence[Array]) -> bytes:
    """In whole pixels, as a key: under a still camera the masks seldom change."""
    return np.rint(outlines).astype(np.int32).tobytes()


def _widened(mask: Array, pixels: float) -> Array:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * round(pixels) + 1,) * 2, np.uint8)).view(bool)


def _crossing_share(texture: Array, mask: Array) -> float:
    slopes = np.array([cv2.Sobel(texture, cv2.CV_32F, *axis)[mask] for axis in ((1, 0), (0, 1))])
    weaker, stronger = np.linalg.eigvalsh(slopes @ slopes.T)
    return float(weaker / (stronger + 1))

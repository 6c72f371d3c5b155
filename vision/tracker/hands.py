"""Whose hand left a tile: asked once for each new tile, of the thumbnails from when it was uncovered."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.nets import net, softmax
from vision.tracker.motion import UNUSUAL_COLOUR_LEVELS, Motion
from vision.tracker.thumbnail import FLAT, Thumbnail

DIRECTIONS = 72
SHOULDERS_SHARE = 1.3
"""People's shoulders are on the edge of a picture this much larger."""
LOOK_SECONDS = np.array([-2.6, -2.2, -1.85, -1.5, -1.2, -0.95, -0.75, -0.57, -0.42, *np.arange(-3, 3) / 10])
"""From a tile's coming into view. The arm that uncovers it may not be the one that laid it."""
RINGS, CUES = 12, 11

ANGLES = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
_WAYS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
# Four points for each ring and direction, out to twelve halves.
_TURNS = np.exp(1j * (ANGLES[:, None] + np.array([-1, 1]) * ANGLES[1] / 4).ravel())
_AROUND = np.linspace(0.55, 3.5, 2 * RINGS)[:, None] ** 2 * _TURNS


@dataclass(frozen=True)
class Withdrawal:
    at: float
    """When the tile came into view."""
    shoulders: Array
    """A point beyond the thumbnail's edge in each direction from the tile."""
    chances: Array
    """That the arm came from each."""


def withdrawal(motion: Motion, outline: Array, replaces: bool = False) -> Withdrawal | None:
    """None if the tile at this outline of the steady thumbnail was not seen to come."""
    if (at := uncovered_at(motion, outline, replaces)) is None:
        return None
    (logits,) = net("arms", 1)(arm_cues(motion, outline, at)[None])
    size, middle = np.array(motion.now.size), outline.mean(axis=0)
    edges = size / 2 * (1 + SHOULDERS_SHARE * np.sign(_WAYS + 1e-9))
    shoulders = middle + _WAYS * ((edges - middle) / (_WAYS + 1e-9)).min(axis=1, keepdims=True).clip(0)
    return Withdrawal(at, shoulders, softmax(logits[0]))


def uncovered_at(motion: Motion, outline: Array, replaces: bool) -> float | None:
    """The first frame that shows it counts, for the next player's hand may have passed over it since.

    But one that it `replaces` may look the same at this size, so then the last uncovering counts.
    """
    face = cv2.fillConvexPoly(np.zeros_like(motion.now.texture), outline.round().astype(np.int32), (1,))
    detail = cv2.mean(cv2.absdiff(motion.now.texture, np.full_like(face, FLAT)), face)[0]

    def shows_it(thumbnail: Thumbnail) -> bool:
        """A hub's empty slot has a tile's edges, but not its colour."""
        if cv2.mean(cv2.absdiff(thumbnail.texture, motion.now.texture), face)[0] > 0.5 * detail + 1:
            return False
        change = np.subtract(cv2.mean(thumbnail.colour, face), cv2.mean(motion.now.colour, face))[:3]
        return bool(np.ptp(change) < 2 * UNUSUAL_COLOUR_LEVELS)

    shows = [shows_it(thumbnail) for _, thumbnail in motion.recent]
    first = shows.index(True, max((n for n, each in enumerate(shows) if replaces and not each), default=0))
    return motion.recent[first][0] if first else None


def arm_cues(motion: Motion, outline: Array, at: float) -> Array:
    """What the arm net sees: by time, cue, ring round the tile and direction, in levels.

    Nearly all are changes, against the newest frame, the background and the look before. So no skin or sleeve
    is learnt, and a resting hand hardly shows.
    """
    half = np.sqrt(cv2.contourArea(outline.astype(np.float32)) / 2)
    points = complex(*outline.mean(axis=0)) + half * _AROUND
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    inside = (x > 0) & (y > 0) & (x < motion.now.size[0] - 1) & (y < motion.now.size[1] - 1)
    times = np.array([when for when, _ in motion.recent])
    looks = [motion.recent[n][1] for n in np.abs(times - at - LOOK_SECONDS[:, None]).argmin(axis=1)]
    planes = (
        (*cv2.split(each.colour), each.texture, each.contrast)
        for each in (*looks, motion.now, motion.background)
    )
    levels = np.array(
        [[cv2.remap(plane, x, y, cv2.INTER_LINEAR) for plane in each] for each in planes], np.int16
    )
    seen, cues = levels[:-2], []
    for other in (levels[-2:-1], levels[-1:], np.concatenate([seen[:1], seen[:-1]])):
        change = seen - other
        edges = np.abs(change[:, 3]) - np.minimum(seen[:, 4], other[:, 4]) // 3
        cues += [np.ptp(change[:, :3], axis=1), change[:, 1], np.maximum(edges, 0)]
    fine = np.stack([*cues, seen[:, 4], np.full_like(edges, 64)], axis=1) * inside
    fine = fine[..., ::2, :] + fine[..., 1::2, :]
    return np.asarray(((fine[..., ::2] + fine[..., 1::2] + 2) >> 2).clip(-127, 127).astype(np.int8))

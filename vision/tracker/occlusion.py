"""Whether a finger lies on a tile. The reader can be sure of what it sees there, and wrong."""

from collections import deque
from collections.abc import Iterable
from math import dist

import cv2
import numpy as np

from referee.values import Sighting, Tile
from vision.drawing.paint import Array
from vision.reader.quads import mapped
from vision.tracker.view import View

RIM_HALVES = np.linspace(-0.14, 0.12, 8)
"""From inside a tile's edge to outside it. A pip may be the table's colour, but the rim comes between."""
MIDDLE_HALVES = np.linspace(-0.2, -0.45, 4)
FINGER_STEPS = 4
"""A finger is at least this wide, in tenths of a half."""
UNLIKE_SHARE = 0.13
CONTINUOUS_SHARE = 0.6
TABLE_HALVES, TABLE_COLOURED_SHARE = 4.0, 0.25
BESIDE_HALVES = 0.4
HAND_HALVES = (0.6, 1.1)
FINGERS_REMEMBERED, REMEMBERED_SECONDS = 8, 20.0
STAYED_SECONDS = 2.0
_DARKEST_LEVEL = 25.0

_ALONG, _ACROSS = np.linspace(0.15, 1.85, 18), np.linspace(0.15, 0.85, 8)
_EDGE = np.concatenate([_ALONG, 2 + 1j * _ACROSS, _ALONG[::-1] + 1j, 1j * _ACROSS[::-1]])
_OUTWARD = np.repeat([-1j, 1, 1j, -1], [len(_ALONG), len(_ACROSS)] * 2)
_CORNERS = np.array([(0, 0), (2, 0), (2, 1), (0, 1)], np.float32)


class Fingers:
    def __init__(self) -> None:
        self._known: deque[tuple[float, Array, Array]] = deque(maxlen=FINGERS_REMEMBERED)
        """When and where each was, and its colour, for a hand that stays becomes background."""
        self._read: deque[tuple[float, Tile, Array]] = deque(maxlen=4 * FINGERS_REMEMBERED)

    def have_stayed_on(self, seen: Sighting, view: View) -> bool:
        """Whether it read the same under a finger a while ago. A hand may rest on a shown tile for good."""
        middle, half = mapped(np.array(seen.middle), view.to_fixed), dist(*seen.centres)
        ages = [
            view.at - at for at, tile, place in self._read if tile == seen.tile and dist(place, middle) < half
        ]
        self._read.append((view.at, seen.tile, middle))
        return any(STAYED_SECONDS < age < REMEMBERED_SECONDS for age in ages)

    def lie_on(self, seen: Sighting, view: View, clear: Iterable[Array]) -> bool:
        """Whether something that is not the tile's colour crosses its rim, and goes on into a hand.

        It cannot have come over the tiles whose outlines are `clear`.
        """
        profile = np.log(_at(view.picture, _ring(seen, RIM_HALVES[:, None])) + _DARKEST_LEVEL)
        profile = profile.reshape(len(RIM_HALVES), -1, 3)
        inside, outside = profile[0], profile[-1]
        # Large pips may be the commonest colour along the rim, or over the middle, but hardly both.
        middle = np.log(_at(view.picture, _ring(seen, MIDDLE_HALVES[:, None])) + _DARKEST_LEVEL)
        bodies = np.median(profile[:3], axis=(0, 1)), np.median(middle, axis=0)
        unlike = np.min([np.abs(profile - body).max(axis=2) for body in bodies], axis=0)
        crossed = (unlike[0] > UNLIKE_SHARE) & (unlike.min(axis=0) > unlike[0] / 2)
        crossed &= np.abs(inside - outside).max(axis=1) < CONTINUOUS_SHARE * unlike[0]
        # On a table of the tile's own colour, large pips pass for its body and the gaps for fingers.
        far = np.log(np.median(_at(view.picture, _ring(seen, TABLE_HALVES)), axis=0) + _DARKEST_LEVEL)
        table = np.median(outside, axis=0)
        like_the_table = np.abs(profile[:3] - table).max(axis=2) < UNLIKE_SHARE
        if like_the_table.mean() > TABLE_COLOURED_SHARE and np.ptp(table - far) < UNLIKE_SHARE:
            crossed &= ~like_the_table[0]
        if not _has_a_run(crossed):
            return False
        beyond = _ring(seen, BESIDE_HALVES).tolist()
        for outline in clear:
            crossed &= [cv2.pointPolygonTest(outline.astype(np.float32), each, False) < 0 for each in beyond]
        unusual = view.motion.unusual
        hand = np.all([_at(unusual, mapped(_ring(seen, n), view.to_steady)) for n in HAND_HALVES], axis=0)
        places, half = mapped(_ring(seen, 0), view.to_fixed), dist(*seen.centres)
        if _has_a_run(crossed & hand):
            finger = crossed & hand
            self._known.append((view.at, places[finger].mean(axis=0), np.median(inside[finger], axis=0)))
            return True
        for _, place, colour in (each for each in self._known if view.at < each[0] + REMEMBERED_SECONDS):
            near = np.linalg.norm(places - place, axis=1) < 2 * half
            hand |= near & (np.abs(inside - colour).max(axis=1) < 3 * UNLIKE_SHARE)
        return _has_a_run(crossed & hand)


def _ring(seen: Sighting, halves: float | Array) -> Array:
    """Points all round a tile, this far outside its edge."""
    outline, along = np.array(seen.outline, np.float32), np.subtract(*seen.centres)
    starts_short = abs((outline[1] - outline[0]) @ along) < abs((outline[2] - outline[1]) @ along)
    to_picture = cv2.getPerspectiveTransform(_CORNERS, np.roll(outline, int(starts_short), axis=0))
    places = (_EDGE + halves * _OUTWARD).ravel()
    return mapped(np.column_stack([places.real, places.imag]), to_picture)


def _at(picture: Array, points: Array) -> Array:
    x, y = np.clip(points.round(), 0, (picture.shape[1] - 1, picture.shape[0] - 1)).astype(int).T
    return np.asarray(picture[y, x])


def _has_a_run(marks: Array) -> bool:
    """One mark may be missing, for a pip or a fingernail."""
    window = np.ones(FINGER_STEPS + 1)
    return bool(np.convolve(np.tile(marks, 2), window).max() >= FINGER_STEPS)

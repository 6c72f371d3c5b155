"""What differs between two thumbnails, leaving aside the light.

Exposure, flicker and white balance scale the whole picture, and are divided out. Lamps, LEDs and soft
shadows change it smoothly. Only a thing brings sharp edges of its own, so only what they enclose has changed.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.photos import Picture
from vision.tracker.masks import Mask, area, closed, grown, overlap, shrunk

DIFFERENT_TONES = 7
SHARP_TONES = 11
DIFFERENT_GRAINS = 1.1
SHARP_GRAINS = 2.0
"""In a noisy picture the thresholds rise to these multiples of its grain."""
SHAKE_PIXELS = 0.2
"""A shift this small is the camera trembling, or the video's compression."""
WIDEST_ARM_PIXELS = 60
SAME_LIGHT_SHARE = 0.005
STIR_LEVELS = 6
STIR_PIXELS = 3
DARK_LEVEL = 24
"""A picture with nothing brighter than this shows nothing."""

PATTERN_PIXELS = 7
PATTERN_CORRELATION = 0.6
_FLAT_LEVELS = 0.5

VANISHED_EDGE_SHARE = 0.9
SURROUNDINGS_PIXELS = 6
BLENDING_SHARE = 0.7
BLENDING_GAIN = 0.2

_SAMPLE = np.s_[::7, ::7]
_BLACK_OFFSET = 64
_LEVELS = np.arange(256, dtype=np.float32)
# Nearly a logarithm, so that a shadow takes as many tones off a pip as off the tile round it.
_CURVE = 255 * np.log1p(_LEVELS / _BLACK_OFFSET) / np.log1p(255 / _BLACK_OFFSET)
_TONES = np.round(_CURVE).astype(np.uint8)
_TONES_A_LEVEL = np.interp(_LEVELS, _CURVE, np.gradient(_CURVE))
"""By tone: noise counts for more in the dark."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_COLOUR_BINS = 16


def is_dark(thumbnail: Picture) -> bool:
    return int(thumbnail.max()) < DARK_LEVEL


def brightness(thumbnail: Picture) -> float:
    """Of most of the picture, so that a white sleeve is not a lamp. Never zero."""
    return float(np.median(thumbnail[_SAMPLE].max(axis=2))) + 1


def stirred(before: Picture, now: Picture) -> bool:
    """The cheapest test, which lets most frames go no further."""
    return area(np.asarray(cv2.absdiff(before, now)) > STIR_LEVELS) >= STIR_PIXELS


def relit(before: Picture, now: Picture) -> Picture:
    """The earlier picture as it would look in the light that most of the picture has now."""
    old, new = (each[_SAMPLE].reshape(-1, 3).T + np.float32(1) for each in (before, now))
    middle = old.shape[1] // 2
    gains = np.partition(new / old, middle, axis=1)[:, middle]
    if np.abs(gains - 1).max() < SAME_LIGHT_SHARE:
        return before
    levels = np.clip(np.round(np.outer(_LEVELS + 1, gains) - 1), 0, 255).astype(np.uint8)
    return np.asarray(cv2.LUT(before, levels.reshape(1, 256, 3)))


class Comparison:
    def __init__(self, before: Picture, now: Picture, shake_pixels: float = SHAKE_PIXELS) -> None:
        old, new = cv2.LUT(relit(before, now), _TONES), cv2.LUT(now, _TONES)
        shake = cv2.convertScaleAbs(_contrast(old), alpha=shake_pixels)
        blue, green, red = cv2.split(new)
        self._darkest = np.asarray(cv2.min(cv2.min(blue, green), red))
        self._edges = _contrast(cv2.addWeighted(new, 1, old, -1, 128))
        self._sharpness = cv2.subtract(self._edges, shake)
        self._difference = cv2.subtract(_strongest(cv2.absdiff(new, old)), shake)

    @property
    def grain(self) -> float:
        """The noise between neighbouring pixels, in levels, if most of the picture is the same."""
        return float(np.median(self._edges[_SAMPLE] / _TONES_A_LEVEL[self._darkest[_SAMPLE]]))

    def edges(self, grain: float) -> Mask:
        """Where an edge has come or gone."""
        return self._beyond(self._sharpness, SHARP_TONES, SHARP_GRAINS * grain)

    def things(self, grain: float) -> Mask:
        """Where a thing has come or gone."""
        different = self._beyond(self._difference, DIFFERENT_TONES, DIFFERENT_GRAINS * grain)
        sharp = self.edges(grain) & grown(different, 1)
        return different & closed(sharp, WIDEST_ARM_PIXELS / 2) if sharp.any() else sharp

    def _beyond(self, found: NDArray[Any], tones: int, levels: float) -> Mask:
        threshold = np.clip(levels * _TONES_A_LEVEL, tones, 255).astype(np.uint8)
        return np.asarray(found > cv2.LUT(self._darkest, threshold))


def same_pattern(before: Picture, now: Picture) -> Mask:
    """Where the table's own pattern still shows. Glare and hard shadows alter it; a thing replaces it."""
    old, new = (np.asarray(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), np.float32) for each in (before, now))
    old, new = (each - cv2.blur(each, (3, 3)) for each in (old, new))
    window = PATTERN_PIXELS, PATTERN_PIXELS
    shared, then, at_present = (cv2.blur(a * b, window) for a, b in ((old, new), (old, old), (new, new)))
    return np.asarray(shared > PATTERN_CORRELATION * np.sqrt(np.abs(then * at_present)) + _FLAT_LEVELS)


def has_left(before: Picture, now: Picture, place: Mask, changed: Mask) -> bool:
    """Whether something has gone from here: the place has lost its outline, and now blends in."""
    before = relit(before, now)
    outline = grown(place, 1) & changed & ~shrunk(changed, 1)
    edges_then, edges_now = (int(_contrast(each)[outline].sum()) for each in (before, now))
    if edges_now >= VANISHED_EDGE_SHARE * edges_then or not overlap(place, changed):
        return False
    # A plain sleeve on a busy cloth takes edges away too, but it is of another colour.
    surroundings = grown(place, SURROUNDINGS_PIXELS) & ~grown(changed, 1)
    counts = np.bincount(_colour_bins(now[surroundings]), minlength=_COLOUR_BINS**3)
    usual = counts > max(1, area(surroundings) // 300)
    then, at_present = (float(usual[_colour_bins(each[place & changed])].mean()) for each in (before, now))
    return at_present >= max(BLENDING_SHARE, then + BLENDING_GAIN)


def _colour_bins(colours: Picture) -> NDArray[np.intp]:
    return np.asarray((colours // (256 // _COLOUR_BINS)) @ _COLOUR_BINS ** np.arange(3))


def _contrast(picture: NDArray[Any]) -> Picture:
    return _strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS))


def _strongest(colours: NDArray[Any]) -> Picture:
    blue, green, red = cv2.split(colours)
    return np.asarray(cv2.max(cv2.max(blue, green), red))

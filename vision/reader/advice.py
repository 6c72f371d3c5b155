"""What a person could change to make a picture easier to read."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Advice, Plane, Sighting
from vision.drawing.paint import Array
from vision.photos import Picture
from vision.reader.quads import CROP_MARGIN_PIXELS, half_sizes, rectified

_SMALL_HALF_PIXELS = 22
_DIM_LEVEL = 75
_BURNT_LEVEL = 248
_GLARING_SHARE = 0.04
_STEEP_DEGREES = 50
_BLURRED_EDGE = 0.2
"""The steepest change from one crop pixel to the next, as a share of the face's contrast."""
_TILES_SAMPLED = 8


def advise(picture: Picture, sightings: Sequence[Sighting], plane: Plane) -> tuple[Advice, ...]:
    sightings = [each for each in sightings if each.lying]
    if not sightings:
        step = max(1, len(picture) // 100)
        dim = np.percentile(picture[::step, ::step].max(axis=2), 99.5) < _DIM_LEVEL
        return (Advice.NO_TILES, Advice.MORE_LIGHT) if dim else (Advice.NO_TILES,)
    hardest = sorted(sightings, key=lambda sighting: sighting.confidence)[:_TILES_SAMPLED]
    faces = [_face(picture, sighting) for sighting in hardest]
    half = np.median(half_sizes(np.array([sighting.outline for sighting in sightings])))
    small = half < _SMALL_HALF_PIXELS
    findings = {
        Advice.CLOSER: small,
        Advice.MORE_LIGHT: np.median([np.percentile(face, 98) for face in faces]) < _DIM_LEVEL,
        Advice.LESS_GLARE: any(
            tile.unsure and _glares(face) for tile, face in zip(hardest, faces, strict=True)
        ),
        Advice.STEADIER: not small and np.median([_sharpness(face) for face in faces]) < _BLURRED_EDGE,
        Advice.MORE_OVERHEAD: plane.tilt_degrees > _STEEP_DEGREES,
    }
    return tuple(advice for advice, applies in findings.items() if applies)


def _face(picture: Picture, sighting: Sighting) -> Array:
    inner = slice(CROP_MARGIN_PIXELS + 1, -CROP_MARGIN_PIXELS - 1)
    return cv2.cvtColor(rectified(picture, np.array(sighting.outline))[inner, inner], cv2.COLOR_BGR2GRAY)


def _glares(face: Array) -> bool:
    return bool((face >= _BURNT_LEVEL).mean() > _GLARING_SHARE)


def _sharpness(face: Array) -> float:
    """Taken in the softer direction, since a shaken camera blurs only along its shake."""
    levels = face.astype(np.float32)
    darkest, lightest = np.percentile(levels, (1, 99))
    steepest = min(np.percentile(np.abs(np.diff(levels, axis=axis)), 99.5) for axis in (0, 1))
    return float(steepest / max(lightest - darkest, 1))

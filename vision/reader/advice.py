"""What a person could change to make a picture easier to read."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Advice, Marking, Plane, Sighting, TileSet
from vision.drawing.paint import Array
from vision.photos import Picture
from vision.reader.nets import VALUES
from vision.reader.quads import BURNT_LEVEL, CROP_MARGIN_PIXELS, half_sizes, rectified
from vision.reader.readings import MOST_BEYOND_THE_SET
from vision.reader.sets import highest_in

_SMALL_HALF_PIXELS = 22
_DIM_LEVEL = 75
_GLARING_SHARE = 0.04
_STEEP_DEGREES = 50
_BLURRED_EDGE = 0.2
"""The steepest change from one crop pixel to the next, as a share of the face's contrast."""
_TILES_SAMPLED = 8
_PLAINLY_BEYOND = 0.7 * MOST_BEYOND_THE_SET
_LARGER_SETS = {9: Advice.TRY_DOUBLE_NINE, 12: Advice.TRY_DOUBLE_TWELVE, 15: Advice.TRY_DOUBLE_FIFTEEN}


def advise(
    picture: Picture, sightings: Sequence[Sighting], plane: Plane, tile_set: TileSet | None = None
) -> tuple[Advice, ...]:
    on_the_set = _on_the_set(sightings, tile_set)
    on_the_picture = _on_the_picture(picture, [each for each in sightings if each.lying], plane)
    # Glare is blamed only for want of another reason why a tile is unsure.
    return *on_the_set, *(each for each in on_the_picture if not (on_the_set and each is Advice.LESS_GLARE))


def _on_the_set(sightings: Sequence[Sighting], tile_set: TileSet | None) -> tuple[Advice, ...]:
    """Offers the smallest set that has every half that was plainly seen."""
    seen = max((each.tile.high for each in sightings if each.confidence > _PLAINLY_BEYOND), default=0)
    if tile_set is None:
        return (Advice.SET_TOO_LARGE,) if max(_LARGER_SETS) < seen < VALUES else ()
    if tile_set.marking is not Marking.PIPS or seen <= highest_in(tile_set):
        return ()
    return (
        next((offer for highest, offer in _LARGER_SETS.items() if seen <= highest), Advice.SET_TOO_LARGE),
    )


def _on_the_picture(picture: Picture, sightings: Sequence[Sighting], plane: Plane) -> tuple[Advice, ...]:
    if not sightings:
        step = max(1, len(picture) // 100)
        dim = np.percentile(np.maximum.reduce(cv2.split(picture[::step, ::step])), 99.5) < _DIM_LEVEL
        return (Advice.NO_TILES, Advice.MORE_LIGHT) if dim else (Advice.NO_TILES,)
    hardest = sorted(sightings, key=lambda sighting: sighting.confidence)[:_TILES_SAMPLED]
    faces = np.array([_face(picture, sighting) for sighting in hardest], np.int16)
    half = np.median(half_sizes(np.array([sighting.outline for sighting in sightings])))
    small = half < _SMALL_HALF_PIXELS
    findings = {
        Advice.CLOSER: small,
        Advice.MORE_LIGHT: np.median(_level(faces, 0.98)) < _DIM_LEVEL,
        Advice.LESS_GLARE: any(
            tile.unsure and _glares(face) for tile, face in zip(hardest, faces, strict=True)
        ),
        Advice.STEADIER: not small and np.median(_sharpness(faces)) < _BLURRED_EDGE,
        Advice.MORE_OVERHEAD: plane.tilt_degrees > _STEEP_DEGREES,
    }
    return tuple(advice for advice, applies in findings.items() if applies)


def _face(picture: Picture, sighting: Sighting) -> Array:
    inner = slice(CROP_MARGIN_PIXELS + 1, -CROP_MARGIN_PIXELS - 1)
    return cv2.cvtColor(rectified(picture, np.array(sighting.outline))[inner, inner], cv2.COLOR_BGR2GRAY)


def _glares(face: Array) -> bool:
    return bool((face >= BURNT_LEVEL).mean() > _GLARING_SHARE)


def _sharpness(faces: Array) -> Array:
    """Taken in the softer direction, since a shaken camera blurs only along its shake."""
    steepest = np.minimum(*(_level(np.abs(np.diff(faces, axis=axis)), 0.995) for axis in (1, 2)))
    return np.asarray(steepest / np.maximum(_level(faces, 0.99) - _level(faces, 0.01), 1))


def _level(faces: Array, share: float) -> Array:
    """For each face, the level that this share of it is below."""
    levels = np.sort(faces.reshape(len(faces), -1), axis=1, kind="stable")
    return levels[:, int(share * levels.shape[1])]

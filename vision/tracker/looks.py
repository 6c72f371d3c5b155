"""What each tile looked like when it was read. A face that looks the same is the same, whatever is read."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.values import Sighting
from vision.photos import Picture

SIMILAR_CORRELATION = 0.7
ALIKE_CORRELATION = 0.85
ALIKE_CONTRAST_SHARE = 0.35
"""No spot may differ by more than this share of the face's contrast: one pip hardly lowers a correlation."""

_HALF_PIXELS = 32
_INSET_PIXELS = 13
"""From a half's centre toward the rim, which neighbours and shadows change."""
_SLACK_PIXELS = 3
_FLAT_LEVELS = 4.0

Look = NDArray[np.float32]


class Likeness(Enum):
    SAME = auto()
    SIMILAR = auto()
    """The same face blurred or in glare, or one with a pip more or less."""
    OTHER = auto()


class Looks:
    def __init__(self) -> None:
        self._looks: dict[Sighting, Look] = {}

    def remember(self, tiles: Sequence[Sighting], picture: Picture) -> None:
        """These tiles and no others. One that is known already keeps its look, for it may be covered now."""
        self._looks = {
            tile: self._looks[tile] if tile in self._looks else _look(picture, tile) for tile in tiles
        }

    def carry(self, tiles: Sequence[Sighting], moved: Sequence[Sighting]) -> None:
        self._looks = {now: self._looks[tile] for tile, now in zip(tiles, moved, strict=True)}

    def likeness(self, tile: Sighting, picture: Picture, place: Sighting) -> Likeness:
        look, wider = self._looks[tile], _look(picture, place, _SLACK_PIXELS)
        if min(look.std(), wider.std()) < _FLAT_LEVELS:
            return Likeness.OTHER
        _, correlation, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(wider, look, cv2.TM_CCOEFF_NORMED))
        if correlation < ALIKE_CORRELATION:
            return Likeness.SIMILAR if correlation >= SIMILAR_CORRELATION else Likeness.OTHER
        then, now = (
            each / each.std() for each in (look, _centred(wider[y : y + len(look), x : x + look.shape[1]]))
        )
        alike = np.abs(cv2.blur(then - now, (3, 3))).max() < ALIKE_CONTRAST_SHARE * np.ptp(then)
        return Likeness.SAME if alike else Likeness.SIMILAR


def _look(picture: Picture, tile: Sighting, margin: int = 0) -> Look:
    """The face, lying level. It keeps its colours, for pale blue pips on yellow vanish in grey."""
    (x1, y1), (x2, y2) = tile.centres
    dx, dy, inset = (x2 - x1) / _HALF_PIXELS, (y2 - y1) / _HALF_PIXELS, _INSET_PIXELS + margin
    warp = np.array([(dx, -dy, x1 - inset * (dx - dy)), (dy, dx, y1 - inset * (dy + dx))])
    size = _HALF_PIXELS + 2 * inset, 2 * inset
    face = cv2.warpAffine(picture, warp, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return _centred(np.asarray(cv2.GaussianBlur(face.astype(np.float32), (3, 3), 0)))


def _centred(look: Look) -> Look:
    return np.asarray(look - np.array(cv2.mean(look)[:3], np.float32))

"""Pictures from a tracker's newest frame, to go with a question or into the log, and the answers."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Sighting
from vision.photos import Picture, encode_jpeg
from vision.reader import crop_tile
from vision.sources import Frame
from vision.tracker.tracker import Tracker

LOGGED_PICTURE_PIXELS = 1280
LOGGED_MARGIN_HALVES = 1.0
_MASK_PIXELS_A_MARGIN = 6


class Pictures:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker

    def crop(self, tile: Sighting) -> bytes | None:
        view = self._tracker.view
        return encode_jpeg(crop_tile(view.picture, tile)) if view else None

    def correct(self, tile: Sighting) -> None:
        self._tracker.correct(tile)

    def picture(self, around: Sequence[Sighting]) -> bytes | None:
        """These tiles and a margin round them. The rest is cropped or blurred, to hide the racks."""
        view = self._tracker.view
        if view is None or not around:
            return None
        corners = np.array([each.outline for each in around]).reshape(-1, 2)
        margin = LOGGED_MARGIN_HALVES * np.median([np.hypot(*np.subtract(*each.centres)) for each in around])
        box = np.clip(
            [corners.min(axis=0) - margin, corners.max(axis=0) + margin], 0, np.subtract(view.frame.size, 1)
        )
        (left, top), (right, bottom) = box.astype(int)
        part = Frame(view.picture[top : bottom + 1, left : right + 1], view.at)
        small = part.reduced(LOGGED_PICTURE_PIXELS)
        scale = small.shape[1] / part.size[0]
        outlines = (corners - (left, top)).reshape(len(around), -1, 2) * scale
        return encode_jpeg(_blurred_beyond(small, outlines, float(margin * scale)))


def _blurred_beyond(picture: Picture, outlines: np.ndarray, margin: float) -> Picture:
    """A line that bends, or a star of trains, has racks in its corners."""
    size = picture.shape[1::-1]
    across, down = (max(1, round(side / max(margin, 1))) for side in size)
    coarse = cv2.resize(picture, (across, down), interpolation=cv2.INTER_AREA)
    near = np.zeros((down * _MASK_PIXELS_A_MARGIN, across * _MASK_PIXELS_A_MARGIN), np.float32)
    polygons = list(np.round(outlines * near.shape[::-1] / size).astype(np.int32))
    cv2.polylines(near, polygons, True, (1.0,), 2 * _MASK_PIXELS_A_MARGIN - 1)
    sharp = cv2.resize(cv2.blur(near, (3, 3)), size)
    return np.asarray(cv2.blendLinear(picture, cv2.resize(coarse, size), sharp, 1 - sharp))

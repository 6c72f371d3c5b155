"""Pictures from a tracker's newest frame, to go with a question or into the log, and the answers."""

from collections.abc import Sequence

import numpy as np

from referee.values import Sighting
from vision.photos import encode_jpeg
from vision.reader import crop_tile
from vision.sources import Frame
from vision.tracker.tracker import Tracker

LOGGED_PICTURE_PIXELS = 1280
LOGGED_MARGIN_HALVES = 1.0


class Pictures:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker

    def crop(self, tile: Sighting) -> bytes | None:
        view = self._tracker.view
        return encode_jpeg(crop_tile(view.picture, tile)) if view else None

    def correct(self, tile: Sighting) -> None:
        self._tracker.correct(tile)

    def picture(self, around: Sequence[Sighting]) -> bytes | None:
        """Cropped to these tiles and a margin round them, which leaves out the players' racks."""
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
        return encode_jpeg(part.reduced(LOGGED_PICTURE_PIXELS))

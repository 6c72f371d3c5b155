"""What the reader saw, marked on the photo."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Sighting
from vision.drawing.paint import disc, stroke
from vision.photos import Picture

_SURE = (90, 220, 60)
_UNSURE = (0, 170, 255)
_NOT_LYING = (255, 190, 110)


def annotate(picture: Picture, sightings: Sequence[Sighting]) -> Picture:
    """A copy with each tile outlined and each half labelled. Unsure is amber, and not lying is blue."""
    marked = picture.copy()
    for sighting in sightings:
        colour = (_UNSURE if sighting.unsure else _SURE) if sighting.lying else _NOT_LYING
        half = float(np.hypot(*np.subtract(*sighting.centres)))
        stroke(marked, np.array(sighting.outline), colour, max(1.5, half / 25), closed=True)
        for value, (x, y) in zip(sighting.faces or ("W", "W"), sighting.centres, strict=True):
            label, scale, weight = f"{value}{'?' * sighting.unsure}", max(half / 95, 0.35), 1 + int(half / 60)
            (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
            disc(marked, (x, y), max(width, height) * 0.7, colour)
            corner = (round(x - width / 2), round(y + height / 2))
            cv2.putText(
                marked, label, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), weight, cv2.LINE_AA
            )
    return marked

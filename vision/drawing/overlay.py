"""What the tracker and the referee made of a frame, drawn on it for a bug report."""

from collections.abc import Sequence
from math import dist

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from referee.values import Point, Sighting, Snapshot
from vision.drawing.paint import disc, stroke
from vision.photos import Picture

_SURE, _UNSURE, _HIDDEN = (90, 220, 60), (0, 170, 255), (170, 170, 170)
_ARM, _SEAT, _INK = (255, 120, 255), (255, 200, 80), (255, 255, 255)
_LINES_TO_A_PICTURE = 42
_MOST_VERDICTS = 6
_LEAST_RAY_SHARE = 0.1


def overlay(
    picture: Picture,
    snapshot: Snapshot,
    newest: Sequence[Sighting],
    seats: Sequence[Point],
    verdicts: Sequence[str],
) -> Picture:
    """Each track with its id; the `newest` with their values, views and arms; the seats; and the verdicts.

    `seats` are shares of the picture.
    """
    marked, text = picture.copy(), max(snapshot.size[1] // _LINES_TO_A_PICTURE, 11)
    labels: list[tuple[Point, str]] = []
    for tile in snapshot.sightings:
        colour = _HIDDEN if tile.hidden else _UNSURE if tile.unsure else _SURE
        stroke(marked, np.array(tile.outline), colour, text / 9, closed=True)
    for tile in newest:
        rays = tile.reach.likeliest() if tile.reach else []
        for shoulder, chance in (ray for ray in rays if ray[1] > _LEAST_RAY_SHARE * rays[0][1]):
            ray = np.array([tile.middle, snapshot.to_fixed.back(shoulder)])
            ray[0] += (ray[1] - ray[0]) * 1.3 * dist(*tile.centres) / dist(*ray)
            stroke(marked, ray, _ARM, max(1, text / 4 * chance / rays[0][1]))
    for seat, share in enumerate(seats, start=1):
        x, y = np.clip(np.multiply(share, snapshot.size), text, np.subtract(snapshot.size, text)).tolist()
        disc(marked, (x, y), text, _SEAT)
        labels.append(((x, y), str(seat)))
    for tile in snapshot.sightings:
        label = f"#{tile.id} {tile.tile}{'?' * tile.unsure}"
        detail = f"\n{tile.confidence:.0%} in {tile.views}" if tile in newest else ""
        labels.append((tile.middle, label + detail))
    image = Image.fromarray(marked)
    pen = ImageDraw.Draw(image)
    for place, label in labels:
        pen.text(place, label, _INK, ImageFont.load_default(0.75 * text), "mm", stroke_width=2, stroke_fill=0)
    lines = "\n".join(verdicts[-_MOST_VERDICTS:])
    pen.text((text, text), lines, _INK, ImageFont.load_default(1.2 * text), stroke_width=3, stroke_fill=0)
    return np.asarray(image)

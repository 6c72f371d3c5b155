"""Rendered tables and made-up candidates for the reader's tests."""

from collections import Counter
from dataclasses import replace

import numpy as np

from referee.values import Marking, Plane, Tile
from training.holding import fist
from vision.drawing.camera import Camera
from vision.drawing.stage import Laid, Lamp, Stage
from vision.drawing.styles import SetStyle
from vision.drawing.surfaces import flat
from vision.reader.candidates import Candidate
from vision.reader.quads import quad_from

PLANE = Plane.overhead(40)


def candidate(first, second, logit):
    first, second = np.array(first) * 40.0, np.array(second) * 40.0
    x, y = second - first
    return Candidate(quad_from(first, second, np.array([-y, x])), heat=0.5, tile_logit=logit)


def stage(size=(640, 480), half=44, tilt=0, marking=Marking.PIPS, table=(70, 110, 60), **style):
    look = replace(SetStyle(marking=marking), **style)
    camera = Camera(size, half, max(size) / half, tilt, look.thickness)
    return Stage(look, camera, Lamp(), flat(size[::-1], table))


def block(faces, columns=3, gap=0.0):
    """The tiles in rows, round the middle of the table."""
    rows = -(-len(faces) // columns)
    places = [
        ((n % columns - columns / 2 + 0.5) * (2 + gap), (n // columns - rows / 2 + 0.5) * (1 + gap))
        for n in range(len(faces))
    ]
    return [
        Laid(each, ((x - 0.5, y), (x + 0.5, y)), seed=n)
        for n, (each, (x, y)) in enumerate(zip(faces, places, strict=True))
    ]


def with_a_fist(scene, laid, hand, seed=1):
    picture = scene.draw(laid)
    fist(np.random.default_rng(seed), scene, picture, hand, np.zeros(picture.shape[:2], np.uint8))
    return picture


def tiles_of(seen):
    return Counter(str(Tile.of(each.faces)) for each in seen)

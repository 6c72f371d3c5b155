"""Scenes acted out before the tracker, with a reader that knows the truth and is fooled by any finger."""

from dataclasses import replace
from math import dist

import cv2
import numpy as np

from referee.values import Plane, Sighting, Snapshot, tile_set
from vision.drawing.arms import SKIN_TONES, Arm, ArmLook
from vision.drawing.stage import Laid, Posture, Stage
from vision.sources import Frame
from vision.tracker import Tracker

SIZE, HALF_PIXELS, STEP_SECONDS = (960, 540), 24, 1 / 15
BOTTOM, TOP, LEFT = (480, 560), (480, -20), (-20, 270)
LOOK = ArmLook(SKIN_TONES[2], (130, 60, 30))
_NOISE = np.random.default_rng(0).normal(128, 16, (3 * SIZE[1], SIZE[0], 3)).clip(0, 255).astype(np.uint8)


def tile(name, x, y=0, posture=Posture.FACE_UP):
    """Lying level, with its left half at x."""
    return Laid(tuple(map(int, name.split("-"))), ((x, y), (x + 1, y)), posture)


LINE = [tile("1-6", -4), tile("6-4", -2), tile("4-2", 0)]


def names(snapshot):
    return ["{}-{}".format(*each.faces) for each in sorted(snapshot.sightings, key=lambda each: each.middle)]


class Oracle:
    """Misreads a partly covered tile with full confidence, and misses one that is mostly covered."""

    def __init__(self):
        self.tile_set = tile_set("double-six")
        self.truth, self.cover, self.calls = [], None, 0
        self.unsure, self.overlooked, self.learnt = set(), set(), []

    def _visible(self):
        self.calls += 1
        for each in self.truth:
            face = cv2.fillConvexPoly(np.zeros(SIZE[::-1], np.uint8), np.int32(each.outline), 1)
            covered = self.cover[face > 0].mean() if self.cover is not None and face.any() else 0
            if covered < 0.5:
                faces = (9, 9) if covered > 0.03 else each.faces
                unsure = each.faces in self.unsure
                yield replace(each, faces=faces, unsure=unsure, confidence=0.5 if unsure else 0.99)

    def _found(self, box):
        left, top, right, bottom = box
        found = (each for each in self._visible() if each.faces not in self.overlooked)
        return tuple(
            each for each in found if left <= each.middle[0] <= right and top <= each.middle[1] <= bottom
        )

    def read(self, picture):
        offset = 0 if picture.base is None else picture.ctypes.data - picture.base.ctypes.data
        top, left = divmod(offset // 3, SIZE[0])
        found = self._found((left, top, left + picture.shape[1], top + picture.shape[0]))

        def inside(points):
            return tuple((x - left, y - top) for x, y in points)

        found = tuple(
            replace(each, centres=inside(each.centres), outline=inside(each.outline)) for each in found
        )
        return Snapshot(found, picture.shape[1::-1], Plane.overhead(HALF_PIXELS))

    def read_lying(self, picture):
        return self.read(picture).sightings

    def read_region(self, picture, box, plane, known, zoom):
        return tuple(each for each in self._found(box) if all(dist(each.middle, k.middle) > 9 for k in known))

    def learn(self, picture, sightings, corrected=False):
        self.learnt += [(each.faces, corrected) for each in sightings]

    def read_again(self, picture, sightings):
        visible = list(self._visible())
        return tuple(
            next((each for each in visible if np.allclose(each.centres, old.centres, atol=6)), None)
            for old in sightings
        )


class Rehearsal:
    def __init__(self, laid=(), stage=None, noise=2.0, look=LOOK):
        self.stage = stage or Stage.plain(SIZE, HALF_PIXELS)
        self.laid, self.noise = list(laid), noise
        self.reader = Oracle()
        self.tracker = Tracker(self.reader)
        self.at, self.snapshots = 0.0, []
        self.arms = {}
        """Fingertips in pixels, by shoulder."""
        self.nudge = np.eye(2, 3)
        self.effect = lambda picture: picture
        self._arm = Arm(look, HALF_PIXELS)
        self._drawn = None

    @property
    def latest(self):
        return self.snapshots[-1]

    def pixel(self, x, y=0):
        return tuple(self.nudge @ (*self.stage.plane.to_picture((x, y)), 1))

    def frame(self):
        key = tuple(self.laid), self.nudge.tobytes()
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = (
                key,
                cv2.warpAffine(self.stage.draw(self.laid), self.nudge, SIZE, borderMode=cv2.BORDER_REFLECT),
            )
        picture, cover = self._drawn[1].copy(), np.zeros_like(self._drawn[1])
        for shoulder, tip in self.arms.items():
            self._arm.draw(picture, shoulder, tip)
            self._arm.draw(cover, shoulder, tip)
        self.reader.cover = cover[..., 2] > 8
        self.reader.truth = [self._sighting(each) for each in self.laid if each.posture is Posture.FACE_UP]
        noise, share = (
            _NOISE[round(self.at / STEP_SECONDS) * 437 % (2 * SIZE[1]) :][: SIZE[1]],
            self.noise / 16,
        )
        return Frame(cv2.addWeighted(self.effect(picture), 1, noise, share, -128 * share), self.at)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / STEP_SECONDS))):
            if self.at >= self.tracker.next_frame_at and (snapshot := self.tracker.see(self.frame())):
                self.snapshots.append(snapshot)
            self.at += STEP_SECONDS
        return self

    def move(self, shoulder, tip, seconds=0.4):
        start, steps = np.array(self.arms.get(shoulder, shoulder)), round(seconds / STEP_SECONDS)
        for step in range(1, steps + 1):
            self.arms[shoulder] = tuple(start + (tip - start) * step / steps)
            self.wait(0)

    def reach(self, shoulder, x, y=0):
        """Until the hand covers this place."""
        way = np.subtract(self.pixel(x, y), shoulder)
        self.move(shoulder, shoulder + way * (1 + 1.3 * HALF_PIXELS / np.hypot(*way)))

    def withdraw(self, shoulder):
        """Returns the second at which the arm was gone."""
        self.move(shoulder, shoulder + np.subtract(self.arms[shoulder], shoulder) / 100)
        del self.arms[shoulder]
        return self.at

    def play(self, laid, shoulder=BOTTOM, x=None, y=None, linger=0.3):
        """Leave the table as `laid`, by a reach to its last tile."""
        last_x, last_y = laid[-1].centres[0] if x is None else (x - 0.5, y or 0)
        self.reach(shoulder, last_x + 0.5, last_y)
        self.laid = list(laid)
        self.wait(linger)
        return self.withdraw(shoulder)

    def _sighting(self, laid):
        (x1, y1), (x2, y2) = laid.centres
        dx, dy = (x2 - x1) / 2, (y2 - y1) / 2
        corners = [
            (x1 - dx + dy, y1 - dy - dx),
            (x2 + dx + dy, y2 + dy - dx),
            (x2 + dx - dy, y2 + dy + dx),
            (x1 - dx - dy, y1 - dy + dx),
        ]
        return Sighting(
            laid.faces, (self.pixel(x1, y1), self.pixel(x2, y2)), tuple(self.pixel(*each) for each in corners)
        )

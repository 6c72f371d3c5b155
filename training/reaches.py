"""Render arms that lay tiles, as a tracker's thumbnails show them: `python -m training.reaches FIRST LAST`.

Nothing here follows the simulator's scripts, so that those stay a fair test.
"""

import cmath
import pickle
import sys
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

import cv2
import numpy as np
from numpy.random import Generator

from training.render import WORK
from vision.drawing.arms import Arm, ArmLook, Grip
from vision.drawing.blocks import CORNERS
from vision.drawing.paint import Array, any_colour, cloud, fill, lit, log_uniform, mix, pick
from vision.drawing.stage import Laid, Stage
from vision.tracker.hands import arm_cues, uncovered_at
from vision.tracker.motion import Motion
from vision.tracker.thumbnail import Thumbnail

SIZE = (320, 180)
TABLES_PER_SHARD = 50
_TILES = 22
_DEEDS, _DEED_ODDS = ("lay", "turn", "fidget", "reach across"), (8, 0.7, 1, 2)

Example = tuple[Array, float]
"""A tile's cues, and the angle from it to the shoulder of the arm that laid it."""


@dataclass
class Limb:
    """Places are pixels, as complex numbers."""

    look: ArmLook
    shoulder: complex
    home: complex
    keys: list[tuple[float, complex]]
    """Where its fingertips are, and when."""

    def tip_at(self, second: float) -> complex:
        n = bisect_right(self.keys, second, key=lambda key: key[0])
        if n == len(self.keys):
            return self.keys[-1][1]
        (left, here), (arrives, there) = self.keys[n - 1 : n + 1]
        return here + (there - here) * float(1 - np.cos(np.pi * (second - left) / (arrives - left))) / 2

    def covers(self, place: complex, second: float, half: float) -> bool:
        tip = self.tip_at(second)
        off = (place - tip) / cmath.rect(half * self.look.build, cmath.phase(self.shoulder - tip))
        return off.real > -0.5 / self.look.build and abs(off.imag) < 1.7

    def visit(self, rng: Generator, start: float, tip: complex, stay: float) -> float:
        """Go there and stay. The answer is when it arrives."""
        pace = log_uniform(rng, 0.3, 0.9)
        here = self.tip_at(start)
        self.keys = [key for key in self.keys if key[0] < start]
        swerve = (here + tip) / 2 + (tip - here) * 1j * rng.normal(0, 0.12)
        self.keys += [(start, here), *[(start + pace / 2, swerve)] * (rng.random() < 0.2)]
        self.keys += [(start + pace, tip), (start + pace + stay, tip + complex(*rng.normal(0, 1, 2)))]
        return start + pace

    def withdraw(self, rng: Generator, half: float) -> None:
        """Go home, perhaps after waiting beside the tile."""
        left, tip = self.keys[-1]
        if rng.random() < 0.2:
            way = cmath.phase(self.shoulder - tip) + rng.normal(0, 0.35)
            beside = tip + cmath.rect(half * rng.uniform(2.6, 5), way)
            self.keys += [(left + 0.3, beside), (left := left + rng.uniform(0.7, 3), beside)]
        self.keys.append(
            (left + log_uniform(rng, 0.25, 0.9), self.home + half * complex(*rng.normal(0, 1, 2)))
        )


@dataclass
class Laying:
    outline: Array
    limb: Limb
    carried_from: float
    """From then on the tile shows, moving with the hand."""
    at: float
    replaces: bool
    delay: float
    """From its being uncovered to its being read."""
    clear_since: list[float] = field(default_factory=list)

    @property
    def place(self) -> complex:
        return complex(*self.outline.mean(axis=0))


def _limbs(rng: Generator, half: float, table: Array) -> list[Limb]:
    limbs, centre, build = [], complex(*SIZE) / 2, log_uniform(rng, 0.7, 1.6)
    ground, seats = tuple(np.median(table[::9, ::9], axis=(0, 1)).tolist()), rng.integers(2, 6)
    for seat in (np.arange(seats) + rng.normal(0, 0.12, seats)) / seats * 2 * np.pi + rng.uniform(0, 6.3):
        look = ArmLook.random(rng)
        skin, sleeve = (
            mix(each, ground, pick(rng, [0, rng.uniform(0.5, 1)], [2, 1]))
            for each in (look.skin, pick(rng, [look.sleeve, any_colour(rng)]))
        )
        look = replace(
            look,
            skin=skin,
            sleeve=sleeve,
            build=build * look.build,
            shadow=rng.uniform(0, 0.6),
            mottling=pick(rng, [0, rng.uniform(0.03, 0.3)]),
        )
        way = cmath.rect(1, seat)
        edge = centre + way / max(abs(way.real) / centre.real, abs(way.imag) / centre.imag)
        for side in (-1, 1)[: pick(rng, [1, 2])]:
            aside = edge + side * way * 1j * half * rng.uniform(2, 5)
            home = aside - way * half * pick(rng, [rng.uniform(0, 7), -3], [3, 1])
            limbs.append(Limb(look, aside + way * rng.uniform(40, 130), home, [(0, home)]))
    return limbs


def _line(rng: Generator, stage: Stage) -> list[Laid]:
    """A line that grows at both ends, and starts afresh elsewhere when it is stuck."""
    laid, ends, halves = list[Laid](), [(0j, 1 + 0j), (1 + 0j, -1 + 0j)], list[complex]()
    while len(laid) < _TILES:
        end, way = ends[n := int(rng.integers(2))]
        if rng.random() < 0.06:
            end, way = complex(*rng.normal(0, 6, 2)), cmath.rect(1, rng.uniform(0, 6.3))
        first, way = end + 1.05 * way, way * pick(rng, [1, 1j, -1j], [4, 1, 1])
        pixels = np.array([stage.plane.to_picture((each.real, each.imag)) for each in (first, first + way)])
        is_free = all(abs(own - other) > 0.95 for own in (first, first + way) for other in halves)
        if is_free and ((pixels > 25) & (pixels < np.subtract(stage.camera.size, 25))).all():
            ends[n], halves = (first + way, way), [*halves, first, first + way]
            faces = int(rng.integers(7)), int(rng.integers(7))
            laid.append(Laid(faces, ((first.real, first.imag), ((first + way).real, (first + way).imag))))
    return laid


def _layings(rng: Generator, outlines: list[Array], limbs: list[Limb], half: float) -> list[Laying]:
    """Also sets the limbs' movements, of which some lay nothing."""
    layings, waiting, now = list[Laying](), iter(outlines), rng.uniform(0.3, 3)
    limb, hurry = limbs[0], pick(rng, [0.2, 0.7])
    while True:
        last, deed = limb, pick(rng, _DEEDS, _DEED_ODDS) if layings else "lay"
        limb = last if rng.random() < 0.15 else pick(rng, limbs)
        if (
            outline := next(waiting, None)
            if deed == "lay"
            else pick(rng, layings[-3:] if deed == "turn" else layings[-1:]).outline
        ) is None:
            return layings
        place = complex(*outline.mean(axis=0)) + (deed == "fidget") * half * complex(*rng.normal(0, 5, 2))
        if deed == "reach across":
            place += cmath.rect(half * rng.uniform(3, 10), cmath.phase(place - limb.shoulder))
            now = min(now, layings[-1].at + rng.uniform(0.1, 0.6))
        past = cmath.rect(half, cmath.phase(place - limb.shoulder)) * complex(
            pick(rng, [rng.uniform(0.9, 1.7), rng.uniform(-0.5, 1)], [2, 1]), rng.normal(0, 0.3)
        )
        stay = log_uniform(rng, 0.18, 1.0)
        arrives = limb.visit(rng, now, place + past, stay)
        limb.withdraw(rng, half)
        if deed in ("lay", "turn"):
            at, delay = (
                arrives + stay / 2,
                pick(rng, [0.05, rng.uniform(0.1, 0.5), rng.uniform(0.5, 3.5)], [6, 2.5, 1]),
            )
            carried_from = now + 0.1 if deed == "lay" and rng.random() < 0.3 else at
            layings.append(Laying(outline, limb, carried_from, at, deed == "turn", delay))
        # The next hand may set out before this one leaves.
        now = arrives + stay + (rng.uniform(-0.15, 0.3) if rng.random() < hurry else rng.uniform(0.3, 1.6))


class _Camera:
    """Light that wanders and flickers, noise, and what steadying a hand-held picture leaves."""

    def __init__(self, rng: Generator) -> None:
        self._rng, self._shake = rng, pick(rng, [0, rng.uniform(0.05, 0.4)])
        self._shade = cloud(rng, (SIZE[1], 4 * SIZE[0]), 60) * pick(rng, [0, rng.uniform(0.03, 0.2)])
        self._bands, self._exposure = (
            pick(rng, [0, rng.uniform(0.02, 0.1)], [3, 1]),
            log_uniform(rng, 0.5, 1.4),
        )
        self._noise = rng.normal(0, log_uniform(rng, 0.3, 2), (2 * SIZE[1], SIZE[0], 3)).astype(np.float32)

    def thumbnail(self, picture: Array, second: float) -> Thumbnail:
        rng, left = self._rng, int(second * 45) % (3 * SIZE[0])
        bands = self._bands * np.sin(np.arange(SIZE[1], dtype=np.float32) / 9 + 13 * second)[:, None]
        gain = (1 + self._shade[:, left : left + SIZE[0]] + bands) * (
            self._exposure * (1 + 0.1 * float(np.sin(second)))
        )
        noise = self._noise[(top := rng.integers(SIZE[1])) : top + SIZE[1]]
        picture = cv2.add(lit(picture, gain), noise, dtype=cv2.CV_8U)
        if self._shake:
            x, y = self._shake * (rng.normal(0, 0.6, 2) + np.sin(second * np.array([0.7, 1.1])))
            picture = cv2.warpAffine(
                picture, np.array([(1, 0, x), (0, 1, y)]), SIZE, borderMode=cv2.BORDER_REPLICATE
            )
        return Thumbnail.of(picture)


def examples(rng: Generator) -> Iterator[Example]:
    """From one table, with the tiles drawn twice as large and then shrunk."""
    half = log_uniform(rng, 4.5, 13)
    stage = Stage.random(rng, (2 * SIZE[0], 2 * SIZE[1]), 2 * half, pick(rng, [0, rng.uniform(5, 45)]))
    laid = _line(rng, stage)
    table, full = (cv2.resize(stage.draw(each), SIZE, interpolation=cv2.INTER_AREA) for each in ([], laid))
    limbs, camera = _limbs(rng, half, table), _Camera(rng)
    layings = _layings(
        rng, [stage.camera.project(stage.block(each).at(CORNERS)) / 2 for each in laid], limbs, half
    )
    arms = [(limb, Arm(limb.look, half, pick(rng, list(Grip)))) for limb in limbs]
    second, step, fidget = (
        0.0,
        pick(rng, [1 / 15, 0.1, 2 / 15, 0.2], [2, 4, 2, 0.5]),
        rng.uniform(0, 0.4) * half,
    )
    motion = Motion(second, camera.thumbnail(table, second))
    while layings:
        second += step * pick(rng, [1, 2], [9, 1])
        picture = table.copy()
        for each in (each for each in layings if second > each.carried_from and not each.clear_since):
            way = each.limb.tip_at(min(second, each.at)) - each.limb.tip_at(each.at)
            for canvas in (picture,) if second < each.at else (picture, table):
                _paste(canvas, full, each.outline, way)
        for n, (limb, arm) in enumerate(arms):
            tip = limb.tip_at(second) + fidget * complex(
                np.sin(1.3 * second + n), np.sin(second * (1 + n / 5))
            )
            blur = limb.tip_at(second + 0.02) - limb.tip_at(second)
            arm.draw(
                picture,
                (limb.shoulder.real, limb.shoulder.imag),
                (tip.real, tip.imag),
                (blur.real, blur.imag),
            )
        thumbnail = camera.thumbnail(picture, second)
        if rng.random() < 0.004:  # The camera has been knocked, and all is learnt afresh.
            motion = Motion(second, thumbnail)
        else:
            motion.update(second, thumbnail)
        for each in [each for each in layings if second > each.at]:
            if any(limb.covers(each.place, second, half) for limb in limbs):
                layings = [other for other in layings if other is not each or second < each.at + 6]
                continue
            each.clear_since.append(second)
            if second > each.clear_since[0] + each.delay:
                layings = [other for other in layings if other is not each]
                if (at := uncovered_at(motion, each.outline, each.replaces)) is not None:
                    yield arm_cues(motion, each.outline, at), cmath.phase(each.limb.shoulder - each.place)


def _paste(canvas: Array, full: Array, outline: Array, way: complex) -> None:
    mask, shift = np.zeros(SIZE[::-1], np.uint8), (round(way.real), round(way.imag))
    fill(mask, outline + 0.12 * (outline - outline.mean(axis=0)) + shift, 255)
    cv2.copyTo(np.roll(full, shift, axis=(1, 0)), mask, canvas)


def load_reaches() -> list[Example]:
    if not (paths := sorted(WORK.glob("reaches-*.pickle"))):
        raise SystemExit("There are no arms yet: run training.reaches first.")
    return list(chain.from_iterable(pickle.loads(path.read_bytes()) for path in paths))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    WORK.mkdir(exist_ok=True)
    for shard in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        tables = (examples(np.random.default_rng([shard, n])) for n in range(TABLES_PER_SHARD))
        part = WORK / f"reaches-{shard:04}.part"
        part.write_bytes(pickle.dumps(list(chain.from_iterable(tables))))
        part.replace(part.with_suffix(".pickle"))

"""The people round the table: bodies, hands that rest, drum, hold tiles and reach, a cup, and markers."""

import cmath
import math
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from dominoref.simulator.script import Script, Sitter, Stance, Visit, point
from dominoref.simulator.sprite import Sprite
from dominoref.simulator.viewpoint import Viewpoint, wander
from referee.values import Faces
from vision.drawing.arms import Arm, ArmLook, Grip
from vision.drawing.camera import Camera
from vision.drawing.markers import marker
from vision.drawing.paint import disc
from vision.drawing.stage import Laid, Stage
from vision.photos import Picture

FINGERS_PAST_HALVES = 1.3
"""From the middle of a held tile to the fingertips."""
RESTING_DEPTHS_HALVES = (6.0, 4.0, 2.5, 0.4)
"""A hand rests as far in as it can without covering a tile that lies face up."""
HAND_CLEARANCE_HALVES = 3.4
RESTING_REACH_HALVES = 13
SHIFT_SECONDS = 0.4
FIDGET_HALVES = 0.25
SHUTTER_SECONDS = 0.02
HELD_TILES, HELD_ENLARGEMENT = 3, 1.7
CUP_RADIUS_HALVES = 1.5


class People:
    def __init__(self, script: Script, stage: Stage, view: Viewpoint) -> None:
        self._script, self._stage, self._view = script, stage, view
        self._half = view.half_pixels(0)
        rng = np.random.default_rng(script.seed)
        self._looks = [ArmLook.random(rng) for _ in script.sitters]
        self._arm, self._depth, self._held = (
            cache(self._paint_arm),
            cache(self._free_depth),
            cache(self._paint_held),
        )
        self._resting = lru_cache(96)(self._paint_resting)

    def draw(self, picture: Picture, second: float) -> None:
        if (cup := self._script.scene_at(second).cup) is not None:
            for share, colour in ((1, (170, 110, 60)), (0.88, (215, 220, 220)), (0.74, (20, 35, 60))):
                disc(picture, point(self._view.pixel(cup)), share * CUP_RADIUS_HALVES * self._half, colour)
        for seat, place in self._script.scene_at(second).markers:
            looks, middle = np.random.default_rng((self._script.seed, seat)), point(self._view.pixel(place))
            marker(
                looks, picture, np.array(middle), self._view.half_pixels(place), np.zeros((1, 1), np.uint8)
            )
        visits = {visit.seat: visit for visit in self._script.visits_at(second)}
        for seat, sitter in enumerate(self._script.sitters, start=1):
            if sitter.rests:
                self._draw_body(picture, seat, sitter, second)
                hands = self._script.scene_at(second).hands[seat - 1 : seat]
                held = hands[0][:HELD_TILES] if hands and sitter.holds else ()
                self._draw_resting(picture, seat, 2 * sitter.place - sitter.shoulder, second, held)
                if seat not in visits:
                    self._draw_resting(picture, seat, sitter.shoulder, second)
        for visit in visits.values():
            tip, later = (
                self.fingertips(visit, min(second + step, visit.ended)) for step in (0, SHUTTER_SECONDS)
            )
            shoulder = self._view.shoulder(visit.shoulder)
            self._arm(visit.seat, visit.grip).draw(picture, point(shoulder), point(tip), point(later - tip))

    def fingertips(self, visit: Visit, second: float) -> complex:
        shoulder = self._view.shoulder(visit.shoulder)
        ways = ((at, self._view.pixel(place) - shoulder) for at, place in visit.stops)
        stops = [(at, shoulder + way * (1 + FINGERS_PAST_HALVES * self._half / abs(way))) for at, way in ways]
        start, end = (
            self._resting_at(visit.seat, visit.shoulder, at)
            if self._script.sitters[visit.seat - 1].rests
            else shoulder + (stops[0][1] - shoulder) / 50
            for at in (visit.began, visit.ended)
        )
        path = [(visit.began, start), *stops, (visit.ended, end)]
        (left, here), (arrives, there) = next(leg for leg in pairwise(path) if second <= leg[1][0])
        tremor = 0.03 * self._half * complex(math.sin(second * 7 + visit.seat), math.cos(second * 5))
        return here + (there - here) * _eased((second - left) / (arrives - left)) + tremor

    def uncovering(self, visit: Visit) -> float:
        """The second at which the fingers are clear of the tile that they have laid."""
        left, place = visit.stops[-1]
        shoulder = self._view.shoulder(visit.shoulder)
        clear = abs(self._view.pixel(place) - shoulder) - self._half
        seconds = np.linspace(left, visit.ended, 40).tolist()
        return float(
            next((at for at in seconds if abs(self.fingertips(visit, at) - shoulder) < clear), visit.ended)
        )

    def _draw_body(self, picture: Picture, seat: int, sitter: Sitter, second: float) -> None:
        edge = self._view.leaving(complex(*self._view.size) / 2, self._view.pixel(sitter.place))
        middle = edge + self._half * sitter.inward * complex(
            wander(second, seat, 0.2) / 2 - 6.8, wander(second, -seat, 0.1)
        )
        disc(picture, point(middle), 7 * self._half, self._looks[seat - 1].sleeve)

    def _draw_resting(
        self, picture: Picture, seat: int, shoulder: complex, second: float, holds: tuple[Faces, ...] = ()
    ) -> None:
        tip, key = self._resting_at(seat, shoulder, second), round(100 * abs(shoulder - 1))
        drums = wander(second, key, 0.1) > 0.4 and int(second * 6) % 2
        grip = Grip.CLOSED if holds else Grip.DRUMMING if drums else Grip.SPREAD
        degrees = round(math.degrees(cmath.phase(self._view.shoulder(shoulder) - tip)) / 3) * 3
        self._resting(seat, grip, degrees).paste(picture, tip)
        if holds:
            self._held(seat, holds).paste(
                picture, tip - self._script.sitters[seat - 1].inward * 1.5 * self._half
            )

    def _resting_at(self, seat: int, shoulder: complex, second: float) -> complex:
        scenes = self._script.scenes
        index = bisect_right(scenes, second, key=lambda scene: scene.at) - 1
        before, depth = (self._depth(seat, shoulder, n) for n in (max(index - 1, 0), index))
        depth = before + (depth - before) * _eased(min((second - scenes[index].at) / SHIFT_SECONDS, 1))
        key = round(100 * abs(shoulder - 1))
        fidget = FIDGET_HALVES * complex(wander(second, key + 1, 0.25), wander(second, key + 2, 0.25))
        return self._view.pixel(shoulder + self._script.sitters[seat - 1].inward * depth + fidget)

    def _free_depth(self, seat: int, shoulder: complex, scene: int) -> float:
        inward = self._script.sitters[seat - 1].inward
        face_up = (piece for piece in self._script.scenes[scene].pieces if piece.stance is Stance.FACE_UP)
        places = [(half - shoulder) / inward for piece in face_up for half in piece.lie]
        nearest = min(
            (each.real for each in places if abs(each.imag) < HAND_CLEARANCE_HALVES), default=math.inf
        )
        depths = RESTING_DEPTHS_HALVES[seat % 2 :]
        return next((depth for depth in depths if depth + 1 < nearest), depths[-1])

    def _paint_arm(self, seat: int, grip: Grip) -> Arm:
        return Arm(self._looks[seat - 1], self._half, grip)

    def _paint_resting(self, seat: int, grip: Grip, degrees: int) -> Sprite:
        reach = round(RESTING_REACH_HALVES * self._half)
        shoulder = complex(reach, reach) + cmath.rect(reach, math.radians(degrees))
        dark, light = (np.full((2 * reach, 2 * reach, 3), level, np.uint8) for level in (0, 255))
        for ground in (dark, light):
            self._arm(seat, grip).draw(ground, point(shoulder), (reach, reach))
        return Sprite(dark, light)

    def _paint_held(self, seat: int, holds: tuple[Faces, ...]) -> Sprite:
        """A few tiles side by side, nearer the lens than the table."""
        sitter, half = self._script.sitters[seat - 1], HELD_ENLARGEMENT * self._half
        side = round(4 * half)
        camera = Camera((side, side), half, self._stage.camera.distance, 0, self._stage.style.thickness)
        places = [sitter.inward * 1j * (n - (len(holds) - 1) / 2) for n in range(len(holds))]
        laid = [
            Laid(faces, (point(place - sitter.inward / 2), point(place + sitter.inward / 2)))
            for faces, place in zip(holds, places, strict=True)
        ]
        dark, light = (
            Stage(
                self._stage.style, camera, self._stage.lamp, np.full((side, side, 3), level, np.uint8)
            ).draw(laid)
            for level in (0, 255)
        )
        return Sprite(dark, light)


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2

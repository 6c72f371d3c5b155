"""Arms reaching over the table. Each is painted once, with its shadow, and then only moved."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.values import Point
from vision.drawing.paint import Colour, cloud
from vision.photos import Picture

_Mask = NDArray[np.float32]

SKIN_TONES: tuple[Colour, ...] = (
    (190, 208, 240),
    (160, 186, 228),
    (128, 164, 212),
    (96, 134, 186),
    (68, 98, 146),
    (46, 64, 98),
)

# An arm is painted pointing left, with its fingertips at the origin. Sizes are in half-tile widths.
LENGTH = 24.0
"""Beyond this, the last column is drawn out as far as the picture's edge."""
AHEAD = 2.0
ASIDE = 4.5
WRIST = 6.2
_Bone = tuple[Point, Point, float, float]
"""Its two ends, and the limb's radius at each."""
_FOREARM: tuple[_Bone, ...] = (((WRIST - 0.6, 0), (13, 0.1), 1.0, 1.5), ((13, 0.1), (LENGTH, 0), 1.5, 1.9))
_PALM: tuple[_Bone, ...] = (((3.4, -0.55), (5.2, -0.2), 1.0, 0.95), ((3.5, 0.6), (5.2, 0.25), 0.95, 0.9))
_FINGERS_CLOSED: tuple[_Bone, ...] = (
    ((1.35, 1.15), (3.1, 1.25), 0.28, 0.34),
    ((0.6, 0.55), (2.8, 0.52), 0.32, 0.39),
    ((0.33, -0.08), (2.7, -0.25), 0.33, 0.41),
    ((0.55, -0.72), (2.8, -1.05), 0.32, 0.41),
    ((2.0, -1.6), (3.6, -1.75), 0.34, 0.42),
    ((3.6, -1.75), (5.0, -0.7), 0.42, 0.62),
)
_FINGERS_SPREAD: tuple[_Bone, ...] = (
    ((1.2, 2.0), (3.1, 1.25), 0.27, 0.34),
    ((0.4, 0.9), (2.8, 0.52), 0.3, 0.38),
    ((0.3, -0.25), (2.7, -0.25), 0.31, 0.4),
    ((0.6, -1.45), (2.8, -1.05), 0.3, 0.4),
    ((2.8, -2.8), (4.0, -1.9), 0.33, 0.42),
    ((4.0, -1.9), (5.0, -0.7), 0.42, 0.62),
)
_FINGERS_POINTING: tuple[_Bone, ...] = (
    ((2.5, 1.2), (3.1, 1.25), 0.3, 0.34),
    ((2.2, 0.55), (2.8, 0.52), 0.35, 0.39),
    ((2.1, -0.15), (2.7, -0.25), 0.36, 0.41),
    ((0.3, -0.8), (2.8, -1.05), 0.3, 0.41),
    *_FINGERS_CLOSED[4:],
)
_FINGERS_DRUMMING: tuple[_Bone, ...] = (
    _FINGERS_SPREAD[0],
    ((1.3, 0.8), (2.8, 0.52), 0.34, 0.38),
    _FINGERS_SPREAD[2],
    ((1.4, -1.35), (2.8, -1.05), 0.34, 0.4),
    *_FINGERS_SPREAD[4:],
)


class Grip(Enum):
    CLOSED = auto()
    SPREAD = auto()
    POINTING = auto()
    DRUMMING = auto()
    """Spread, with two fingers raised."""


_FINGERS = dict(
    zip(Grip, (_FINGERS_CLOSED, _FINGERS_SPREAD, _FINGERS_POINTING, _FINGERS_DRUMMING), strict=True)
)


@dataclass(frozen=True)
class ArmLook:
    skin: Colour
    sleeve: Colour
    cuff: float = 9.0
    """How far from the fingertips the sleeve begins."""
    build: float = 1.0
    """A child's arm is about 0.8."""
    left_handed: bool = False
    shadow: float = 0.3
    """The share of the light that the arm keeps from the table."""
    mottling: float = 0.0
    """How strongly wrinkles and weave vary its brightness."""

    @staticmethod
    def random(rng: np.random.Generator) -> "ArmLook":
        blue, green, red = (int(level) for level in rng.integers(20, 215) + rng.integers(-20, 40, 3))
        return ArmLook(
            skin=SKIN_TONES[rng.integers(len(SKIN_TONES))],
            sleeve=(blue, green, red),
            cuff=float(rng.choice([7.0, 9.0, 12.0, 20.0])),
            build=rng.uniform(0.8, 1.1),
            left_handed=rng.random() < 0.2,
            shadow=rng.uniform(0.1, 0.45),
        )


class Arm:
    def __init__(self, look: ArmLook, half_pixels: float, grip: Grip = Grip.CLOSED) -> None:
        self._scale = half_pixels * look.build
        self._sprite = _paint(look, self._scale, _FINGERS[grip])

    def draw(self, picture: Picture, shoulder: Point, fingertips: Point, blur: Point = (0, 0)) -> None:
        """Lay the arm over the picture, in place. `blur` is how far it moves while the shutter is open."""
        angle = math.atan2(shoulder[1] - fingertips[1], shoulder[0] - fingertips[0])
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        shift = np.array(fingertips) - turn @ np.array([AHEAD, ASIDE]) * self._scale
        height, width = picture.shape[:2]
        length, breadth = 2 * (width + height), len(self._sprite)
        corners = np.array([(0, 0), (length, 0), (length, breadth), (0, breadth)]) @ turn.T + shift
        edges = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        area, in_view = cv2.intersectConvexConvex(corners.astype(np.float32), edges)
        if area < 1:
            return
        left, top, across, down = cv2.boundingRect(
            np.clip(in_view, 0, (width - 1, height - 1)).astype(np.int32)
        )
        move = np.column_stack([turn, shift - (left, top)])
        warped = cv2.warpAffine(self._sprite, move, (across, down), borderMode=cv2.BORDER_REPLICATE)
        if max(smear := (1 + round(abs(blur[0])), 1 + round(abs(blur[1])))) > 2:
            warped = cv2.blur(warped, smear)
        box = picture[top : top + down, left : left + across]
        hidden = cv2.multiply(
            box, cv2.cvtColor(cv2.extractChannel(warped, 3), cv2.COLOR_GRAY2BGR), scale=1 / 255
        )
        box[:] = cv2.add(cv2.subtract(box, hidden), cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))


def _paint(look: ArmLook, scale: float, fingers: tuple[_Bone, ...]) -> Picture:
    """Blue, green and red already multiplied by their opacity, and the opacity with the shadow's added."""
    y, x = np.mgrid[-ASIDE : ASIDE : 1 / scale, -AHEAD : LENGTH : 1 / scale].astype(np.float32)
    y = -y if look.left_handed else y
    near = np.s_[:, : int((AHEAD + WRIST + 1) * scale)]
    skin = np.maximum.reduce([_depth(bone, x, y) for bone in _FOREARM])
    skin[near] = np.maximum.reduce(
        [skin[near], *(_depth(bone, x[near], y[near]) for bone in _PALM + fingers)]
    )
    folds = np.sin(x * 1.7 + 2 * np.sin(y * 1.3 + x * 0.4)) * np.sin(x * 0.53 + y)
    sleeve = np.minimum(skin + 0.25 + 0.06 * folds, x - look.cuff - 0.08 * y * y)

    colour = np.array(look.skin, np.float32) * _roundness(skin)[..., None]
    for (tip_x, tip_y), _, radius, _ in fingers[:5]:
        nail = _cover(0.55 * radius - np.hypot((x[near] - tip_x - 0.05) * 0.8, y[near] - tip_y), scale)
        colour[near] += nail[..., None] * (235 - colour[near]) * 0.25
    cloth = np.array(look.sleeve, np.float32) * (_roundness(sleeve) * (0.92 + 0.1 * folds))[..., None]
    colour += _cover(sleeve, scale)[..., None] * (cloth - colour)
    colour *= 1 + look.mottling * cloud(np.random.default_rng(0), x.shape, scale * look.cuff / 20)[..., None]

    body = _cover(np.maximum(skin, sleeve), scale)
    # The arm rises from the table toward the elbow, so its shadow falls ever farther to the side.
    fall = np.array([[1, 0, 0.5 * scale], [0.02, 1, 0.8 * scale]], np.float32)
    shadow = cv2.blur(cv2.warpAffine(body, fall, body.shape[::-1]), (int(0.6 * scale),) * 2)
    shadow = cv2.blur(shadow, (int(0.6 * scale),) * 2)
    opacity = 1 - (1 - body) * (1 - look.shadow * shadow)
    return np.dstack([colour * body[..., None], 255 * opacity]).clip(0, 255).astype(np.uint8)


def _depth(bone: _Bone, x: _Mask, y: _Mask) -> _Mask:
    """How far inside the limb each point lies. It is negative outside."""
    (x1, y1), (x2, y2), first, last = bone
    dx, dy = x2 - x1, y2 - y1
    along = np.clip(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1)
    depth: _Mask = first + along * (last - first) - np.hypot(x - x1 - along * dx, y - y1 - along * dy)
    return depth


def _cover(depth: _Mask, scale: float) -> _Mask:
    return np.clip(depth * scale / 1.5 + 0.5, 0, 1)


def _roundness(depth: _Mask) -> _Mask:
    return (1 - 0.36 * np.exp(-np.maximum(depth, 0) / 0.22)).astype(np.float32)

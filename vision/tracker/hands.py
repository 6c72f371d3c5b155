"""Whose hand left a tile: asked once for each new tile, of the thumbnails from when it was uncovered."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.tracker.motion import UNUSUAL_COLOUR_LEVELS, Motion
from vision.tracker.thumbnail import FLAT, Thumbnail

DIRECTIONS = 72
SHOULDERS_SHARE = 1.3
"""People's shoulders are on the edge of a picture this much larger."""
BEFORE_SECONDS = 0.45
AFTER_SECONDS = 0.15
HIDING_FRAMES = 4
CUE_WEIGHTS = np.array([1.0, 0.8, 2.0, 2.2, 2.2, 4.2])
"""For the columns of `_cues`. They lie between two softmax fits to simulated arms."""
ARM_LENGTH_HALVES = 12
ARM_WIDTH_HALVES = 2.0
HAND_HALVES, FOREARM_HALVES = (1, 4), (4, 9)
MOVED_LEVELS = 9
FLOW_REACH_HALVES = 3.0
TELLING_FLOW_HALVES = 0.7

_ANGLES = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_STEPS = np.linspace(0.02, 0.98, 16)


@dataclass(frozen=True)
class Withdrawal:
    at: float
    """When the tile came into view."""
    shoulders: Array
    """A point beyond the thumbnail's edge in each direction from the tile."""
    chances: Array
    """That the arm came from each."""


def withdrawal(motion: Motion, outline: Array, not_before: float = -np.inf) -> Withdrawal | None:
    """None if the tile at this outline of the steady thumbnail was not seen to come.

    Another tile lay there until `not_before`, and may look the same at this size.
    """
    face = cv2.fillConvexPoly(np.zeros_like(motion.now.texture), outline.round().astype(np.int32), (1,))
    detail = cv2.mean(cv2.absdiff(motion.now.texture, np.full_like(face, FLAT)), face)[0]

    def shows_it(thumbnail: Thumbnail) -> bool:
        """A hub's empty slot has a tile's edges, but not its colour."""
        if cv2.mean(cv2.absdiff(thumbnail.texture, motion.now.texture), face)[0] > 0.5 * detail + 1:
            return False
        change = np.subtract(cv2.mean(thumbnail.colour, face), cv2.mean(motion.now.colour, face))[:3]
        return bool(np.ptp(change) < 2 * UNUSUAL_COLOUR_LEVELS)

    recent = list(motion.recent)
    # The first frame that shows it counts, for the next player's hand may have passed over it since.
    shows = [shows_it(thumbnail) for _, thumbnail in recent]
    swaps = (n for n, (when, _) in enumerate(recent) if when > not_before >= recent[0][0] and not shows[n])
    first = shows.index(True, next(swaps, 0))
    if first == 0:
        return None
    at, middle = recent[first][0], outline.mean(axis=0)
    half = float(np.sqrt(cv2.contourArea(outline.astype(np.float32)) / 2))
    start = min(first - 1, next(n for n, (when, _) in enumerate(recent) if when >= at - BEFORE_SECONDS))
    leaving = [thumbnail for when, thumbnail in recent[start:] if when <= at + AFTER_SECONDS]
    logits = _cues(motion, leaving[: first - start][-HIDING_FRAMES:], leaving, middle, half) @ CUE_WEIGHTS
    chances = np.exp(logits - logits.max())
    return Withdrawal(
        at, _on_the_edge(middle, np.array(motion.now.size), SHOULDERS_SHARE), chances / chances.sum()
    )


def _cues(
    motion: Motion, hiding: list[Thumbnail], leaving: list[Thumbnail], middle: Array, half: float
) -> Array:
    """A row for each direction. In `hiding`, the first of `leaving`, the hand is still on the tile.

    Other hands rest in the picture, so what tells most is what was there and has since gone.
    """
    room = np.linalg.norm(_on_the_edge(middle, np.array(motion.now.size), 1) - middle, axis=1) / half
    width = (max(3, round(ARM_WIDTH_HALVES * half)),) * 2

    def along(mask: Array, *stretches: tuple[int, int]) -> list[Array]:
        filled = cv2.blur(cv2.morphologyEx(255 * mask.view(np.uint8), cv2.MORPH_CLOSE, np.ones(width)), width)
        reaches = (np.minimum(start + _STEPS * (end - start), room[:, None]) for start, end in stretches)
        rays = ((middle + _WAYS[:, None] * half * each[..., None]).astype(np.float32) for each in reaches)
        return [
            cv2.remap(filled, ray, None, 1, borderMode=cv2.BORDER_REPLICATE).mean(1) / 255 for ray in rays
        ]

    def shapes(each: Thumbnail) -> list[Array]:
        (edges, colour), (edges_gone, colour_gone) = (
            (each.texture_change(other) > motion.threshold, each.colour_change(other) > UNUSUAL_COLOUR_LEVELS)
            for other in (motion.background, leaving[-1])
        )
        return [
            *along(edges, FOREARM_HALVES),
            *along((edges | colour) & (edges_gone | colour_gone), HAND_HALVES, FOREARM_HALVES),
            *along(colour & colour_gone, HAND_HALVES),
        ]

    flow = _WAYS @ _flow(leaving, middle, half)
    seen = np.mean([shapes(each) for each in hiding], axis=0)
    return np.column_stack([np.minimum(room / ARM_LENGTH_HALVES, 1), flow, *seen])


def _flow(thumbnails: list[Thumbnail], middle: Array, half: float) -> Array:
    """The way that things moved round the tile. Its length is up to 1, and less if they hardly did."""
    finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    y, x = np.ogrid[: thumbnails[0].size[1], : thumbnails[0].size[0]]
    spread = 2 * (FLOW_REACH_HALVES * half) ** 2
    near = (np.exp(-((x - middle[0]) ** 2) / spread) * np.exp(-((y - middle[1]) ** 2) / spread)).astype(
        np.float32
    )
    total = np.zeros(2)
    for before, after in pairwise(thumbnails):
        weights = near * (before.texture_change(after) > MOVED_LEVELS)
        flow = finder.calc(*(cv2.extractChannel(each.colour, 1) for each in (before, after)), None)  # type: ignore[call-overload]
        total += weights.ravel() @ flow.reshape(-1, 2) / (weights.sum() + half**2)
    return total / max(float(np.hypot(*total)), TELLING_FLOW_HALVES * half)


def _on_the_edge(start: Array, size: Array, share: float) -> Array:
    """Where the ray in each direction leaves a picture of this size, enlarged about its middle."""
    edges = size / 2 * (1 + share * np.sign(_WAYS + 1e-9))
    return np.asarray(start + _WAYS * ((edges - start) / (_WAYS + 1e-9)).min(axis=1, keepdims=True).clip(0))

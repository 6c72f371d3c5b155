"""Closes in on the layout in a frame, and blurs all else past reading, which hides the players' racks."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Pose
from vision.photos import Picture
from vision.sources import Frame

SHARP_HALVES = 1.5
"""How far from the middle of a half the picture is left sharp."""
BLUR_HALVES = 0.8
"""Elsewhere, a square of this side is averaged into one colour."""
MARGIN_HALVES = 2.2
FEWEST_HALVES_ACROSS = 20
GLIDE_SECONDS = 0.8
_MASK_SHRINK = 8


class Spotlight:
    """For one move. Lengths are in widths of the frame. It glides in from the view of the move before."""

    def __init__(self, layout: Sequence[Pose], size: tuple[int, int], earlier: "Spotlight | None") -> None:
        self._poses, self._size = np.array(layout), size
        self._half = float(np.median(np.linalg.norm(self._poses[:, 0] - self._poses[:, 1], axis=1))) or 0.02
        self._from: np.ndarray | None = earlier._view if earlier else None
        self._view: np.ndarray = np.zeros(3)
        """The left, top and width of what was last shown."""
        self._mask: tuple[bytes, np.ndarray, np.ndarray] | None = None

    def picture(self, frame: Frame, seconds_in: float) -> Picture:
        self._view = self._whole_layout(frame.size[1] / frame.size[0])
        if self._from is not None and (share := seconds_in / GLIDE_SECONDS) < 1:
            self._view = self._from + (self._view - self._from) * share**2 * (3 - 2 * share)
        source = frame.reduced(min(frame.size[0], _next_eighth(self._size[0] / self._view[2], frame.size[0])))
        across = max(4, round(1 / (BLUR_HALVES * self._half)))
        coarse = cv2.resize(
            frame.thumbnail,
            (across, max(2, across * frame.size[1] // frame.size[0])),
            interpolation=cv2.INTER_AREA,
        )
        soft = cv2.GaussianBlur(cv2.resize(coarse, None, fx=4, fy=4), (0, 0), 2)
        surround = self._in_view(soft, frame, _MASK_SHRINK)
        sharp = self._in_view(source, frame)
        return np.asarray(cv2.blendLinear(sharp, cv2.resize(surround, self._size), *self._weights(frame)))

    def _whole_layout(self, frame_height: float) -> np.ndarray:
        points, shape = self._poses.reshape(-1, 2), np.array([1, self._size[1] / self._size[0]])
        low, high = points.min(axis=0), points.max(axis=0)
        needed = ((high - low + 2 * MARGIN_HALVES * self._half) / shape).max()
        width = max(needed, min(1, FEWEST_HALVES_ACROSS * self._half))
        room = np.array([1, frame_height]) - width * shape
        corner = np.where(room > 0, np.clip((low + high - width * shape) / 2, 0, np.abs(room)), room / 2)
        return np.append(corner, width)

    def _in_view(self, picture: np.ndarray, frame: Frame, shrink: int = 1) -> np.ndarray:
        """`picture` is the whole frame at any size."""
        left, top, width = self._view
        size = self._size[0] // shrink, self._size[1] // shrink
        x, y, step = picture.shape[1], picture.shape[0] * frame.size[0] / frame.size[1], width / size[0]
        matrix = np.array(
            [[x * step, 0, x * (left + step / 2) - 0.5], [0, y * step, y * (top + step / 2) - 0.5]]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE))

    def _weights(self, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
        if self._mask is None or self._mask[0] != self._view.tobytes():
            scale = self._size[0] / _MASK_SHRINK / self._view[2]
            mask = np.zeros((self._size[1] // _MASK_SHRINK, self._size[0] // _MASK_SHRINK), np.float32)
            for first, second in np.round((self._poses - self._view[:2]) * scale).astype(int).tolist():
                cv2.line(mask, first, second, (1.0,), max(1, round(2 * SHARP_HALVES * self._half * scale)))
            left, top, right, bottom = (
                np.round(
                    (np.array([0, 0, 1, frame.size[1] / frame.size[0]]) - np.tile(self._view[:2], 2)) * scale
                )
                .astype(int)
                .clip(0)
            )
            inside = np.zeros_like(mask)
            inside[top:bottom, left:right] = mask[top:bottom, left:right]
            sharp = cv2.resize(
                cv2.GaussianBlur(inside, (0, 0), max(0.5, 0.2 * self._half * scale)), self._size
            )
            self._mask = self._view.tobytes(), sharp, 1 - sharp
        return self._mask[1:]


def _next_eighth(width: float, whole: int) -> int:
    """A gliding view would otherwise ask the decoder for a new size at every frame."""
    return int(np.ceil(8 * width / whole) * whole / 8)

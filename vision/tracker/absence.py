"""Whether a hidden tile has gone. Anything but the table in its place may only be covering it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.tracker.appearance import Likeness
from vision.tracker.thumbnail import FLAT, Thumbnail
from vision.tracker.track import State, Track
from vision.tracker.view import View

BARE_STILL_SECONDS = 0.4
BARE_HUE_LEVELS, BARE_BRIGHTNESS_LEVELS = 9, 30
CLEAR_LOOK_SECONDS = 1.0
CLEAR_VIEW, CLOSE_VIEW = (3.5, 0.06), (2.0, 0.12)
"""How far round a tile to look, as a scale, and the share of that which may have new edges."""
SLEEVE_SECONDS = 1.5
OTHER_COLOUR_SECONDS = 3.0
STILL_COVER_SECONDS = 20.0
"""No hand keeps quite still for so long."""


def has_gone(track: Track, tracks: Sequence[Track], view: View) -> bool:
    points = track.points(view.fixed_to_steady)
    if track.likeness is not Likeness.OTHER or not ((points > 0) & (points < view.motion.now.size)).all():
        return False
    moved_at = max(view.motion.last_moved(points[:2]), track.seen_at)
    if view.at < moved_at + BARE_STILL_SECONDS:
        return False
    # Later on, a hand that stays there would have become part of the background.
    if track.clear_since < moved_at and view.at >= moved_at + CLEAR_LOOK_SECONDS:
        return view.at > moved_at + STILL_COVER_SECONDS
    # A hand may have rested there before it was laid, so the table's commonest colour counts too.
    changes = colour_at(view.motion.now, points[2:]) - np.array([track.table_colour, [FLAT] * 3])
    is_bare = any(
        np.ptp(each) < BARE_HUE_LEVELS and abs(each.mean()) < BARE_BRIGHTNESS_LEVELS for each in changes
    )
    beside = {each.state for each in tracks if each is not track and each.is_beside(track)}
    if track.clear_since < moved_at:
        # Fingers may rest near by, if the place has the table's colour and the tile next to it shows.
        scale, share = CLOSE_VIEW if is_bare and beside == {State.VISIBLE} else CLEAR_VIEW
        if _share_arrived(points[2:], scale, tracks, view) >= share:
            return False
        track.clear_since = view.at
    # A plain sleeve can pass for the table, but it hides whole stretches, and soon goes.
    if State.HIDDEN in beside and view.at < track.hidden_at + SLEEVE_SECONDS:
        return False
    return is_bare or view.at > moved_at + OTHER_COLOUR_SECONDS


def colour_at(thumbnail: Thumbnail, outline: Array) -> Array:
    """The median over the inner part of a tile, which a line of the cloth does not move."""
    along, across = np.meshgrid(np.linspace(0.2, 0.8, 5), np.linspace(0.2, 0.8, 5))
    first, second, _, last = outline
    points = first + along.reshape(-1, 1) * (second - first) + across.reshape(-1, 1) * (last - first)
    x, y = np.clip(points.round(), 0, np.subtract(thumbnail.size, 1)).astype(int).T
    return np.asarray(np.median(thumbnail.colour[y, x], axis=0))


def _share_arrived(outline: Array, scale: float, tracks: Sequence[Track], view: View) -> float:
    """A hand may be the table's colour, but it does not end where the tile under it does."""
    around = np.zeros_like(view.motion.now.texture)
    cv2.fillConvexPoly(around, _enlarged(outline, scale), (1,))
    for each in tracks:
        cv2.fillConvexPoly(around, _enlarged(each.points(view.fixed_to_steady)[2:], 1.4), (0,))
    # Edges that have gone were other tiles'.
    arrived = view.motion.unusual & (view.motion.now.contrast > view.motion.threshold)
    return float(cv2.mean(arrived.view(np.uint8), around)[0])


def _enlarged(outline: Array, scale: float) -> Array:
    return np.asarray(outline + (scale - 1) * (outline - outline.mean(axis=0))).astype(np.int32)

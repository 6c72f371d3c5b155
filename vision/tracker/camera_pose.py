"""Where the camera is, so that a knock, a hand-held phone and one that was turned round are all one case.

The *fixed picture* is the first frame: a place on the table keeps its coordinates in it for good. The *steady
thumbnail* is what a camera would see that stayed put, and is re-centred once the real one strays far.
"""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Point, Sighting
from vision.drawing.paint import Array
from vision.reader.pyramid import scaling
from vision.reader.quads import mapped
from vision.sources import Frame
from vision.tracker.motion import Motion
from vision.tracker.thumbnail import FLAT, Thumbnail

FEATURE_SPACING_PIXELS = 22
"""One hand has many corners, so each square of this size gives one feature at most."""
MOST_TILE_FEATURES = 24
LEAST_CORNER = 5e-6
"""Times the square of the least change that is no noise."""
AGREEING_PIXELS, RESTING_PIXELS = 0.5, 0.125
SUPPORTING_FEATURES, STILL_SHARE = 6, 0.7
CHANCE_SHARE = 0.4
"""Of the features that were followed. On a dark table many are noise, and some shift always suits a few."""
UNMOVED_SHARE = 0.25
"""Of a feature's detail. A shift of half a pixel changes it by more."""
CELL_PIXELS = 44
SPREAD_CELLS = 4
WIDESPREAD_CELLS = 16
STRAYED_SHARE = 0.06
MOST_STRETCH, MOST_ZOOM = 1.06, 1.15
"""Of the table, as a camera sees it that has strayed no farther."""
UNSTEADY_SECONDS = 2.0
KEPT_SECONDS = 5.0
SAME_PLACE_HALVES = 0.5
SAME_AREA_LOGARITHM = 0.4
JOINED_HALVES = 6.0
FEW_TILES = 6
"""Among more, some pair is likely to be joined again in the next round."""
LEAST_MATCHED_FEATURES = 20
_WINDOW = 11, 11
_ENOUGH = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03


class CameraPose:
    def __init__(self, frame: Frame, motion: Motion, to_fixed: Array) -> None:
        """`to_fixed` takes this frame's pixels to the fixed picture."""
        self._to_thumbnail = scaling(frame.thumbnail.shape[1] / frame.size[0])
        self._steadying = np.eye(3)
        """From the newest thumbnail to the steady one."""
        self.steady_to_fixed = to_fixed @ np.linalg.inv(self._to_thumbnail)
        self.is_supported = False
        """Enough of the table was found to vouch for the pose. If not, the camera is taken to keep still."""
        self.has_lost_features = False
        """The table had features all over it, and they are not to be found."""
        self._moved_at = self.keyframe_at = -np.inf
        self._features: Array = np.empty((0, 2))
        self.set_keyframe(frame.at, motion, np.empty((0, 2)))

    @property
    def to_steady(self) -> Array:
        return np.asarray(self._steadying @ self._to_thumbnail)

    @property
    def to_fixed(self) -> Array:
        return np.asarray(self.steady_to_fixed @ self.to_steady)

    def set_keyframe(self, at: float, motion: Motion, tiles: Array) -> None:
        """Go by the newest thumbnail from now on: by its corners, and by these points on tiles."""
        steady, still = motion.now, (motion.moved_at < at) | (motion.moved_at.min() == at)
        # An arm that pauses is not part of the table.
        still &= motion.change <= motion.threshold
        corners = cv2.cornerMinEigenVal(steady.texture, 5)
        height, width = (length // FEATURE_SPACING_PIXELS for length in corners.shape)
        still = cv2.erode(still.view(np.uint8), np.ones((5, 5), np.uint8))
        blocks = (corners * still)[: height * FEATURE_SPACING_PIXELS, : width * FEATURE_SPACING_PIXELS]
        blocks = (
            blocks.reshape(height, FEATURE_SPACING_PIXELS, width, -1)
            .swapaxes(1, 2)
            .reshape(height, width, -1)
        )
        rows, columns = np.nonzero(blocks.max(axis=2) > LEAST_CORNER * motion.threshold**2)
        y, x = np.divmod(blocks.argmax(axis=2)[rows, columns], FEATURE_SPACING_PIXELS)
        found = np.column_stack([x, y]) + FEATURE_SPACING_PIXELS * np.column_stack([columns, rows])
        tiles = tiles[((tiles > 0) & (tiles < np.subtract(steady.size, 1))).all(axis=1)][:MOST_TILE_FEATURES]
        # On a plain table the tiles are all there is to go by, and a hand soon uncovers them again.
        is_poorer = len(found) + len(tiles) < SUPPORTING_FEATURES <= len(self._features)
        if is_poorer and at < self.keyframe_at + KEPT_SECONDS:
            return
        self._features = np.concatenate([found, tiles]).astype(np.float32)
        self._is_on_a_tile = np.arange(len(self._features)) >= len(found)
        self._keyframe, self.keyframe_at = steady.texture, at
        x, y = self._features.astype(int).T
        self._detail = cv2.blur(cv2.absdiff(steady.texture, np.full_like(steady.texture, FLAT)), _WINDOW)[
            y, x
        ]

    def follow(self, at: float, thumbnail: Thumbnail) -> Thumbnail:
        """Register a frame's thumbnail to the keyframe. The answer is that thumbnail, steadied."""
        steady, unsteady = self._steadied(thumbnail), at < self._moved_at + UNSTEADY_SECONDS
        if not unsteady and self._looks_the_same(steady.texture):
            self.is_supported, self.has_lost_features = True, False
            return steady
        before, after, on_tiles = self._followed(steady.texture)
        steps = np.linalg.norm(after - before, axis=1)
        moved = still = int((steps < AGREEING_PIXELS).sum())
        # Points on a striped cloth slide along it, so tiles that keep quite still have the last word.
        at_rest = on_tiles.sum() >= SUPPORTING_FEATURES and np.median(steps[on_tiles]) < RESTING_PIXELS
        if (unsteady or still < STILL_SHARE * len(before)) and not at_rest:
            steadying, agreeing = _fitted(mapped(after, np.linalg.inv(self._steadying)), before)
            moved = int(agreeing.sum())
            # Most cameras are fixed, so a movement has to explain clearly more than keeping still does.
            clearly = moved > 1.5 * still + 3 and _cells(before[agreeing]) >= min(
                SPREAD_CELLS, _cells(before)
            )
            is_no_chance = moved >= max(SUPPORTING_FEATURES, CHANCE_SHARE * len(before))
            if is_no_chance and (clearly or (unsteady and moved >= still)):
                self._steadying = steadying
                steady = self._steadied(thumbnail)
                self._moved_at = at if clearly or steps[agreeing].mean() > RESTING_PIXELS else self._moved_at
        self.is_supported = bool(at_rest) or max(still, moved) >= max(
            SUPPORTING_FEATURES, len(self._features) / 4
        )
        self.has_lost_features = not self.is_supported and _cells(self._features) >= WIDESPREAD_CELLS
        return steady

    def recentre(self, size: tuple[int, int]) -> Array | None:
        """If the camera has strayed far, go by where it is now. The answer carries thumbnails there."""
        corners = np.array([(0, 0), (size[0], 0), size, (0, size[1])], float)
        if np.abs(mapped(corners, self._steadying) - corners).max() < STRAYED_SHARE * max(size):
            return None
        carry, self.keyframe_at = np.linalg.inv(self._steadying), -np.inf
        self.steady_to_fixed, self._steadying = self.steady_to_fixed @ self._steadying, np.eye(3)
        return carry

    def found_by_features(self, frame: Frame, background: Thumbnail) -> Array | None:
        """From the frame to the fixed picture, by the table's own pattern, wherever the camera is now."""
        orb = cv2.ORB.create(600, nlevels=3, edgeThreshold=16, fastThreshold=6)
        (new, new_codes), (old, old_codes) = (
            orb.detectAndCompute(each.texture, None) for each in (Thumbnail.of(frame.thumbnail), background)
        )
        if min(len(new), len(old)) < LEAST_MATCHED_FEATURES:
            return None
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(new_codes, old_codes)
        pairs = np.array([(new[each.queryIdx].pt, old[each.trainIdx].pt) for each in matches])
        shift, agreeing = _similarity(pairs[:, 0], pairs[:, 1], 2.5)
        if agreeing.sum() < LEAST_MATCHED_FEATURES or _cells(pairs[agreeing, 1]) < SPREAD_CELLS:
            return None
        return np.asarray(self.steady_to_fixed @ shift @ scaling(frame.thumbnail.shape[1] / frame.size[0]))

    def _steadied(self, thumbnail: Thumbnail) -> Thumbnail:
        return thumbnail if np.array_equal(self._steadying, np.eye(3)) else thumbnail.warped(self._steadying)

    def _looks_the_same(self, texture: Array) -> bool:
        """Whether most features are plainly where they were. That is far quicker than following them."""
        x, y = self._features.astype(int).T
        errors = cv2.blur(cv2.absdiff(texture, self._keyframe), _WINDOW)[y, x]
        return bool(
            (errors < UNMOVED_SHARE * self._detail).sum() >= max(SUPPORTING_FEATURES, STILL_SHARE * len(x))
        )

    def _followed(self, texture: Array) -> tuple[Array, Array, Array]:
        """The keyframe's features that look the same in this texture, where to, and which are tiles'."""
        features = self._features
        if not len(features):
            return features, features, self._is_on_a_tile
        moved, found, errors = cv2.calcOpticalFlowPyrLK(
            self._keyframe, texture, features, features.copy(), winSize=_WINDOW, maxLevel=3, criteria=_ENOUGH
        )
        alike = found.ravel() == 1
        alike[alike] = errors.ravel()[alike] < 0.75 * self._detail[alike] + 1
        return features[alike], moved[alike], self._is_on_a_tile[alike]


def found_by_tiles(
    seen: Sequence[Sighting], known: Sequence[Sighting], held: Sequence[Sighting] = ()
) -> Array | None:
    """From a picture to the fixed one, if two or more tiles lie to each other as the known ones do.

    Those that may be `held` in a hand can only speak against it: a new deal has the old tiles in new places.
    """
    points, others = _same_halves(seen, known), _same_halves(held, known)
    if len(points) < 3:
        return None
    half = float(np.hypot(*np.subtract(*known[0].centres)))
    shift, agreeing = _similarity(points[:, 0], points[:, 1], SAME_PLACE_HALVES * half)
    elsewhere = (np.linalg.norm(mapped(others[:, 0], shift) - others[:, 1], axis=1) > half).sum()
    # Two tiles of a new deal may lie as two of the last round did, at some zoom or far apart.
    is_same_size = abs(np.log(np.linalg.det(shift))) < SAME_AREA_LOGARITHM or agreeing.all()
    is_joined = agreeing.any() and np.ptp(points[agreeing, 1], axis=0).max() < JOINED_HALVES * half
    least = 3 if is_same_size and is_joined and len(known) <= FEW_TILES else 5
    return shift if agreeing.sum() >= max(least, (len(points) + elsewhere) / 3) else None


def _same_halves(seen: Sequence[Sighting], known: Sequence[Sighting]) -> Array:
    """Pairs of places: where a half is seen, and where it was known to lie."""
    counts = Counter(each.tile for each in known)
    unique = {each.tile: each for each in known if counts[each.tile] == 1}
    pairs: list[tuple[Point, Point]] = []
    for new in seen:
        if old := unique.get(new.tile):
            if new.tile.high == new.tile.low:
                pairs.append((new.middle, old.middle))
            else:
                pairs += zip(new.centres, old.centres[:: 1 if new.faces == old.faces else -1], strict=True)
    return np.reshape(pairs, (-1, 2, 2))


def _similarity(points: Array, targets: Array, tolerance: float) -> tuple[Array, Array]:
    """The turn, zoom and slide that takes the most points to their targets, and which those are."""
    if len(points) >= 2:
        shift, agreeing = cv2.estimateAffinePartial2D(
            points.astype(np.float32),
            targets.astype(np.float32),
            ransacReprojThreshold=tolerance,
            maxIters=200,
        )
        if shift is not None:
            return np.vstack([shift, (0, 0, 1)]), agreeing.ravel() == 1
    return np.eye(3), np.zeros(len(points), bool)


def _fitted(points: Array, targets: Array) -> tuple[Array, Array]:
    """A similarity, or a whole homography where there are points enough all over the picture to fix one."""
    shift, agreeing = _similarity(points, targets, AGREEING_PIXELS)
    if agreeing.any() and not _could_be_a_camera(shift, points):
        shift, agreeing = np.eye(3), np.zeros_like(agreeing)
    if _cells(targets) > max(WIDESPREAD_CELLS, 1.2 * _cells(targets[agreeing])):
        whole, within = cv2.findHomography(points, targets, cv2.RANSAC, AGREEING_PIXELS, maxIters=200)
        is_better = whole is not None and _cells(targets[within.ravel() == 1]) > 1.2 * _cells(
            targets[agreeing]
        )
        if is_better and _could_be_a_camera(whole, points):
            return np.asarray(whole), within.ravel() == 1
    return shift, agreeing


def _could_be_a_camera(shift: Array, points: Array) -> bool:
    """Points that slide along a striped cloth, or are swept up with the tiles, fit wilder shifts."""
    steps = mapped(points.mean(axis=0) + np.eye(3, 2, -1), shift)
    most, least = np.linalg.svd(steps[1:] - steps[0], compute_uv=False)
    return bool(most < MOST_STRETCH * least and 1 / MOST_ZOOM < most < MOST_ZOOM)


def _cells(points: Array) -> int:
    return len(set(map(tuple, (points // CELL_PIXELS).tolist())))

"""Looks closely at each proposed tile: is it one, where exactly, and what is on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.values import Marking
from vision.drawing.paint import Array
from vision.reader.dividers import FEATURES, divider_features
from vision.reader.nets import DOTS_NAME, VALUES, Nets, sigmoid, softmax
from vision.reader.pyramid import Pyramid
from vision.reader.quads import (
    CORNER_PLACES,
    CROP_MARGIN_PIXELS,
    DARKEST_LEVEL,
    half_sizes,
    points_on,
    stacked,
)

# Each look sees the tile another way: as it lies, turned round, and the two mirror images.
CORNER_ORDERS = ([0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0], [1, 0, 3, 2])
_FIRST_LOOK_WEIGHT = 0.35
"""The first look is at the finder's rough outline; later ones are at the corrected one."""
_ROUGH_HALVES, _ROUGH_LOOK_SHARE = 0.12, 0.2
"""Looks at an outline that was this far out count for little once it has been put right."""
PLAIN_HEAT = 0.6
"""The finder has plainly seen a half."""
_CERTAIN = 0.998
_NEARLY_CERTAIN = 0.985
_SETTLING_LOOKS = 3
_CROWD = 24
_VOUCHED_LOGIT = 30.0
_SMALL_CORRECTION_HALVES = 0.1
_HOPELESS_LOGIT = -3.0
_BLANK_RARITY_LOGITS = 1.5
"""Training shows the net more 0-0s than a table does, and a back is much like one."""
_FEWEST_MARKS = 0.6
_FACE = slice(CROP_MARGIN_PIXELS + 2, -CROP_MARGIN_PIXELS - 2, 3)


@dataclass(eq=False)
class Candidate:
    quad: Array
    heat: float
    agreed: bool = True
    looks: int = 0
    weight: float = 0.0
    """Of its looks so far, against 1 for the next."""
    tile_logit: float = 0.0
    """That it is a tile, and marked as this set's are."""
    verdicts: Array = field(default_factory=lambda: np.zeros(4))
    """Mean logits that it is a tile, stands on its edge, is a wild, and bears numerals."""
    values: Array = field(default_factory=lambda: np.zeros((2, VALUES)))
    """Mean logits of each half's pips."""
    depth: Array = field(default_factory=lambda: np.zeros(2))
    """Which way, and how far, its body shows behind its face: picture directions, in half-tile widths."""
    body: Array = field(default_factory=lambda: np.zeros(3))
    """The logarithm of its face's commonest colour."""
    divider: Array = field(default_factory=lambda: np.zeros(FEATURES))
    out_of_place: float = 0.0
    """Logits lost for not looking like the tiles round it."""
    blank: bool = False
    certainty: float = 0.0
    """The chance that it is a tile and, if it bears pips, that they are read right."""
    correction: float = 0.0
    """The farthest that the last look moved a corner, in half-tile widths."""

    @property
    def hopeless(self) -> bool:
        """Where the finder was sure, a poor first look may be the fault of a rough outline."""
        looks_owed = 2 if self.agreed and self.heat >= PLAIN_HEAT else 1
        return self.looks >= looks_owed and self.tile_logit < _HOPELESS_LOGIT

    @property
    def settled(self) -> bool:
        """More looks would take away none of the little doubt that is left."""
        return self.looks >= _SETTLING_LOOKS and self.certainty > _NEARLY_CERTAIN

    @property
    def written(self) -> bool:
        return bool(self.verdicts[3] > 0)

    @property
    def middle(self) -> Array:
        return np.asarray(self.quad.mean(axis=0))


def outlines(candidates: Iterable[Candidate]) -> Array:
    return stacked(each.quad for each in candidates)


def vouched_for(pyramid: Pyramid, quads: Sequence[Array]) -> list[Candidate]:
    """Tiles that are known to lie there, and need no net's word."""
    if not quads:
        return []
    bodies = _bodies(crops := np.stack([pyramid.crop(quad) for quad in quads]))
    return [
        Candidate(quad, 1.0, tile_logit=_VOUCHED_LOGIT, body=body, divider=divider)
        for quad, body, divider in zip(quads, bodies, divider_features(crops), strict=True)
    ]


def colours_on_and_off(crops: Array) -> tuple[Array, Array]:
    """The logarithms of colours on each crop's face, and along its two long edges, which are off the tile."""
    faces = crops[:, _FACE, _FACE].reshape(len(crops), -1, 3)
    edges = crops[:, [0, 1, -2, -1]].reshape(len(crops), 2, -1, 3)
    return np.log(faces + DARKEST_LEVEL), np.log(edges + DARKEST_LEVEL)


def _bodies(crops: Array) -> Array:
    faces = crops[:, _FACE, _FACE].reshape(len(crops), -1, 3)
    return np.asarray(np.log(np.sort(faces, axis=1, kind="stable")[:, faces.shape[1] // 2] + DARKEST_LEVEL))


class Examiner:
    def __init__(self, nets: Nets, marking: Marking) -> None:
        self._net, self._marking = nets(DOTS_NAME if marking is Marking.DOTS else "tiles"), marking

    def look(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> None:
        """Look once more at each, correcting its outline and adding to its evidence."""
        # A mirrored numeral is no numeral.
        ways = [2 if self._marking is Marking.NUMERALS or each.written else 4 for each in candidates]
        looks = np.array([each.looks for each in candidates])
        rows, orders = np.arange(len(looks))[:, None], np.array(CORNER_ORDERS)[looks % ways]
        before = outlines(candidates)
        seen = before[rows, orders]
        crops = np.stack([pyramid.crop(quad) for quad in seen])
        verdicts, corners, depth, values, density = self._net(crops)
        weights = np.array([each.weight for each in candidates])
        shares = 1 / (weights + 1)

        def averaged(old: Sequence[Array] | Array, new: Array) -> Array:
            return np.asarray(old + ((new - old).T * shares).T)

        quads = averaged(before, points_on(seen, CORNER_PLACES + corners.reshape(-1, 4, 2))[rows, orders])
        behind = np.diff(points_on(seen, CORNER_PLACES.mean(axis=0) + depth[:, None] * [[0], [1]]), axis=1)
        sizes = np.maximum(half_sizes(quads), 1)
        behind = behind[:, 0] / sizes[:, None]
        corrections = np.linalg.norm(quads - before, axis=2).max(axis=1) / sizes
        weights += np.where(looks > 0, 1, _FIRST_LOOK_WEIGHT)
        weights[np.abs(corners).max(axis=1) > _ROUGH_HALVES] *= _ROUGH_LOOK_SHARE
        depth = averaged([each.depth for each in candidates], behind)
        verdicts = averaged([each.verdicts for each in candidates], verdicts)
        values = np.where(orders[:, :1, None] % 3 == 0, values, values[:, ::-1])
        values = averaged([each.values for each in candidates], values)
        bodies = _bodies(crops)
        dividers = divider_features(crops)
        blank = (verdicts[:, 3] < 0) & ~values.argmax(axis=2).any(axis=1)
        if self._marking is Marking.DOTS:  # the net knows no values for dots, but its map of marks has them
            blank = density.sum(axis=(1, 2)) < _FEWEST_MARKS
        # Numerals count against no tile: any set of pips is sold with them, and dots can pass for them.
        other_marking = np.maximum(-verdicts[:, 3], 0) * (self._marking is Marking.NUMERALS)
        logits = verdicts[:, 0] - 2 * other_marking - _BLANK_RARITY_LOGITS * blank
        certainty = sigmoid(logits)
        if self._marking is Marking.PIPS:
            certainty *= np.where(verdicts[:, 3] > 0, 1, softmax(values).max(axis=2).prod(axis=1))
        for n, each in enumerate(candidates):
            each.looks += 1
            each.quad, each.depth, each.body, each.divider = quads[n], depth[n], bodies[n], dividers[n]
            each.verdicts, each.values, each.blank = verdicts[n], values[n], bool(blank[n])
            each.tile_logit, each.certainty = float(logits[n]), float(certainty[n])
            each.correction, each.weight = float(corrections[n]), float(weights[n])

    def settle(self, pyramid: Pyramid, candidates: Sequence[Candidate], briskly: bool = False) -> None:
        """Look twice at each, and up to five times at one that leaves any doubt.

        A second look at a plain, well-outlined tile only polishes its corners. That is spared in a crowd, and
        `briskly`, when the table's plane does not wait on them.
        """
        briskly = briskly or len(candidates) >= _CROWD
        while doubtful := [each for each in candidates if _wants_a_look(each, briskly)]:
            self.look(pyramid, doubtful)


def _wants_a_look(candidate: Candidate, briskly: bool) -> bool:
    if candidate.hopeless or candidate.settled or candidate.looks > len(CORNER_ORDERS):
        return False
    one_will_do = briskly and candidate.correction < _SMALL_CORRECTION_HALVES
    return candidate.looks < (1 if one_will_do else 2) or candidate.certainty < _CERTAIN

"""Looks closely at each proposed tile: is it one, where exactly, and what is on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.values import Marking
from vision.drawing.paint import Array
from vision.reader.nets import Net, sigmoid, softmax
from vision.reader.pyramid import Pyramid
from vision.reader.quads import (
    CROP_CORNERS,
    CROP_HALF_PIXELS,
    CROP_MARGIN_PIXELS,
    crop_to_picture,
    half_size,
    mapped,
)

# Each look sees the tile another way: as it lies, turned round, and the two mirror images.
CORNER_ORDERS = ([0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0], [1, 0, 3, 2])
_FIRST_LOOK_WEIGHT = 0.35
"""The first look is at the finder's rough outline; later ones are at the corrected one."""
PLAIN_HEAT = 0.6
"""The finder has plainly seen a half."""
_CERTAIN = 0.998
_HOPELESS_LOGIT = -3.0
_BLANK_RARITY_LOGITS = 1.5
"""Training shows the net more 0-0s than a table does, and a back is much like one."""
_FACE = slice(CROP_MARGIN_PIXELS + 2, -CROP_MARGIN_PIXELS - 2, 3)
_DARKEST_LEVEL = 25
"""Keeps the noise of a black tile from passing for colour."""


@dataclass(eq=False)
class Candidate:
    quad: Array
    heat: float
    agreed: bool = True
    looks: int = 0
    tile_logit: float = 0.0
    """That it is a tile, and marked as this set's are."""
    verdicts: Array = field(default_factory=lambda: np.zeros(4))
    """Mean logits that it is a tile, stands on its edge, is a wild, and bears numerals."""
    values: Array = field(default_factory=lambda: np.zeros((2, 13)))
    """Mean logits of each half's pips."""
    depth: Array = field(default_factory=lambda: np.zeros(2))
    """Which way, and how far, its body shows behind its face: picture directions, in half-tile widths."""
    body: Array = field(default_factory=lambda: np.zeros(3))
    """The logarithm of its face's commonest colour."""
    out_of_place: float = 0.0
    """Logits lost for not looking like the tiles round it."""

    @property
    def hopeless(self) -> bool:
        """Where the finder was sure, a poor first look may be the fault of a rough outline."""
        looks_owed = 2 if self.agreed and self.heat >= PLAIN_HEAT else 1
        return self.looks >= looks_owed and self.tile_logit < _HOPELESS_LOGIT

    @property
    def blank(self) -> bool:
        return bool(self.verdicts[3] < 0) and not self.values.argmax(axis=1).any()

    @property
    def middle(self) -> Array:
        return np.asarray(self.quad.mean(axis=0))


class Examiner:
    def __init__(self, net: Net, marking: Marking) -> None:
        self._net, self._marking = net, marking

    def look(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> None:
        """Look once more at each, correcting its outline and adding to its evidence."""
        symmetries = 2 if self._marking is Marking.NUMERALS else 4
        orders = [CORNER_ORDERS[each.looks % symmetries] for each in candidates]
        crops = np.stack(
            [pyramid.crop(each.quad[order]) for each, order in zip(candidates, orders, strict=True)]
        )
        verdicts, corners, depth, values = self._net(crops)[:4]
        for n, (each, order) in enumerate(zip(candidates, orders, strict=True)):
            to_picture = crop_to_picture(each.quad[order])
            quad = mapped(CROP_CORNERS + corners[n].reshape(4, 2) * CROP_HALF_PIXELS, to_picture)[order]
            front, back = mapped(
                CROP_CORNERS.mean(axis=0) + np.outer([0, CROP_HALF_PIXELS], depth[n]), to_picture
            )
            share = 1 / (_FIRST_LOOK_WEIGHT + each.looks) if each.looks else 1
            each.looks += 1
            each.quad = each.quad + share * (quad - each.quad)
            each.body = np.log(np.median(crops[n, _FACE, _FACE].reshape(-1, 3), axis=0) + _DARKEST_LEVEL)
            each.verdicts += share * (verdicts[n] - each.verdicts)
            other_marking = -each.verdicts[3] if self._marking is Marking.NUMERALS else each.verdicts[3]
            each.values += share * (values[n, :: 1 if order[0] in (0, 3) else -1] - each.values)
            rarity = _BLANK_RARITY_LOGITS * each.blank
            each.tile_logit = float(each.verdicts[0] - 2 * max(other_marking, 0) - rarity)
            each.depth += share * ((back - front) / max(half_size(each.quad), 1) - each.depth)

    def settle(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> None:
        """Look twice at each, and up to five times at one that leaves any doubt."""
        while doubtful := [each for each in candidates if self._wants_a_look(each)]:
            self.look(pyramid, doubtful)

    def _wants_a_look(self, candidate: Candidate) -> bool:
        if candidate.hopeless or candidate.looks > len(CORNER_ORDERS):
            return False
        certainty = float(sigmoid(np.array(candidate.tile_logit)))
        if self._marking is Marking.PIPS:
            certainty *= float(softmax(candidate.values).max(axis=1).prod())
        return candidate.looks < 2 or certainty < _CERTAIN

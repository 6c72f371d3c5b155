"""Sets of tiles of which no two clash: the best one, and each tile's chance over all of them.

Neighbours are decided in turn, and choices that bar the same later tiles are merged.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

import numpy as np

from vision.drawing.paint import Array
from vision.reader.nets import sigmoid

_CHOICES_KEPT = 400
_MOST_LOGIT = 30


def best_tiling(worth: Array, clash: Array) -> Array:
    """Whether each tile is in the set with the most worth, which pairs an undivided chain from its ends."""
    best: dict[int, tuple[float, int]] = {0: (0.0, 0)}  # barred tiles -> worth, and chosen tiles
    for n, rivals, undecided in _decisions(clash):
        gain, choices = float(worth[n]), [(barred, *choice) for barred, choice in best.items()]
        choices += [(b | rivals, w + gain, chosen | 1 << n) for b, w, chosen in choices if not b >> n & 1]
        best = {}
        for barred, total, chosen in sorted(choices, key=lambda choice: -choice[1])[:_CHOICES_KEPT]:
            best.setdefault(barred & undecided, (total, chosen))
    return np.where(clash.any(axis=1), [best[0][1] >> n & 1 for n in range(len(worth))], worth > 0) > 0


def tile_chances(logits: Array, clash: Array) -> Array:
    """Each tile's chance of being there, when a set is as likely as the product of its tiles' odds."""
    chances, odds = sigmoid(logits), np.exp(np.minimum(logits, _MOST_LOGIT)).tolist()
    history, before = [], {0: 1.0}  # barred tiles -> the share of the choices so far that bar them
    for n, rivals, undecided in _decisions(clash):
        history.append((n, rivals, undecided, before))
        after = defaultdict[int, float](float)
        for barred, share in before.items():
            after[barred & undecided] += share
            if not barred >> n & 1:
                after[(barred | rivals) & undecided] += share * odds[n]
        total = sum(after.values())
        before = {
            barred: after[barred] / total for barred in nlargest(_CHOICES_KEPT, after, after.__getitem__)
        }
    later = {0: 1.0}  # barred tiles -> the odds of all that can follow
    for n, rivals, undecided, before in reversed(history):
        taken = {b: odds[n] * later.get((b | rivals) & undecided, 0) for b in before if not b >> n & 1}
        either = {b: taken.get(b, 0) + later.get(b & undecided, 0) for b in before}
        total = sum(before[barred] * each for barred, each in either.items())
        chances[n] = sum(before[barred] * each for barred, each in taken.items()) / total
        later = {barred: each / total for barred, each in either.items()}
    return chances


def _decisions(clash: Array) -> Iterator[tuple[int, int, int]]:
    """Each tile that has rivals, neighbours first. With it, as bits, those and the tiles still to come."""
    order: list[int] = []
    for start in np.flatnonzero(clash.any(axis=1)).tolist():
        group = [] if start in order else [start]
        for n in group:
            group += [other for other in np.flatnonzero(clash[n]).tolist() if other not in group]
        order += group
    undecided = sum(1 << n for n in order)
    for n in order:
        undecided &= ~(1 << n)
        yield n, sum(1 << other for other in np.flatnonzero(clash[n]).tolist()), undecided

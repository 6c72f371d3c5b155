"""Fit the weights in `vision/reader/calibration.py` to the shipped nets: `python -m training.calibrate`."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np

from referee.values import Marking, Plane, Sighting, TileSet
from training.evaluate import run
from training.trials import Conditions
from vision.drawing.paint import Array
from vision.reader import Reader
from vision.reader.calibration import evidence
from vision.reader.candidates import Candidate
from vision.reader.faces import Face
from vision.reader.nets import sigmoid
from vision.reader.plausibility import Presence, at_face_value
from vision.reader.pyramid import Pyramid

_TRIALS = {
    Marking.PIPS: ("pips", "wilds", "fifteen", "dimples", "nines", "backs", "trains"),
    Marking.NUMERALS: ("mathable", "numerals", "coloured-numerals", "fifteen-numerals"),
    Marking.DOTS: ("dots",),
}
_SEEDS = range(2_000_000, 2_000_130)
_CONDITIONS = (Conditions(), Conditions(harshness=1))
"""Ordinary pictures alone have too few errors to fit to."""
_NEWTON_STEPS = 60
_STEP_SHARE = 0.3
"""Full steps overshoot where outcomes hang together, as the tiles of a chain do."""
_RIDGE = 1e-3


class _Uncalibrated(Reader):
    """It takes the search's word for each tile, as a live table does."""

    def __init__(self, noted: dict[Sighting, Array], tile_set: TileSet) -> None:
        super().__init__(tile_set, threads=1)
        self._noted = noted

    def _calibrated(self, sighting: Sighting, tile: Candidate, face: Face, weighed: bool) -> Sighting:
        self._noted[sighting] = evidence(sighting.confidence, tile.tile_logit)
        return sighting

    def _settled(
        self, pyramid: Pyramid, tiles: list[Candidate], candidates: Sequence[Candidate], plane: Plane
    ) -> dict[Candidate, Presence]:
        return at_face_value(tiles, plane)


def logistic_weights(terms: Array, outcomes: Array, chances_of: Callable[[Array], Array] = sigmoid) -> Array:
    weights, ridge = np.zeros(terms.shape[1]), _RIDGE * np.eye(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = chances_of(terms @ weights)
        curvature = terms.T * (chances * (1 - chances)) @ terms + ridge
        weights += _STEP_SHARE * np.linalg.solve(curvature, terms.T @ (outcomes - chances) - ridge @ weights)
    return weights


def fitted(marking: Marking) -> Array:
    noted = dict[Sighting, Array]()
    readings = [
        reading
        for name, conditions in product(_TRIALS[marking], _CONDITIONS)
        for reading in run(name, _SEEDS, conditions, reader_for=partial(_Uncalibrated, noted)).readings
    ]
    sightings, rights = zip(*readings, strict=True)
    return logistic_weights(np.array([noted[each] for each in sightings]), np.array(rights))


if __name__ == "__main__":
    for each in _TRIALS:
        print(f"Marking.{each.name}: {tuple(fitted(each).round(2).tolist())},", flush=True)

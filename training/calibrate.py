"""Fit the weights in `vision/reader/calibration.py` to the shipped nets: `python -m training.calibrate`."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, product

import cv2
import numpy as np

from referee.values import Marking, Plane, Sighting, TileSet
from training.evaluate import run
from training.trials import Conditions
from vision.drawing.paint import Array
from vision.reader import Reader
from vision.reader.calibration import Evidence, alone_terms, picture_terms
from vision.reader.candidates import Candidate
from vision.reader.nets import sigmoid
from vision.reader.plausibility import Presence, at_face_value
from vision.reader.pyramid import Pyramid

_TRIALS = {
    Marking.PIPS: ("pips", "wilds", "fifteen", "dimples", "nines", "backs", "trains"),
    Marking.NUMERALS: ("mathable", "numerals", "coloured-numerals", "fifteen-numerals"),
    Marking.DOTS: ("dots",),
}
_ALONE_SEEDS, _PICTURE_SEEDS = range(2_000_000, 2_000_130), range(2_000_000, 2_000_200)
_ALONE_HARSHNESS, _PICTURE_HARSHNESS = (0, 1), (1, 1.8)
"""Ordinary pictures alone have too few errors to fit to."""
_NEWTON_STEPS = 60
_STEP_SHARE = 0.3
"""Full steps overshoot where outcomes hang together, as the tiles of a chain do."""
_RIDGE = 1e-3


class _InPictures(Reader):
    terms = staticmethod(picture_terms)

    def __init__(self, noted: dict[Sighting, Array], tile_set: TileSet) -> None:
        super().__init__(tile_set, threads=1)
        self._noted = noted

    def _calibrated(self, sighting: Sighting, evidence: Evidence) -> Sighting:
        self._noted[sighting] = self.terms(sighting.confidence, evidence)
        return sighting


class _Alone(_InPictures):
    """It takes the search's word for each tile, as a live table does."""

    terms = staticmethod(alone_terms)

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


def fitted(
    reader: type[_InPictures], trials: Iterable[str], seeds: range, harshness: Iterable[float]
) -> Array:
    noted = dict[Sighting, Array]()
    readings = [
        reading
        for name, each in product(trials, harshness)
        for reading in run(name, seeds, Conditions(each), reader_for=partial(reader, noted)).readings
    ]
    sightings, rights = zip(*readings, strict=True)
    return logistic_weights(np.array([noted[each] for each in sightings]), np.array(rights)).round(2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tiles", choices=("pictures", "alone"), help="Those of whole pictures, or lone ones.")
    cv2.setNumThreads(1)
    if parser.parse_args().tiles == "pictures":
        print(fitted(_InPictures, chain(*_TRIALS.values()), _PICTURE_SEEDS, _PICTURE_HARSHNESS))
    else:
        for marking, trials in _TRIALS.items():
            print(marking, fitted(_Alone, trials, _ALONE_SEEDS, _ALONE_HARSHNESS), flush=True)

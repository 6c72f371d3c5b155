"""Turns the product of the nets' chances into the chance that a reading is right."""

from dataclasses import replace

import numpy as np

from referee.values import Marking, Sighting
from vision.drawing.paint import Array
from vision.reader.nets import sigmoid
from vision.reader.readings import SURE_CONFIDENCE

_WEIGHTS = {
    Marking.PIPS: (0.85, 0.32, -2.34),
    Marking.NUMERALS: (1.04, 0.14, -0.87),
    Marking.DOTS: (1.04, 0.09, -1.31),
}
"""Of each term of `evidence`. `python -m training.calibrate` fits them, and is due whenever a net changes."""
_WEIGHED = (1, 0, -0.75)
"""The chances from `plausibility` are honest already. Most errors are there, so they get more caution."""
_CAUTION_LOGITS = 0.35
"""An error that is not flagged costs more than a needless flag."""
_LEAST_DOUBT = 1e-4


def evidence(confidence: float, tile_logit: float) -> Array:
    """The tile net's own logit counts again: what is paired wrongly can still show two clear patterns."""
    chance = min(max(confidence, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
    return np.array([np.log(chance / (1 - chance)), tile_logit, 1])


def calibrated(sighting: Sighting, tile_logit: float, marking: Marking, weighed: bool = False) -> Sighting:
    """It only ever adds doubt, and to every guess alike, so their order and their odds stand."""
    weights = _WEIGHED if weighed else _WEIGHTS[marking]
    chance = float(sigmoid(evidence(sighting.confidence, tile_logit) @ weights - _CAUTION_LOGITS))
    confidence = min(chance, sighting.confidence)
    share = confidence / sighting.confidence
    return replace(
        sighting,
        confidence=confidence,
        unsure=confidence < SURE_CONFIDENCE,
        alternatives=tuple(
            replace(guess, confidence=guess.confidence * share) for guess in sighting.alternatives
        ),
    )

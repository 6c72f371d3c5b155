"""Turns the product of the nets' chances into the chance that a reading is right."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.values import Marking, Sighting
from vision.drawing.paint import Array
from vision.reader.nets import sigmoid
from vision.reader.plausibility import Presence
from vision.reader.readings import SURE_CONFIDENCE

_ALONE_WEIGHTS = {
    Marking.PIPS: (0.85, 0.32, -2.34),
    Marking.NUMERALS: (1.04, 0.14, -0.87),
    Marking.DOTS: (1.04, 0.09, -1.31),
}
_PICTURE_WEIGHTS = (0.7, 0.32, -0.07, 0.2, -0.25, -2.65)
"""Of each of the terms. `python -m training.calibrate` fits both, and is due whenever a net changes.

Errors come in clumps, so fits on other seeds differ. Those for pictures are kept until a fit flags more
errors for as many needless flags.
"""
_ALONE_CAUTION_LOGITS, _PICTURE_CAUTION_LOGITS = 0.35, 1.3
"""An error that is not flagged costs more than a needless flag."""
_LEAST_DOUBT = 1e-4
_MOST_LOGIT = 9
_LEAST_OTHERS_DOUBT, _NO_OTHERS_DOUBT = 0.002, 0.02


class Evidence(NamedTuple):
    """What is known of a reading besides its confidence."""

    marking: Marking
    tile_logit: float
    by_the_nets: float
    """The chance of its values before its halves were compared with others, unless a person gave those."""
    presence: Presence
    others_doubt: float | None = None
    """Of the other tiles' being there, if a whole picture was read. Wrong pairings come in clumps."""


def others_doubts(chances: Array) -> list[float]:
    """From each tile's chance of being there, the mean doubt of the rest."""
    doubts, others = 1 - chances, len(chances) - 1
    return list((doubts.sum() - doubts) / others) if others else [_NO_OTHERS_DOUBT]


def alone_terms(confidence: float, evidence: Evidence) -> Array:
    """The tile net's own logit counts again: what is paired wrongly can still show two clear patterns."""
    return np.array([_logit(confidence), evidence.tile_logit, 1])


def picture_terms(confidence: float, evidence: Evidence) -> Array:
    """The nets' own chance counts again: a half's likeness to another can make a guess look certain."""
    there, paired = min(evidence.presence.logit, _MOST_LOGIT), _logit(evidence.presence.paired)
    others = np.log((evidence.others_doubt or 0) + _LEAST_OTHERS_DOUBT)
    return np.array([_logit(confidence), _logit(evidence.by_the_nets), there, paired, others, 1])


def calibrated(sighting: Sighting, evidence: Evidence) -> Sighting:
    """It only ever adds doubt, and to every guess alike, so their order and their odds stand."""
    if evidence.others_doubt is None:
        weights = _ALONE_WEIGHTS[evidence.marking]
        logit = alone_terms(sighting.confidence, evidence) @ weights - _ALONE_CAUTION_LOGITS
    else:
        logit = picture_terms(sighting.confidence, evidence) @ _PICTURE_WEIGHTS - _PICTURE_CAUTION_LOGITS
    confidence = min(float(sigmoid(logit)), sighting.confidence)
    share = confidence / sighting.confidence
    return replace(
        sighting,
        confidence=confidence,
        unsure=confidence < SURE_CONFIDENCE,
        alternatives=tuple(
            replace(guess, confidence=guess.confidence * share) for guess in sighting.alternatives
        ),
    )


def _logit(chance: float) -> float:
    chance = min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
    return float(np.log(chance / (1 - chance)))

import numpy as np
import pytest

from training.calibrate import logistic_weights
from vision.reader.nets import sigmoid


def test_the_fit_finds_the_weights_that_made_the_outcomes():
    rng, weights = np.random.default_rng(0), (0.8, 0.4, -2.0)
    terms = np.column_stack([rng.normal(3, 3, (20_000, 2)), np.ones(20_000)])
    outcomes = rng.random(len(terms)) < sigmoid(terms @ weights)
    assert logistic_weights(terms, outcomes) == pytest.approx(weights, abs=0.08)

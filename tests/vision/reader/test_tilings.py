from itertools import product

import numpy as np
import pytest

from vision.reader.tilings import best_tiling, tile_chances


@pytest.mark.parametrize("seed", range(20))
def test_the_best_set_and_the_chances_are_those_of_trying_every_set(seed):
    rng = np.random.default_rng(seed)
    logits, clash = rng.normal(1, 4, 9), np.triu(rng.random((9, 9)) < seed / 30, 1)
    clash |= clash.T
    sets = np.array([each for each in product((0, 1), repeat=9) if not each @ clash @ each])
    odds = np.exp(sets @ logits)
    assert list(best_tiling(logits, clash)) == list(sets[odds.argmax()])
    assert tile_chances(logits, clash) == pytest.approx(odds @ sets / odds.sum())


def test_a_long_chain_of_plain_tiles_does_not_overflow():
    clash = np.eye(401, k=1, dtype=bool) | np.eye(401, k=-1, dtype=bool)
    assert tile_chances(np.full(401, 25.0), clash) == pytest.approx(1 - np.arange(401) % 2, abs=1e-4)


def test_no_tiles():
    assert len(best_tiling(np.zeros(0), np.zeros((0, 0), bool))) == 0

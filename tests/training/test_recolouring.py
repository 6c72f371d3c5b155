import numpy as np
import pytest

from training.recolouring import smudged, specked


@pytest.mark.parametrize("soil", [smudged, specked])
def test_dirt_marks_some_crops_and_never_as_boldly_as_a_pip(soil):
    clean, half_pixels = np.full((64, 64, 3), 220, np.uint8), 53
    changes = [
        np.abs(soil(np.random.default_rng(seed), clean.copy(), half_pixels) - clean.astype(int)).max(axis=2)
        for seed in range(200)
    ]
    assert 20 < sum(change.any() for change in changes) < 100
    smallest_pip_pixels = np.pi * (0.045 * half_pixels) ** 2
    assert max((change > 110).sum() for change in changes) < smallest_pip_pixels

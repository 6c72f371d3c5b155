import numpy as np

from vision.tracker.motion import LEAST_CHANGE_LEVELS
from vision.tracker.thumbnail import FLAT, Thumbnail


def test_a_level_more_or_less_is_no_change_up_to_burnt_out_white():
    for level in range(255):
        picture = np.full((24, 24, 3), level, np.uint8)
        speckled = picture.copy()
        speckled[::3, ::3] += 1
        before, after = Thumbnail.of(picture), Thumbnail.of(speckled)
        assert np.abs(after.texture.astype(int) - FLAT).max() <= LEAST_CHANGE_LEVELS
        assert after.colour_change(before).max() <= 2

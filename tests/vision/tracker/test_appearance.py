import numpy as np

from vision.tracker.appearance import Appearance, Likeness

CENTRES = np.array([(80.0, 60.0), (120.0, 60.0)])


def table(seed, with_blank=True):
    picture = np.full((120, 200, 3), 150.0)
    if with_blank:
        picture[40:80, 60:140] = 20
    return (picture + np.random.default_rng(seed).normal(0, 3, picture.shape)).astype(np.uint8)


def test_a_blank_with_nothing_on_it_is_known_by_its_outline():
    blank = Appearance(table(0), CENTRES, is_blank=True)
    assert blank.compare(table(1), CENTRES, was_covered=False)[0] is Likeness.SAME
    assert blank.compare(table(1, with_blank=False), CENTRES, was_covered=False)[0] is Likeness.OTHER

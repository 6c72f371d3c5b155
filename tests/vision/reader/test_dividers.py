import numpy as np
import pytest

from tests.vision.reader.tables import block, stage
from vision.drawing.styles import Divider
from vision.reader import Reader
from vision.reader.candidates import Candidate, vouched_for
from vision.reader.company import weigh_company
from vision.reader.dividers import FEATURES, divider_logits
from vision.reader.pyramid import Pyramid
from vision.reader.quads import quad_from, sideways

FACES = [(1, 2), (3, 4), (5, 6), (2, 2), (4, 1), (3, 5)]


def at(scene, picture, first, second):
    first, second = (np.array(scene.plane.to_picture(each)) for each in (first, second))
    (seen,) = vouched_for(Pyramid(picture), [quad_from(first, second, sideways(second - first))])
    return Candidate(seen.quad, 0.9, tile_logit=8, body=seen.body, divider=seen.divider)


@pytest.mark.parametrize("divider", [Divider(), Divider(length=0), Divider(length=1, width=0.1)])
def test_a_pairing_across_a_crack_loses_to_those_that_have_the_sets_divider(divider):
    scene, laid = stage(divider=divider), block(FACES, columns=2)
    picture = scene.draw(laid)
    tiles = [at(scene, picture, *each.centres) for each in laid]
    astride = at(scene, picture, laid[0].centres[1], laid[1].centres[0])
    weigh_company([*tiles, astride], size_known=True)
    assert astride.out_of_place > max(each.out_of_place for each in tiles) + 2


def test_two_tiles_are_too_few_to_say_what_the_divider_is_like():
    assert not divider_logits(np.ones((1, FEATURES)), np.zeros((2, FEATURES))).any()


def test_a_clear_tile_from_another_set_is_still_read_for_sure():
    laid = block(FACES, columns=2, gap=0.4)
    picture = stage().draw(laid)
    picture[:200, :320] = stage(divider=Divider(width=0.1, length=1)).draw(laid)[:200, :320]
    seen = Reader().read(picture).sightings
    assert [each.unsure for each in seen] == [False] * len(FACES)

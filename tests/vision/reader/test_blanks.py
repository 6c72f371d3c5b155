from dataclasses import replace
from math import dist

import numpy as np
import pytest

from referee.values import Plane, Reach, tile_set
from tests.vision.reader.tables import stage
from vision.drawing.stage import Laid, Posture
from vision.drawing.styles import Divider
from vision.reader import Examples, Reader
from vision.reader.blanks import blanks_in
from vision.reader.pyramid import Pyramid
from vision.reader.quads import DARKEST_LEVEL

LINE = [Laid((3, 5), ((-4, 0), (-3, 0))), Laid((5, 0), ((-1.95, 0), (-0.95, 0)))]
BESIDE, APART = ((0.15, -0.5), (0.15, 0.5)), ((3, 3), (4, 3))


def watching(divider):
    scene, reader = (
        stage(divider=divider, back_design="plain"),
        Reader(tile_set("double-six"), examples=Examples()),
    )
    known = reader.read(scene.draw(LINE)).sightings
    reader.learn(scene.draw(LINE), [replace(each, reach=Reach(((0, 0),), (1.0,))) for each in known])
    return scene, reader, known


def test_a_plain_blank_beside_the_line_of_an_undivided_set_is_found_until_it_goes():
    scene, reader, known = watching(Divider(length=0))
    picture = scene.draw([*LINE, Laid((0, 0), BESIDE)])
    (seen,) = reader.read_region(picture, (280, 180, 380, 300), scene.plane, known)
    assert seen.faces == (0, 0) and dist(seen.middle, scene.plane.to_picture((0.15, 0))) < 6
    assert reader.read_again(picture, [seen])[0].faces == (0, 0)
    assert reader.read_again(scene.draw(LINE), [seen]) == (None,)


@pytest.mark.parametrize(("divider", "place"), [(Divider(), BESIDE), (Divider(length=0), APART)])
def test_a_back_is_no_blank_in_a_divided_set_or_away_from_the_line(divider, place):
    scene, reader, known = watching(divider)
    picture = scene.draw([*LINE, Laid((1, 2), place, Posture.FACE_DOWN)])
    assert reader.read_region(picture, (0, 0, 640, 480), scene.plane, known) == ()


def test_a_blank_is_found_and_kept_in_another_light_than_the_set_was_learnt_in():
    scene, reader, known = watching(Divider(length=0))
    picture = (scene.draw([*LINE, Laid((0, 0), BESIDE)]) * (0.72, 0.78, 0.82)).astype("uint8")
    (seen,) = reader.read_region(picture, (280, 180, 380, 300), scene.plane, known)
    assert seen.faces == reader.read_again(picture, [seen])[0].faces == (0, 0)


def test_a_blank_that_a_glint_gave_a_pip_is_read_again_as_a_blank():
    scene, reader, known = watching(Divider(length=0))
    (seen,) = reader.read_region(
        scene.draw([*LINE, Laid((1, 0), BESIDE)]), (280, 180, 380, 300), scene.plane, known
    )
    assert reader.read_again(scene.draw([*LINE, Laid((0, 0), BESIDE)]), [seen])[0].faces == (0, 0)


def test_a_patch_is_no_blank_where_much_of_the_table_has_the_sets_colour():
    picture, line = (
        np.full((240, 320, 3), 60, np.uint8),
        np.array([[(40, 100), (120, 100), (120, 140), (40, 140)]]),
    )
    picture[80:160, 122:162] = 200
    corners, body = np.array([(130, 110), (150, 130)]), np.log(np.full(3, 200 + DARKEST_LEVEL))
    assert len(blanks_in(Pyramid(picture), corners, Plane.overhead(40), body, line)) == 1
    picture[:, 175:] = picture[:65] = 200
    assert blanks_in(Pyramid(picture), corners, Plane.overhead(40), body, line) == []


def test_a_divider_that_is_too_faint_for_the_nets_counts_as_none():
    examples = Examples()
    examples.bodies.extend([np.zeros(3)] * 3)
    examples.dividers.extend([0.05, 0.09, 0.1])
    assert examples.undivided_body is not None


def test_the_side_of_a_thick_tile_is_no_blank():
    picture = np.full((240, 320, 3), 60, np.uint8)
    picture[142:176, 40:120] = 200
    tile, body = (
        np.array([[(40, 100), (120, 100), (120, 140), (40, 140)]]),
        np.log(np.full(3, 200 + DARKEST_LEVEL)),
    )
    assert blanks_in(Pyramid(picture), np.array([(70, 150), (90, 170)]), Plane.overhead(40), body, tile) == []

from dataclasses import replace

import numpy as np
import pytest

from referee.values import Marking, Reach, tile_set
from tests.vision.reader.tables import block, stage
from vision.drawing.blocks import CORNERS
from vision.drawing.styles import Numerals, Pips
from vision.reader import Examples, Reader
from vision.reader.candidates import vouched_for
from vision.reader.company import cloth_logits
from vision.reader.examples import thumbnails
from vision.reader.faces import Face
from vision.reader.nets import VALUES
from vision.reader.pyramid import Pyramid

COLOURS = tuple((30 + 70 * (n % 4), 30 + 50 * (n % 3), 220 - 45 * (n % 5)) for n in range(13))


def table(*faces):
    scene, laid = stage(pips=Pips(colours=COLOURS)), block(faces, gap=0.3)
    return Pyramid(scene.draw(laid)), [scene.camera.project(scene.block(each).at(CORNERS)) for each in laid]


def face(chances):
    pairs = np.full((VALUES, VALUES), 1e-12)
    for values, chance in chances.items():
        pairs[values] = chance
    return Face(pairs, Marking.PIPS)


def test_a_doubtful_half_is_settled_by_the_plain_ones_in_its_picture():
    pyramid, quads = table((7, 1), (9, 2), (7, 3))
    faces = [face({(7, 1): 1}), face({(9, 2): 1}), face({(9, 3): 0.8, (7, 3): 0.2})]
    assert Examples().compared(pyramid, quads, faces)[2].chances[7, 3] > 0.95


def test_a_correction_overturns_the_same_sure_misread_and_spares_the_real_value():
    (pyramid, quads), examples = table((7, 1), (7, 2), (3, 7), (9, 4)), Examples()
    examples.add(thumbnails(pyramid, quads[0]), face({(9, 1): 1}), (9, 1), corrected=False)
    examples.add(thumbnails(pyramid, quads[1]), face({(9, 2): 1}), (7, 2), corrected=True)
    seven, nine = examples.compared(pyramid, quads[2:], [face({(3, 9): 1}), face({(9, 4): 1})])
    assert seven.chances[3, 7] > 0.95
    assert nine.chances[9, 4] > 0.95


def test_a_reader_learns_which_of_an_unmarked_six_and_nine_is_which():
    numerals = Numerals(quarter_turns=(1, 1), marked=False)
    scene = stage(half=56, marking=Marking.NUMERALS, numerals=numerals, pips=Pips(colours=COLOURS))
    first, later = (scene.draw(block([faces], columns=1)) for faces in ((6, 6), (9, 9)))
    for reader in (Reader(tile_set("double-nine")), Reader(tile_set("double-nine"), examples=Examples())):
        for picture, faces in ((first, (6, 6)), (later, (9, 9))):
            reader.learn(picture, [replace(reader.read(picture).sightings[0], faces=faces)], corrected=True)
        seen = [reader.read(picture).sightings[0] for picture in (first, later)]
        knows = [(each.faces, each.unsure) for each in seen] == [((6, 6), False), ((9, 9), False)]
        assert knows == (reader.examples is not None)


def moulded(*faces):
    pips = Pips(colours=((235, 235, 235),), empty_dimples=1, glint=0.3, radius=0.085)
    scene, laid = stage(body=(18, 18, 18), side=(18, 18, 18), pips=pips), block(faces, gap=0.3)
    return Pyramid(scene.draw(laid)), [scene.camera.project(scene.block(each).at(CORNERS)) for each in laid]


@pytest.mark.parametrize("others", [[(9, 2), (3, 0)], [(7, 0)]])
@pytest.mark.parametrize("double", [0, 9])
def test_the_sets_other_tiles_tell_a_blank_with_bare_dimples_from_a_double_nine(double, others):
    pyramid, quads = moulded((double, double), *others)
    faces = [face({each: 1}) for each in ((9, 9), *others)]
    assert Examples().compared(pyramid, quads, faces)[0].chances[double, double] > 0.95


def test_with_no_blank_to_compare_a_faint_nine_is_only_doubted():
    pyramid, quads = moulded((0, 0), (9, 2))
    faint, painted = Examples().compared(pyramid, quads, [face({(9, 9): 1}), face({(9, 2): 1})])
    assert faint.chances[9, 9] == faint.chances.max() < 0.9
    assert painted.chances[9, 2] > 0.99


def test_what_has_the_tables_colour_and_not_the_laid_tiles_is_doubted():
    scene, laid = stage(table=(140, 50, 50)), block([(3, 1), (2, 5), (6, 4)], gap=0.3)
    picture, reader = scene.draw(laid), Reader(tile_set("double-six"), examples=Examples())
    tiles = reader.read(picture).sightings
    reader.learn(picture, [replace(each, reach=Reach(((0, 0),), (1.0,))) for each in tiles])
    quads = [np.array(tiles[0].outline), np.add(tiles[0].outline, (0, 150))]
    candidates = vouched_for(Pyramid(picture), list(quads))
    tile, cloth = cloth_logits(Pyramid(picture), candidates, reader.examples.bodies)
    assert (tile, cloth > 5) == (0, True)


def test_a_tile_is_no_cloth_though_its_many_large_pips_have_the_tables_colour():
    pips = Pips(colours=((140, 50, 50),) * 13, radius=0.16)
    scene, laid = stage(table=(140, 50, 50), pips=pips), block([(0, 1), (1, 1), (12, 12)], gap=0.3)
    pyramid = Pyramid(scene.draw(laid))
    *known, dense = vouched_for(
        pyramid, [scene.camera.project(scene.block(each).at(CORNERS)) for each in laid]
    )
    dense.body = np.log(np.array([140, 50, 50]) + 25)
    assert cloth_logits(pyramid, [dense], [each.body for each in known]) == 0


def test_a_doubtful_blank_is_like_the_other_blanks_though_each_has_its_own_noise():
    scene, laid = stage(), block([(0, 1), (0, 2), (0, 3)], gap=0.3)
    picture = scene.draw(laid) + np.random.default_rng(0).normal(0, 3, (480, 640, 1))
    quads = [scene.camera.project(scene.block(each).at(CORNERS)) for each in laid]
    faces = [face({(0, 1): 1}), face({(0, 2): 1}), face({(0, 3): 0.9, (7, 3): 0.1})]
    pyramid = Pyramid(picture.clip(0, 255).astype(np.uint8))
    assert Examples().compared(pyramid, quads, faces)[2].chances[0, 3] > 0.95

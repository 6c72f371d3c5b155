import numpy as np

from referee.values import Marking, tile_set
from tests.vision.reader.tables import block, stage, tiles_of
from vision.drawing.blocks import CORNERS
from vision.drawing.patterns import HUDDLES
from vision.drawing.styles import Divider, Dots, Pips
from vision.reader import Reader
from vision.reader.candidates import PLAIN_HEAT, Candidate, Examiner
from vision.reader.nets import net
from vision.reader.pyramid import Pyramid

HALF_PIXELS = 44


def looks_at(shifts):
    """Settles one plain tile many times over, from outlines that are this many halves out of place."""
    picture = stage(half=HALF_PIXELS).draw(block([(6, 4), (5, 3)], gap=2))
    outline = np.array(Reader().read(picture).sightings[0].outline)
    candidates = [Candidate(outline + np.array([shift * HALF_PIXELS, 0]), PLAIN_HEAT) for shift in shifts]
    Examiner(net, Marking.PIPS).settle(Pyramid(picture), candidates)
    return [each.looks for each in candidates]


def test_a_plain_tile_gets_two_looks_among_few_and_one_in_a_crowd():
    assert looks_at([0] * 3) == [2] * 3
    assert looks_at([0] * 30) == [1] * 30


def test_a_roughly_outlined_tile_gets_its_second_look_even_in_a_crowd():
    rough, *plain = looks_at([0.15] + [0] * 30)
    assert rough > max(plain)


def test_only_a_dot_card_with_no_dots_is_blank():
    faces = [(0, 0), *((n, (3 * n) % 5) for n in range(1, 12))]
    look = {"pips": Pips(radius=0.06), "dots": Dots(arrangements=HUDDLES)}
    scene, laid = stage(marking=Marking.DOTS, **look), block(faces, gap=0.5)
    cards = [Candidate(scene.camera.project(scene.block(each).at(CORNERS)), PLAIN_HEAT) for each in laid]
    Examiner(net, Marking.DOTS).settle(Pyramid(scene.draw(laid)), cards)
    assert [each.blank for each in cards] == [True] + [False] * 11


def test_an_undivided_card_with_few_dots_is_a_tile_in_a_set_of_dot_cards():
    faces = [(1, 0), (2, 0), (1, 1), (2, 1), (2, 2), (3, 0)]
    look = {"divider": Divider(length=0, rivet_radius=0), "dots": Dots(arrangements=HUDDLES)}
    scene = stage(marking=Marking.DOTS, thickness=0.02, pips=Pips(radius=0.06, glint=0, hollow=0), **look)
    laid = block(faces, gap=0.6)
    assert tiles_of(Reader(tile_set("gone-dotty")).read(scene.draw(laid)).sightings) == tiles_of(laid)

import numpy as np
import pytest

from referee.values import tile_set
from tests.vision.reader.tables import block, stage, tiles_of
from vision.drawing.blocks import CORNERS
from vision.drawing.stage import Laid
from vision.drawing.styles import Pips
from vision.reader import Reader
from vision.reader.candidates import Candidate
from vision.reader.faces import read_faces
from vision.reader.nets import VALUES, net
from vision.reader.pyramid import Pyramid


@pytest.mark.parametrize(
    ("faces", "set_name", "read"),
    [((0, 0), "double-six", (0, 0)), ((9, 9), "double-six", (9, 9)), ((0, 0), "double-nine", (9, 9))],
)
def test_nine_faint_marks_are_dimples_in_a_set_that_has_no_nines(faces, set_name, read):
    scene = stage(body=(25, 25, 25), pips=Pips(colours=((235, 235, 235),), empty_dimples=1))
    laid = Laid(faces, ((-0.5, 0), (0.5, 0)))
    taken_for_nines = np.tile(20.0 * (np.arange(VALUES) == 9), (2, 1))
    tile = Candidate(scene.camera.project(scene.block(laid).at(CORNERS)), 1, values=taken_for_nines)
    tile.verdicts[3] = -9  # it bears no numerals
    (face,) = read_faces(net, Pyramid(scene.draw([laid])), [tile], tile_set(set_name))
    assert face.chances[read] > 0.9


@pytest.mark.parametrize(
    ("radius", "spread", "glint"), [(0.13, 0.3, 0.8), (0.145, 0.31, 0), (0.145, 0.31, 0.8)]
)
def test_large_worn_pips_that_cover_most_of_a_half_are_no_bare_dimples(radius, spread, glint):
    pips = Pips(radius=radius, spread=(spread, spread), wear=0.4, glint=glint, glint_size=0.4, sheen=0.3)
    laid = block([(9, 9), (9, 8), (9, 7), (9, 5)], columns=2, gap=0.4)
    assert tiles_of(Reader(tile_set("double-nine")).read(stage(pips=pips).draw(laid)).sightings) == tiles_of(
        laid
    )


@pytest.mark.parametrize("faces", [(6, 6), (6, 1), (3, 0)])
def test_pips_as_dark_as_their_tile_are_told_from_the_bare_dimples_among_them(faces):
    pips = Pips(colours=((70, 70, 75),), radius=0.07, glint=0, empty_dimples=0.95)
    picture = stage(body=(224, 14, 83), seed=1, pips=pips).draw([Laid(faces, ((-0.5, 0), (0.5, 0)))])
    (seen,) = Reader(tile_set("double-six")).read(picture).sightings
    assert sorted(seen.faces) == sorted(faces)


def test_nines_in_a_far_paler_colour_than_the_other_numbers_are_no_blanks():
    colours = (*[(30, 30, 30)] * 9, (185, 200, 195))
    laid = block([(9, 9), (9, 6), (9, 5), (9, 3), (9, 2), (9, 0)], columns=2, gap=0.4)
    picture = stage(body=(225, 230, 235), pips=Pips(colours=colours, glint=0, hollow=0)).draw(laid)
    assert tiles_of(Reader(tile_set("double-nine")).read(picture).sightings) == tiles_of(laid)


@pytest.mark.parametrize("partner", [2, 5, 9])
def test_a_faint_nine_is_a_blank_if_its_partner_is_moulded_too(partner):
    scene = stage(body=(150, 70, 35), pips=Pips(colours=((235, 235, 235),), empty_dimples=0.8, glint=0))
    laid = Laid((0, partner), ((-0.5, 0), (0.5, 0)))
    values = 20.0 * (np.arange(VALUES) == np.array([[9], [partner]]))
    values[0, 0] = 18
    tile = Candidate(scene.camera.project(scene.block(laid).at(CORNERS)), 1, values=values)
    tile.verdicts[3] = -9
    (face,) = read_faces(net, Pyramid(scene.draw([laid])), [tile], tile_set("double-nine"))
    assert face.chances[0, partner] > 0.9

from dataclasses import replace
from math import dist

import cv2
import numpy as np
import pytest

from referee.values import Advice, Marking, tile_set
from tests.vision.reader.tables import block, stage, tiles_of, with_a_fist
from training.owned import as_playing_cards
from vision.drawing.backs import PRINTS
from vision.drawing.markers import hub, marker
from vision.drawing.stage import Laid, Posture
from vision.drawing.styles import Divider, Dots, Numerals, Pips, SetStyle
from vision.reader import Reader, crop_tile
from vision.reader.candidates import Examiner

SOME = [(6, 4), (0, 0), (1, 5), (3, 3), (2, 0), (5, 6)]
COLOURS = ((150, 60, 230), (60, 170, 60), (220, 120, 40), (30, 130, 240), (170, 70, 150))
HAND = [(1, 2), (4, 4), (3, 6), (0, 5)]


def read(scene, laid, set_name=None):
    return Reader(tile_set(set_name) if set_name else None).read(scene.draw(laid))


def test_a_whole_double_twelve_set_is_read_in_one_tight_block():
    laid = block([tile.faces for tile in tile_set("double-twelve").tiles], columns=7)
    assert tiles_of(read(stage((900, 800), half=54), laid).sightings) == tiles_of(laid)


@pytest.mark.parametrize(("half", "size"), [(20, (1920, 1080)), (60, (640, 480)), (400, (3200, 2400))])
def test_tiles_are_found_at_any_size(half, size):
    laid = block(SOME)
    assert tiles_of(read(stage(size, half), laid).sightings) == tiles_of(laid)


def test_black_tiles_are_found_in_a_deep_shadow_beside_full_light():
    black, white = (30, 30, 30), (230, 230, 230)
    scene = stage(body=black, side=black, pips=Pips(colours=(white,)), divider=Divider(colour=white))
    laid = block([(1, 2), (3, 4), (5, 6), (2, 2), (0, 4), (6, 3)], columns=2, gap=0.6)
    picture = scene.draw(laid)
    picture[:, 320:] = picture[:, 320:] * 0.03
    assert tiles_of(Reader(tile_set("double-six")).read(picture).sightings) == tiles_of(laid)


@pytest.mark.parametrize("degrees", [0, 37, 90, 200])
def test_each_value_is_given_with_the_centre_of_its_own_half(degrees):
    scene, x, y = stage(), np.cos(np.radians(degrees)) / 2, np.sin(np.radians(degrees)) / 2
    (seen,) = read(scene, [Laid((5, 2), ((-x, -y), (x, y)))]).sightings
    centres = dict(zip(seen.faces, seen.centres, strict=True))
    assert dist(centres[5], scene.plane.to_picture((-x, -y))) < 3
    assert dist(centres[2], scene.plane.to_picture((x, y))) < 3


def test_a_lone_tile_is_found_far_from_the_rest():
    laid = [*block([(6, 5), (4, 3), (2, 1)]), Laid((1, 0), ((-20, 9), (-19, 9)))]
    assert tiles_of(Reader().read(stage((1000, 500), 22).draw(laid)).sightings) == tiles_of(laid)


def test_a_leaning_camera_gives_distances_as_they_are_on_the_table():
    scene, laid = stage((960, 720), half=60, tilt=48), block(SOME, columns=2, gap=1.5)
    snapshot = read(scene, laid)
    assert tiles_of(snapshot.sightings) == tiles_of(laid)
    assert snapshot.plane.tilt_degrees == pytest.approx(48, abs=4)
    middles = [each.middle for each in snapshot.sightings]
    for point in middles[1:]:
        true, estimated = (
            dist(p.to_table(middles[0]), p.to_table(point)) for p in (scene.plane, snapshot.plane)
        )
        assert estimated == pytest.approx(true, rel=0.05)


def test_a_chain_with_no_dividers_is_paired_from_its_ends():
    black = {"body": (30, 28, 28), "side": (25, 25, 25), "corner": 0.04, "bevel_shade": 0.5}
    scene = stage(
        table=(170, 170, 170), divider=Divider(length=0), pips=Pips(colours=((235, 235, 235),)), **black
    )
    laid = block([(1, 4), (4, 2), (2, 6), (6, 3), (3, 5)], columns=5)
    assert tiles_of(read(scene, laid).sightings) == tiles_of(laid)


def test_a_hand_that_stands_alone_before_a_leaning_camera_is_not_lying():
    hand = [Laid((n, n + 2), ((2.2 * n - 5, 2), (2.2 * n - 4, 2)), Posture.STANDING) for n in range(4)]
    assert not any(each.lying for each in read(stage(tilt=38, thickness=0.45), hand).sightings)


def test_backs_are_left_out_and_standing_tiles_are_not_lying():
    lying = block(SOME, gap=0.2)
    backs = [Laid((1, 2), ((x, -2.8), (x + 1, -2.8)), Posture.FACE_DOWN) for x in (-3, 0)]
    standing = [Laid((4, 3), ((x, 3.2), (x + 1, 3.2)), Posture.STANDING) for x in (-2, 1)]
    scene = stage((800, 600), half=56, tilt=42, back_design="logo")
    seen = read(scene, lying + backs + standing).sightings
    assert tiles_of(each for each in seen if each.lying) == tiles_of(lying)
    assert any(not each.lying for each in seen)


@pytest.mark.parametrize(("lying", "tilt", "seed"), [(6, 10, 1), (6, 50, 2), (1, 30, 3)])
def test_tiles_held_near_the_lens_are_not_lying_and_the_plane_is_the_tables(lying, tilt, seed):
    scene, laid = stage((1920, 1080), half=36, tilt=tilt), block(SOME[:lying], gap=0.3)
    snapshot = Reader().read(with_a_fist(scene, laid, HAND, seed))
    assert tiles_of(each for each in snapshot.sightings if each.lying) == tiles_of(laid)
    assert sorted(sorted(each.faces) for each in snapshot.sightings if not each.lying) == sorted(
        map(sorted, HAND)
    )
    ends = (snapshot.plane.to_table(scene.plane.to_picture((x, 0))) for x in (-1, 1))
    assert dist(*ends) == pytest.approx(2, rel=0.06)


@pytest.mark.parametrize(("times", "found"), [(0.65, 0), (1.1, 1), (1.45, 0)])
def test_a_region_gives_nothing_that_is_the_wrong_size_for_the_plane(times, found):
    picture = stage(half=44 * times).draw(block([(6, 4)], columns=1))
    assert len(Reader().read_region(picture, (260, 200, 380, 280), stage().plane)) == found


def test_a_region_leaves_out_the_tiles_that_are_known():
    scene, laid = stage(), block([(3, 6), (6, 0), (0, 0)])
    known = read(scene, laid[:2]).sightings
    (seen,) = Reader().read_region(scene.draw(laid), (0, 0, 640, 480), scene.plane, known)
    assert (seen.faces, seen.unsure) == ((0, 0), False)


@pytest.mark.parametrize("quarter_turns", [(0, 0), (1, 1), (2, 2), (3, 3)])
def test_numerals_are_read_any_way_up_and_the_dot_tells_six_from_nine(quarter_turns):
    laid = block([(54, 9), (48, 6), (81, 27), (90, 18), (7, 1), (99, 13)])
    scene = stage(
        half=56, marking=Marking.NUMERALS, numerals=Numerals(quarter_turns=quarter_turns, weight=0.02)
    )
    assert tiles_of(read(scene, laid, "mathable").sightings) == tiles_of(laid)


def test_dots_are_counted_in_arrangements_that_training_never_drew():
    laid = block([(n, 12 - n) for n in range(7)] + [(3, 9), (3, 9)])
    scene = stage(half=70, marking=Marking.DOTS, dots=Dots(arrangements=("spiral", "zigzag")))
    assert tiles_of(read(scene, laid, "gone-dotty").sightings) == tiles_of(laid)


def test_a_wild_is_told_from_a_coloured_double_nine():
    laid = block([None, (9, 9), (9, 4)], gap=0.3)
    scene = stage(half=60, pips=Pips(colours=((30, 30, 200), (180, 60, 20), (30, 130, 30))))
    assert tiles_of(read(scene, laid, "wild").sightings) == {"wild": 1, "9-9": 1, "9-4": 1}


def test_a_clear_tile_that_is_repeated_or_not_in_the_set_is_still_read_as_it_is():
    laid = block([(7, 4), (5, 2), (5, 2)], gap=0.3)
    assert tiles_of(read(stage(), laid, "double-six").sightings) == tiles_of(laid)


@pytest.mark.parametrize("pattern", range(4))
def test_thirteen_to_fifteen_pips_are_read_however_the_maker_arranges_them(pattern):
    laid = block([(13, 14), (15, 12), (14, 15), (13, 2)], columns=2, gap=0.2)
    seen = read(stage(half=70, pips=Pips(pattern=pattern)), laid, "double-fifteen")
    assert (tiles_of(seen.sightings), seen.advice) == (tiles_of(laid), ())


@pytest.mark.parametrize(
    ("set_name", "value", "advice"),
    [
        ("double-six", 8, Advice.TRY_DOUBLE_NINE),
        ("double-six", 12, Advice.TRY_DOUBLE_TWELVE),
        ("double-twelve", 13, Advice.TRY_DOUBLE_FIFTEEN),
        ("double-twelve", 15, Advice.TRY_DOUBLE_FIFTEEN),
        ("double-fifteen", 18, Advice.SET_TOO_LARGE),
        (None, 16, Advice.SET_TOO_LARGE),
    ],
)
def test_more_pips_than_the_set_has_are_never_sure_and_a_larger_set_is_offered(set_name, value, advice):
    seen = read(stage(half=70), block([(value, 3), (5, 2)], columns=2, gap=0.2), set_name)
    assert {each.tile.high > 5: each.unsure for each in seen.sightings} == {True: True, False: False}
    assert seen.advice == (advice,)


@pytest.mark.parametrize("empty_blank", [False, True])
@pytest.mark.parametrize(("quarter_turns", "marked"), [((0, 0), True), ((1, 3), False), ((1, 1), False)])
def test_a_set_of_pips_is_read_in_coloured_numerals_too(quarter_turns, marked, empty_blank):
    laid = block([(12, 6), (9, 4), (0, 7), (15, 2), (10, 11), (3, 0)], gap=0.1)
    numerals = Numerals(quarter_turns=quarter_turns, underlined=True, marked=marked, empty_blank=empty_blank)
    scene = stage(half=56, marking=Marking.NUMERALS, numerals=numerals, pips=Pips(colours=COLOURS))
    assert tiles_of(read(scene, laid, "double-fifteen").sightings) == tiles_of(laid)


@pytest.mark.parametrize("design", PRINTS)
@pytest.mark.parametrize("seed", range(3))
def test_printed_backs_are_not_tiles(design, seed):
    laid = block(SOME, gap=0.1)
    backs = [replace(tile, posture=Posture.FACE_DOWN) for tile in laid[:3]]
    seen = read(stage(back_design=design, seed=seed), backs + laid[3:]).sightings
    assert tiles_of(seen) == tiles_of(laid[3:])


@pytest.mark.parametrize("size", [(404, 204), (460, 260), (2020, 1010)])
def test_a_tile_that_fills_the_picture_is_found(size):
    laid = block([(6, 3)], columns=1)
    assert tiles_of(read(stage(size, half=200 * (size[0] // 400)), laid).sightings) == tiles_of(laid)


@pytest.mark.parametrize("seed", [0, 3, 5])
def test_a_card_is_found_though_the_picture_shows_none_of_its_edges(seed):
    card, laid = as_playing_cards(np.random.default_rng(seed), SetStyle()), block([(3, 0)], columns=1)
    scene = stage((410, int(200 * card.width) + 10), half=200, table=card.body, **vars(card))
    assert tiles_of(read(scene, laid).sightings) == tiles_of(laid)


def test_a_phone_propped_low_reads_the_table_and_is_told_to_go_higher():
    laid = block(SOME, gap=0.3)
    seen = read(stage((1280, 720), half=80, tilt=70), laid)
    assert (tiles_of(seen.sightings), seen.advice) == (tiles_of(laid), (Advice.MORE_OVERHEAD,))


def test_markers_and_a_hub_are_not_tiles():
    scene, laid, rng = stage((900, 600)), block(SOME[:3]), np.random.default_rng(0)
    hub(rng, scene.table, np.array([200, 140]), 44)
    picture = scene.draw(laid)
    for x in range(300, 600, 44):
        marker(rng, picture, np.array([x, 350]), 44, np.zeros(picture.shape[:2], np.uint8))
    assert tiles_of(Reader().read(picture).sightings) == tiles_of(laid)


def test_bare_shiny_dimples_are_not_counted_in_a_set_that_has_nines():
    pips = Pips(colours=COLOURS, empty_dimples=1, glint=1, glint_size=0.4, radius=0.085)
    scene = stage(
        half=30, body=(18, 18, 18), side=(18, 18, 18), divider=Divider(colour=(60, 60, 60)), pips=pips
    )
    laid = block([(7, 2), (9, 7), (8, 7), (9, 0), (3, 9), (7, 7)], gap=0.1)
    assert tiles_of(read(scene, laid, "double-nine").sightings) == tiles_of(laid)


def test_a_region_gives_only_the_tiles_whose_middles_are_in_it():
    scene, laid = stage(), block(SOME)
    x, y = map(round, scene.plane.to_picture((-2, -0.5)))
    seen = Reader().read_region(scene.draw(laid), (x - 20, y - 20, x + 20, y + 20), scene.plane)
    assert tiles_of(seen) == {"6-4": 1}


def test_reading_again_sees_a_tile_turned_round_and_a_tile_gone():
    scene, (kept, gone) = stage(), block([(6, 1), (3, 2)], gap=0.5)
    before = sorted(read(scene, [kept, gone]).sightings, key=lambda each: each.middle)
    turned, nothing = Reader().read_again(scene.draw([replace(kept, faces=(1, 6))]), before)
    assert turned.faces == before[0].faces[::-1]
    assert nothing is None


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (40, 40), (480, 640)])
def test_a_black_picture_of_any_shape_is_usable_and_gets_advice(shape):
    snapshot = Reader().read(np.zeros((*shape, 3), np.uint8))
    assert (snapshot.sightings, snapshot.advice) == ((), (Advice.NO_TILES, Advice.MORE_LIGHT))


@pytest.mark.parametrize(
    ("setting", "spoil", "advice"),
    [
        ({}, lambda picture: picture, ()),
        ({"half": 19}, lambda picture: picture, (Advice.CLOSER,)),
        ({"tilt": 56, "half": 60}, lambda picture: picture, (Advice.MORE_OVERHEAD,)),
        ({}, lambda picture: picture // 6, (Advice.MORE_LIGHT,)),
        ({}, lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.8), (Advice.STEADIER,)),
    ],
)
def test_advice_names_what_would_help(setting, spoil, advice):
    assert Reader().read(spoil(stage(**setting).draw(block(SOME, gap=0.3)))).advice == advice


def test_the_crop_for_a_question_shows_the_tile_in_its_middle():
    picture = stage().draw(block([(6, 4)], columns=1))
    crop = crop_tile(picture, Reader().read(picture).sightings[0])
    (seen,) = Reader().read(crop).sightings
    assert str(seen.tile) == "6-4"
    assert dist(seen.middle, (len(crop) / 2, len(crop) / 2)) < 8


def test_a_region_looks_for_no_small_tiles_on_those_that_are_held(monkeypatch):
    examined = []
    monkeypatch.setattr(Examiner, "settle", lambda _, __, candidates, briskly: examined.extend(candidates))
    held = stage(half=40).draw(block([(6, 4), (4, 5), (6, 6)], columns=1))
    assert Reader().read_region(held, (240, 160, 400, 320), stage(half=25).plane) == ()
    assert examined == []

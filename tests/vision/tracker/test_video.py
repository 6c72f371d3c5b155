from dataclasses import replace
from itertools import cycle
from math import dist

import cv2
import numpy as np
import pytest

from referee.values import Advice, Sighting
from tests.vision.tracker.rehearsal import (
    BOTTOM,
    HALF_PIXELS,
    LEFT,
    LINE,
    LOOK,
    SIZE,
    TOP,
    Rehearsal,
    names,
    tile,
)
from vision.drawing.arms import ArmLook
from vision.drawing.stage import Lamp, Posture, Stage
from vision.drawing.styles import Pips
from vision.sources import Frame

BEFORE, AFTER = ["1-6", "6-4", "4-2"], ["1-6", "6-4", "4-2", "2-5"]
PLAYED = [*LINE, tile("2-5", 2)]


def tables_seen(scene):
    """Each different table that was reported, in order."""
    seen = [names(snapshot) for snapshot in scene.snapshots]
    return [table for index, table in enumerate(seen) if index == 0 or table != seen[index - 1]]


def first_with(scene, table):
    return next(snapshot for snapshot in scene.snapshots if names(snapshot) == table)


def assert_true_places(scene):
    for seen, true in zip(
        sorted(each.middle for each in scene.latest.sightings),
        sorted(each.middle for each in scene.reader.truth),
        strict=True,
    ):
        assert dist(seen, true) < 0.2 * HALF_PIXELS


def varied(seed, laid=LINE):
    rng = np.random.default_rng(seed)
    stage = Stage.random(rng, SIZE, HALF_PIXELS, rng.choice([0, 25]))
    return Rehearsal(laid, stage, rng.uniform(1, 5), ArmLook.random(rng))


@pytest.fixture
def scene():
    return Rehearsal(LINE).wait(0.5)


def test_an_idle_table_is_read_once_and_then_left_alone(scene):
    scene.wait(5)
    assert (tables_seen(scene), len(scene.snapshots), scene.reader.calls) == ([BEFORE], 1, 1)


@pytest.mark.parametrize("seed", range(6))
def test_a_tile_is_reported_as_its_arm_leaves_with_where_the_arm_came_from(seed):
    scene, shoulder = varied(seed).wait(0.5), (BOTTOM, TOP, LEFT)[seed % 3]
    gone = scene.play(PLAYED, shoulder)
    scene.wait(1)
    assert tables_seen(scene) == [BEFORE, AFTER]
    snapshot = first_with(scene, AFTER)
    assert -0.3 < snapshot.at - gone < 0.3
    (reach,) = snapshot.reaches
    assert dist(reach.entry, shoulder) < 3 * HALF_PIXELS
    assert dist(reach.tip, scene.pixel(2.5)) < 3 * HALF_PIXELS


def test_the_first_tile_is_found_with_no_scale_to_go_by():
    scene = Rehearsal().wait(0.5)
    assert Advice.NO_TILES in scene.latest.advice
    scene.play(LINE[:1])
    assert tables_seen(scene.wait(0.4)) == [[], ["1-6"]]
    assert_true_places(scene)


def test_a_first_tile_that_the_finder_misses_is_read_by_its_shape():
    scene = Rehearsal().wait(0.5)
    scene.reader.overlooked = {(1, 6)}
    scene.play(LINE[:1])
    assert tables_seen(scene.wait(0.4)) == [[], ["1-6"]]


@pytest.mark.parametrize("seed", range(6, 10))
def test_nothing_is_read_from_under_a_hand_that_rests_on_the_tiles(seed):
    scene = varied(seed).wait(0.5)
    scene.reach(BOTTOM, 1.2, 1)
    scene.laid = PLAYED
    scene.wait(4)
    assert tables_seen(scene) == [BEFORE] and scene.tracker.hand_in_view
    scene.withdraw(BOTTOM)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER] and not scene.tracker.hand_in_view


def test_covered_tiles_are_not_removed_however_still_the_hand(scene):
    scene.reach(TOP, -1.5)
    scene.wait(33)
    scene.withdraw(TOP)
    assert tables_seen(scene.wait(2)) == [BEFORE] and not scene.latest.covered


def test_a_hand_resting_elsewhere_does_not_block_a_verdict(scene):
    scene.reach(LEFT, -4)
    gone = scene.play(PLAYED, TOP)
    snapshot = first_with(scene.wait(0.5), AFTER)
    assert snapshot.at - gone < 0.3 and len(snapshot.covered) == 1


def test_a_tile_laid_right_beside_another_players_resting_hand_is_reported_at_once(scene):
    scene.move(TOP, scene.pixel(3, -0.8))
    came = scene.wait(2).at
    gone = scene.play(PLAYED, BOTTOM)
    snapshot = first_with(scene.wait(2), AFTER)
    assert snapshot.at - gone < 1.3
    assert came < max(snapshot.sightings, key=lambda each: each.middle).since < came + 0.5


def test_an_arm_that_passes_over_a_resting_hand_keeps_its_own_fingertips(scene):
    scene.move(BOTTOM, scene.pixel(-1, 2.5))
    scene.wait(2).play([*LINE, tile("3-3", 4, 3)], LEFT)
    reaches = [reach for snapshot in scene.wait(1).snapshots for reach in snapshot.reaches]
    passing = [reach.tip for reach in reaches if reach.entry[0] == 0]
    assert dist(passing[-1], scene.pixel(4.5, 3)) < 2.5 * HALF_PIXELS
    assert all(reach.tip[0] < scene.pixel(2)[0] for reach in reaches if reach.entry[0] != 0)


def test_a_reach_tells_of_each_place_where_the_hand_stopped(scene):
    for x, y in ((-8, 4), (6, -4)):
        scene.move(BOTTOM, scene.pixel(x, y))
        scene.wait(0.3)
    scene.withdraw(BOTTOM)
    stops = [
        stop for snapshot in scene.wait(1).snapshots for reach in snapshot.reaches for _, stop in reach.stops
    ]
    for x, y in ((-8, 4), (6, -4)):
        assert min(dist(stop, scene.pixel(x, y)) for stop in stops) < 2 * HALF_PIXELS


def test_a_tile_that_could_not_be_read_is_found_with_its_neighbour_and_dated_by_its_own_arm(scene):
    read_again, scene.reader.read_again = scene.reader.read_again, lambda _, asked: (None,) * len(asked)
    scene.reader.overlooked = {(2, 5)}
    gone = scene.play(PLAYED)
    assert tables_seen(scene.wait(3)) == [BEFORE]
    scene.reader.overlooked, scene.reader.read_again = set(), read_again
    scene.play([*PLAYED, tile("5-5", 4)], TOP)
    first, second = sorted(scene.wait(1).latest.sightings, key=lambda each: each.middle)[-2:]
    assert (first.faces, second.faces) == ((2, 5), (5, 5)) and first.since < gone < second.since


def test_a_tile_moved_from_an_open_hand_does_not_wait_for_a_restless_arm_elsewhere():
    scene = Rehearsal([*LINE, tile("2-5", 2, 7)]).wait(0.5)
    scene.move(LEFT, scene.pixel(-14, -4))
    scene.play(PLAYED)
    for y in (-6, -4, -6, -4):
        scene.move(LEFT, scene.pixel(-14, y))
    assert_true_places(scene)


def test_reading_one_change_does_not_take_in_a_tile_from_under_another_hand(scene):
    scene.reach(BOTTOM, 3.6, 1.6)
    scene.laid = PLAYED
    scene.play([*PLAYED, *(tile("5-5", x, y) for x, y in ((-12, -6), (10, -6), (-12, 6)))], TOP, x=10, y=-6)
    assert not any("9-9" in table or "2-5" in table for table in tables_seen(scene.wait(1)))


def test_a_hand_that_never_leaves_the_picture_makes_a_reach_for_each_move(scene):
    for laid, x in ((PLAYED, 2.5), ([tile("3-1", -6), *PLAYED], -5.5)):
        scene.reach(BOTTOM, x)
        scene.laid = laid
        scene.move(BOTTOM, np.array([480, 430]))
        scene.wait(1)
        reaches = first_with(scene, [f"{a}-{b}" for a, b in (each.faces for each in laid)]).reaches
        assert min(dist(reach.tip, scene.pixel(x)) for reach in reaches) < 3 * HALF_PIXELS


def test_a_doubtful_tile_of_the_wrong_size_does_not_set_the_scale():
    scene = Rehearsal()
    ghost = Sighting(
        (0, 0), ((100, 60), (160, 60)), ((70, 30), (190, 30), (190, 90), (70, 90)), 0.6, unsure=True
    )
    read = scene.reader.read
    scene.reader.read = lambda picture: replace(read(picture), sightings=(ghost,))
    scene.wait(0.5)
    scene.reader.read, scene.reader.read_region = read, lambda picture, box, plane: ()
    scene.play(LINE[:1])
    assert tables_seen(scene.wait(0.5)) == [["0-0"], ["1-6"]]


def test_a_reach_that_lays_nothing_is_nothing(scene):
    scene.play(LINE, TOP)
    assert tables_seen(scene.wait(1)) == [BEFORE] and len(scene.latest.reaches) == 1


def test_an_arm_in_the_first_frame_is_not_part_of_the_table():
    scene = Rehearsal(PLAYED)
    scene.arms[BOTTOM] = scene.pixel(3.3, -2.5)
    scene.wait(1)
    gone = scene.withdraw(BOTTOM)
    assert first_with(scene.wait(1), AFTER).at - gone < 0.5
    assert not scene.tracker.hand_in_view and not scene.latest.covered


def test_a_sleeve_of_the_tables_own_colour_does_not_cut_the_hand_off():
    scene = Rehearsal(LINE, look=replace(LOOK, sleeve=(84, 122, 38), shadow=0.05)).wait(0.5)
    scene.play(PLAYED, x=1.2, y=1, linger=2)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER]


@pytest.mark.parametrize(
    ("laid", "table"), [(LINE[:2], BEFORE[:2]), ([*LINE[:2], tile("2-4", 0)], ["1-6", "6-4", "2-4"])]
)
def test_a_tile_is_taken_back_or_turned_round_in_place(scene, laid, table):
    gone = scene.play(laid, x=0.5)
    assert tables_seen(scene.wait(1)) == [BEFORE, table]
    assert first_with(scene, table).at - gone < 0.4


def test_a_tile_is_seen_turned_round_though_its_pips_are_as_bright_as_its_face():
    plain = Stage.plain(SIZE, HALF_PIXELS)
    pips = Pips(colours=((240, 215, 160),), hollow=0, glint=0)
    stage = Stage(
        replace(plain.style, body=(150, 230, 235), pips=pips), plain.camera, plain.lamp, plain.table
    )
    scene = Rehearsal([*LINE, tile("0-6", 2)], stage).wait(0.5)
    scene.play([*LINE, tile("6-0", 2)])
    assert names(scene.wait(1).latest) == [*BEFORE, "6-0"]


def test_a_tile_turned_round_is_seen_though_only_one_small_pip_has_moved():
    plain = Stage.plain(SIZE, HALF_PIXELS)
    style = replace(plain.style, pips=Pips(radius=0.05, colours=((150, 150, 150),)))
    scene = Rehearsal([*LINE, tile("1-0", 2)], Stage(style, plain.camera, plain.lamp, plain.table)).wait(0.5)
    scene.play([*LINE, tile("0-1", 2)])
    assert names(scene.wait(1).latest) == [*BEFORE, "0-1"]


def test_a_thick_tiles_long_shadow_does_not_hold_it_back():
    plain = Stage.plain(SIZE, HALF_PIXELS)
    lamp = Lamp(angle=-1.57, slant=2.6, shadow=0.6, softness=0.02)
    scene = Rehearsal(LINE, Stage(replace(plain.style, thickness=0.5), plain.camera, lamp, plain.table)).wait(
        0.5
    )
    gone = scene.play(PLAYED)
    assert first_with(scene.wait(1), AFTER).at - gone < 0.3


def test_a_cup_is_put_down_beside_the_line_and_left(scene):
    scene.reach(TOP, 3, -2.5)
    centre = tuple(map(round, scene.pixel(3, -2.5)))
    scene.effect = lambda picture: cv2.circle(picture, centre, 40, (230, 230, 250), -1)
    scene.withdraw(TOP)
    scene.wait(2)
    gone = scene.play(PLAYED)
    assert tables_seen(scene.wait(1)) == [BEFORE, AFTER]
    assert first_with(scene, AFTER).at - gone < 0.3


def test_tiles_turned_up_at_the_very_edge_are_not_an_arm(scene):
    gone = scene.play([*LINE, tile("5-5", 4, 10.7), tile("3-3", 4, 9.6)])
    assert first_with(scene.wait(1), [*BEFORE, "3-3", "5-5"]).at - gone < 0.5


def test_a_slid_line_is_never_seen_half_way(scene):
    scene.reach(BOTTOM, -1.5)
    scene.laid = [tile(name, x + 5, 5) for name, x in zip(BEFORE, (-4, -2, 0), strict=True)]
    scene.reach(BOTTOM, 3.5, 5)
    scene.wait(0.6)
    scene.withdraw(BOTTOM)
    assert tables_seen(scene.wait(1)) == [BEFORE]
    assert_true_places(scene)


def test_a_tile_is_ruled_on_in_the_midst_of_a_wide_change_that_reaches_the_pictures_edge():
    scene = Rehearsal([tile("1-6", -14)]).wait(0.5)

    def with_a_mat(picture):
        mat = picture.copy()
        mat[150:, 400:580] = (40, 60, 200)
        mat[258:282, 468:516] = picture[258:282, 468:516]
        return mat

    scene.effect, scene.laid = with_a_mat, [*scene.laid, tile("2-5", 0)]
    assert names(scene.wait(2).latest) == ["1-6", "2-5"]


def test_a_shuffle_clears_the_table(scene):
    backs = [tile("0-0", x, y, Posture.FACE_DOWN) for x in (-4.4, -2.2, 0) for y in (-1.2, 0.1, 1.4)]
    scene.play(backs)
    assert tables_seen(scene.wait(4)) == [BEFORE, []]


@pytest.mark.parametrize("seed", range(10, 15))
def test_a_nudged_camera_moves_every_tile_at_once_and_play_goes_on(seed):
    scene = varied(seed).wait(0.5)
    scene.nudge = cv2.getRotationMatrix2D((480, 270), 1.5, 1.01) + np.array([(0, 0, 17), (0, 0, -9)])
    assert_true_places(scene.wait(1))
    gone = scene.play(PLAYED)
    assert tables_seen(scene.wait(1)) == [BEFORE, AFTER]
    assert first_with(scene, AFTER).at - gone < 0.3


def lit(light):
    return lambda picture: (picture * light).clip(0, 255).astype(np.uint8)


_Y, _X = np.mgrid[: SIZE[1], : SIZE[0]].astype(np.float32)
_POOL = np.exp(-((_X - 400) ** 2 + (_Y - 200) ** 2) / 200**2)[..., None]
LIGHTS = {
    "dimmed": lambda _: np.float32(0.45),
    "warm lamp": lambda _: 1 + _POOL * np.float32([0.2, 0.5, 0.8]),
    "flicker": lambda at: np.float32(1 + 0.1 * np.sin(at * 40)),
    "rolling bands": lambda at: 1 + 0.08 * np.sin(_Y / 30 + at * 40, dtype=np.float32)[..., None],
    "blinking LEDs": lambda at: 1 + _POOL * np.float32([0, 0, 0.6 * (int(at * 3) % 2)]),
}


@pytest.mark.parametrize("light", LIGHTS)
def test_light_makes_no_moves_and_delays_none(scene, light):
    scene.effect = lambda picture: lit(LIGHTS[light](scene.at))(picture)
    assert not scene.wait(1).tracker.hand_in_view
    gone = scene.play(PLAYED)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER]
    assert first_with(scene, AFTER).at - gone < 0.4


@pytest.mark.parametrize("seed", [None, 15, 16, 17])
def test_a_hard_shadow_that_falls_across_the_line_and_stays_holds_nothing_up(seed):
    scene = (varied(seed) if seed else Rehearsal(LINE)).wait(0.5)
    scene.effect = lit(np.where((abs(_X - 480) < 170) & (_Y > 180), 0.55, 1).astype(np.float32)[..., None])
    gone = scene.wait(2.5).play(PLAYED, TOP)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER]
    assert first_with(scene, AFTER).at - gone < 0.4


def test_with_the_lights_off_the_tiles_are_kept_and_a_move_made_in_the_dark_is_found(scene):
    scene.effect = lit(np.float32(0.03))
    assert Advice.MORE_LIGHT in scene.wait(2).latest.advice
    scene.laid, scene.effect = PLAYED, lit(np.float32(1))
    assert tables_seen(scene.wait(2)) == [BEFORE, AFTER]


def test_a_head_that_fills_the_picture_does_not_clear_the_table(scene):
    hair = cv2.resize(np.random.default_rng(0).integers(20, 120, (60, 200, 3), np.uint8), SIZE)
    scene.effect, scene.laid = (lambda _: hair), []
    scene.wait(10)
    scene.effect, scene.laid = (lambda picture: picture), PLAYED
    assert tables_seen(scene.wait(2)) == [BEFORE, AFTER]


def test_an_unsure_tile_is_read_again_from_a_later_frame(scene):
    scene.reader.unsure = {(2, 5)}
    scene.play(PLAYED)
    assert scene.wait(0.5).latest.sightings[-1].unsure
    scene.reader.unsure = set()
    scene.tracker.look_again()
    assert not any(each.unsure for each in scene.wait(0.5).latest.sightings)


def test_a_known_tile_that_the_finder_overlooks_is_kept(scene):
    scene.reader.overlooked = {(4, 2)}
    scene.play([*LINE[:2], tile("4-2", 0.1, 0.1), tile("2-5", 2.1)])
    assert tables_seen(scene.wait(1)) == [BEFORE, AFTER]


def test_a_tile_too_faint_to_show_as_a_change_is_found_where_the_arm_went(scene):
    draw = scene.stage.draw
    scene.stage.draw = lambda laid: draw(laid[:3])
    scene.play(PLAYED)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER]


def test_two_halves_that_arrive_together_are_one_tile_though_the_finder_misses_them(scene):
    scene.reader.overlooked = {(2, 5)}
    gone = scene.play(PLAYED)
    assert first_with(scene.wait(1), AFTER).at - gone < 0.3


def test_a_lens_that_loses_focus_removes_nothing(scene):
    scene.reader.read_again = lambda picture, tiles: (None,) * len(tiles)
    scene.reader.overlooked = {each.faces for each in LINE}
    scene.effect = lambda picture: cv2.GaussianBlur(picture, (0, 0), 2)
    assert tables_seen(scene.wait(2)) == [BEFORE]


def test_an_arm_whose_sleeve_is_lost_against_the_floor_is_still_an_arm():
    scene = Rehearsal(LINE)
    scene.effect = lambda picture: cv2.rectangle(picture, (0, 470), SIZE, (20, 20, 20), -1)
    scene.wait(0.5).play(PLAYED, x=1.2, y=1, linger=5)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER]
    assert dist(first_with(scene, AFTER).reaches[0].entry, BOTTOM) < 3 * HALF_PIXELS


def test_an_led_that_blinks_right_beside_a_tile_only_delays_it(scene):
    led, colours = tuple(map(round, scene.pixel(3, -0.9))), cycle([(0, 0, 255), (255, 255, 255)])
    scene.effect = lambda picture: cv2.circle(picture, led, 6, next(colours), -1)
    scene.play(PLAYED)
    assert tables_seen(scene.wait(4)) == [BEFORE, AFTER]


def test_a_film_that_ends_as_the_arm_leaves_still_shows_its_last_tile(scene):
    scene.reach(BOTTOM, 2.5)
    scene.laid, scene.arms = PLAYED, {}
    assert scene.tracker.see(scene.frame()) is None
    assert names(scene.tracker.finish()) == AFTER


def test_a_phone_turned_round_is_a_new_camera(scene):
    scene.reader.truth = []
    upright = cv2.rotate(scene.frame().picture, cv2.ROTATE_90_CLOCKWISE)
    snapshots = [scene.tracker.see(Frame(upright, scene.at + step / 10)) for step in range(4)]
    assert [each.size for each in snapshots if each] == [SIZE[::-1]]

from dataclasses import replace
from itertools import cycle
from math import dist

import cv2
import numpy as np
import pytest

from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from referee.values import ENOUGH_VIEWS, Advice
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
from vision.tracker import Tracker, table_reader
from vision.tracker.attention import Attention, Priority
from vision.tracker.motion import Motion
from vision.tracker.thumbnail import Thumbnail
from vision.tracker.track import Track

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


def test_the_first_tile_is_found_with_no_scale_to_go_by():
    scene = Rehearsal().wait(0.5)
    assert Advice.NO_TILES in scene.latest.advice
    scene.play(LINE[:1])
    assert tables_seen(scene.wait(0.4)) == [[], ["1-6"]]
    assert_true_places(scene)


@pytest.mark.parametrize("seed", range(6, 10))
def test_nothing_is_read_from_under_a_hand_that_rests_on_the_tiles(seed):
    scene = varied(seed).wait(0.5)
    scene.reach(BOTTOM, 1.2, 1)
    scene.laid = PLAYED
    scene.wait(4)
    assert tables_seen(scene) == [BEFORE] and scene.tracker.hand_in_view
    scene.withdraw(BOTTOM)
    assert tables_seen(scene.wait(0.5)) == [BEFORE, AFTER] and not scene.tracker.hand_in_view


def test_a_tile_moved_from_an_open_hand_does_not_wait_for_a_restless_arm_elsewhere():
    scene = Rehearsal([*LINE, tile("2-5", 2, 7)]).wait(0.5)
    scene.move(LEFT, scene.pixel(-14, -4))
    scene.play(PLAYED)
    for y in (-6, -4, -6, -4):
        scene.move(LEFT, scene.pixel(-14, y))
    assert_true_places(scene)


def test_an_arm_in_the_first_frame_is_not_part_of_the_table():
    scene = Rehearsal(PLAYED)
    scene.arms[BOTTOM] = scene.pixel(3.3, -2.5)
    scene.wait(1)
    gone = scene.withdraw(BOTTOM)
    assert next(each for each in scene.wait(2).snapshots if "2-5" in names(each)).at - gone < 0.7
    assert names(scene.latest) == AFTER, "the tile that it half covered was misread for a second"
    assert newest(scene).since < gone
    assert not scene.tracker.hand_in_view and not any(each.hidden for each in scene.latest.sightings)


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


def test_a_slid_line_is_found_at_its_new_place_alone(scene):
    scene.reach(BOTTOM, -1.5)
    scene.laid = [tile(name, x + 5, 5) for name, x in zip(BEFORE, (-4, -2, 0), strict=True)]
    scene.reach(BOTTOM, 3.5, 5)
    scene.wait(0.6)
    scene.withdraw(BOTTOM)
    assert names(scene.wait(1.5).latest) == BEFORE
    assert_true_places(scene)


def test_tiles_that_backs_cover_are_hidden_and_those_that_leave_bare_table_are_gone(scene):
    backs = [tile("0-0", x, y, Posture.FACE_DOWN) for x in (-4.4, -2.2, 0) for y in (-1.2, 0.1, 1.4)]
    scene.play(backs)
    assert [each.hidden for each in scene.wait(1).latest.sightings] == [True] * 3
    scene.play([], x=0)
    assert names(scene.wait(1).latest) == []


@pytest.mark.parametrize("seed", range(10, 15))
def test_a_nudged_camera_moves_every_tile_at_once_and_play_goes_on(seed):
    scene = varied(seed).wait(0.5)
    scene.nudge = cv2.getRotationMatrix2D((480, 270), 1.5, 1.01) + np.array([(0, 0, 17), (0, 0, -9)])
    assert_true_places(scene.wait(1.5))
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


def test_a_known_tile_that_the_finder_overlooks_is_kept(scene):
    scene.reader.overlooked = {(4, 2)}
    scene.play([*LINE[:2], tile("4-2", 0.1, 0.1), tile("2-5", 2.1)])
    assert tables_seen(scene.wait(1)) == [BEFORE, AFTER]


def test_a_lens_that_loses_focus_removes_nothing(scene):
    scene.reader.read_again = lambda picture, tiles: (None,) * len(tiles)
    scene.reader.overlooked = {each.faces for each in LINE}
    scene.effect = lambda picture: cv2.GaussianBlur(picture, (0, 0), 2)
    assert tables_seen(scene.wait(2)) == [BEFORE]


def test_an_led_that_blinks_right_beside_a_tile_only_delays_it(scene):
    led, colours = tuple(map(round, scene.pixel(3, -0.9))), cycle([(0, 0, 255), (255, 255, 255)])
    scene.effect = lambda picture: cv2.circle(picture, led, 6, next(colours), -1)
    scene.play(PLAYED)
    assert tables_seen(scene.wait(4)) == [BEFORE, AFTER]


def test_a_film_that_ends_as_the_arm_leaves_still_shows_its_last_tile(scene):
    scene.reach(BOTTOM, 2.5)
    scene.laid, scene.arms = PLAYED, {}
    scene.tracker.see(scene.frame())
    assert names(scene.tracker.finish()) == AFTER


def newest(scene):
    return max(scene.latest.sightings, key=lambda each: each.id)


def degrees_off(scene, seen, shoulder):
    found = complex(*scene.latest.to_fixed.back(seen.reach.likeliest()[0][0])) - complex(*seen.middle)
    return abs(np.angle(found / (complex(*shoulder) - complex(*seen.middle)), deg=True))


def test_an_idle_table_keeps_its_tracks_and_is_only_swept(scene):
    ids, calls = [each.id for each in scene.wait(2).latest.sightings], scene.reader.calls
    assert [each.id for each in scene.wait(5).latest.sightings] == ids
    assert {each.views for each in scene.latest.sightings} == {ENOUGH_VIEWS}
    assert scene.reader.calls - calls <= 5


@pytest.mark.parametrize("seed", range(6))
def test_a_tile_is_reported_as_its_arm_leaves_with_where_the_arm_came_from(seed):
    scene, shoulder = varied(seed).wait(0.5), (BOTTOM, TOP, LEFT)[seed % 3]
    gone = scene.play(PLAYED, shoulder)
    assert tables_seen(scene.wait(1)) == [BEFORE, AFTER]
    assert -0.3 < first_with(scene, AFTER).at - gone < 0.2
    assert degrees_off(scene, newest(scene), shoulder) < 20


def test_covered_tiles_are_hidden_and_not_gone_however_still_the_hand(scene):
    ids = [each.id for each in scene.latest.sightings]
    scene.reach(TOP, -1.5)
    assert any(each.hidden for each in scene.wait(15).latest.sightings)
    scene.withdraw(TOP)
    assert [(each.id, each.hidden) for each in scene.wait(1).latest.sightings] == [(id, False) for id in ids]


def test_a_tile_counts_at_once_though_its_hand_stays_beside_it(scene):
    scene.reach(BOTTOM, 2.5)
    scene.laid = PLAYED
    scene.move(BOTTOM, np.array(scene.pixel(2.3, 1.4)), 0.2)
    assert names(scene.wait(0.3).latest) == AFTER and degrees_off(scene, newest(scene), BOTTOM) < 20


def test_a_tile_laid_beside_another_players_resting_hand_is_not_put_down_to_that_hand(scene):
    scene.move(TOP, scene.pixel(3, -1.2))
    scene.wait(6).play(PLAYED, BOTTOM)
    assert names(scene.wait(0.3).latest) == AFTER and degrees_off(scene, newest(scene), BOTTOM) < 20


def test_the_next_arm_may_come_before_the_last_has_left(scene):
    scene.reach(BOTTOM, 2.5)
    scene.laid = PLAYED
    for step in range(1, 9):
        scene.arms[BOTTOM] = scene.pixel(2.5 - step / 4, step * 1.2 - 1.3)
        scene.arms[LEFT] = scene.pixel(step * 2 - 19, -0.5)
        scene.wait(0)
    assert degrees_off(scene.wait(0.3), newest(scene), BOTTOM) < 20


def test_a_tile_that_the_next_hand_covers_at_first_sight_keeps_its_own_arm_and_time(scene):
    scene.reach(BOTTOM, 2.5)
    scene.laid = PLAYED
    scene.wait(0.4).move(BOTTOM, np.array(scene.pixel(2.3, 3)), 0.2)
    while len(list(scene.tracker._tracks)) < len(PLAYED):
        scene.wait(0)
    glimpsed, scene.arms = scene.at, {TOP: scene.pixel(2.6, 1.5)}
    scene.wait(4.5).withdraw(TOP)
    assert names(scene.wait(3).latest) == AFTER
    assert newest(scene).since < glimpsed and degrees_off(scene, newest(scene), BOTTOM) < 20


def test_a_tile_that_is_uncovered_by_a_passing_arm_is_put_down_to_the_one_that_stopped_there(scene):
    scene.wait(2).reach(BOTTOM, 2.5)
    scene.laid = PLAYED
    scene.wait(0.4).reach(LEFT, 9)
    scene.withdraw(BOTTOM)
    scene.withdraw(LEFT)
    assert names(scene.wait(1).latest) == AFTER and degrees_off(scene, newest(scene), BOTTOM) < 20


def test_a_tile_laid_where_one_like_it_was_just_lifted_has_its_own_arm_and_time(scene):
    scene.play(PLAYED)
    scene.wait(2).play(LINE, x=2.5)
    assert names(scene.wait(1).latest) == BEFORE
    lifted = scene.at
    scene.play([*LINE, tile("2-4", 2)], TOP)
    assert newest(scene.wait(0.5)).since > lifted and degrees_off(scene, newest(scene), TOP) < 20


def test_a_laid_tile_has_enough_views_for_a_foul_four_fifths_of_a_second_after_its_uncovering(scene):
    scene.play(PLAYED)
    seen = ((snapshot.at, each) for snapshot in scene.wait(2).snapshots for each in snapshot.sightings)
    at, proven = next((at, each) for at, each in seen if each.reach and each.views == ENOUGH_VIEWS)
    assert at - proven.since == pytest.approx(0.8, abs=0.07)


def test_a_tile_that_is_found_late_is_read_once_more_after_any_glint(scene):
    scene.reader.overlooked = {(2, 5)}
    scene.play(PLAYED)
    scene.wait(1.2).reader.overlooked = set()
    assert newest(scene.wait(7)).views == ENOUGH_VIEWS + 1


def test_a_tile_that_the_finder_missed_is_found_later_and_owes_nothing_to_the_next_arm(scene):
    scene.reader.overlooked = {(2, 5)}
    scene.play(PLAYED)
    assert tables_seen(scene.wait(6)) == [BEFORE]
    scene.reader.overlooked = set()
    scene.play([*PLAYED, tile("5-5", 4)], TOP)
    first, second = sorted(scene.wait(1).latest.sightings, key=lambda each: each.middle)[-2:]
    assert (first.faces, first.reach) == ((2, 5), None) and degrees_off(scene, second, TOP) < 20


def test_a_sure_misreading_is_outvoted_by_later_views_of_the_same_track(scene):
    scene.play([*LINE, tile("2-4", 2)])
    first = newest(scene.wait(0.1))
    scene.laid = PLAYED
    assert (first.faces, first.views < ENOUGH_VIEWS) == ((2, 4), True)
    assert (newest(scene.wait(2.5)).id, newest(scene).faces, newest(scene).unsure) == (
        first.id,
        (2, 5),
        False,
    )


def test_a_glint_does_not_change_a_tile_that_many_views_agree_on(scene):
    scene.wait(2).laid = [*LINE[:2], tile("4-3", 0)]
    scene.wait(1).laid = LINE
    assert tables_seen(scene.wait(4)) == [BEFORE]


def test_an_unsure_tile_is_read_again_until_it_is_sure(scene):
    scene.reader.unsure = {(2, 5)}
    scene.play(PLAYED)
    assert newest(scene.wait(1)).unsure
    scene.reader.unsure = set()
    assert not newest(scene.wait(1)).unsure


def test_a_camera_in_the_hand_keeps_every_track(scene):
    ids, steps = [each.id for each in scene.latest.sightings], scene.wait

    def swaying(seconds):
        for _ in range(max(1, round(seconds * 15))):
            scene.nudge = cv2.getRotationMatrix2D((480, 270), np.sin(scene.at), 1)
            scene.nudge[:, 2] += 14 * np.sin(1.3 * scene.at - 0.65), 9 * np.sin(2 * scene.at - 1)
            steps(0)
        return scene

    scene.wait = swaying
    scene.wait(1.5).play(PLAYED, TOP)
    assert [each.id for each in scene.wait(0.5).latest.sightings][:3] == ids and names(scene.latest) == AFTER


@pytest.mark.parametrize("away", [0, 3])
def test_a_camera_put_back_the_other_way_up_keeps_the_tracks_and_the_fixed_picture(scene, away):
    before = {each.id: each.middle for each in scene.wait(1).latest.sightings}
    scene.at += away
    scene.nudge = cv2.getRotationMatrix2D((500, 240), 180, 1)
    after = scene.wait(2).latest
    assert {each.id for each in after.sightings} == set(before)
    assert all(dist(after.to_fixed.forward(each.middle), before[each.id]) < 3 for each in after.sightings)


def test_with_no_tiles_down_the_tables_own_pattern_says_which_way_up_the_camera_is():
    scene = Rehearsal(stage=Stage.plain(SIZE, HALF_PIXELS))
    cloth = np.random.default_rng(0).integers(40, 200, (27, 48, 3), np.uint8)
    scene.stage.table = cv2.resize(cloth, SIZE, interpolation=cv2.INTER_NEAREST)
    scene.wait(1).at += 3
    scene.nudge = cv2.getRotationMatrix2D((480, 270), 180, 1)
    assert dist(scene.wait(1).latest.to_fixed.forward((0, 0)), SIZE) < 10


def test_tiles_laid_while_the_camera_was_away_have_no_arm(scene):
    scene.at, scene.laid = scene.at + 5, PLAYED
    scene.play(PLAYED, TOP, x=2.5)
    assert names(scene.wait(0.5).latest) == AFTER and newest(scene).reach is None


def test_a_picture_of_another_shape_is_followed(scene):
    scene.reader.truth = []
    upright = cv2.rotate(scene.frame().picture, cv2.ROTATE_90_CLOCKWISE)
    snapshots = [scene.tracker.see(Frame(upright, scene.at + step / 10)) for step in range(8)]
    assert {each.size for each in snapshots if each} == {SIZE[::-1]}


def test_the_reader_learns_each_settled_tile_once_and_what_a_person_corrects(scene):
    scene.tracker.correct(replace(newest(scene), faces=(4, 3)))
    learnt = scene.wait(12).reader.learnt
    assert sorted(learnt) == [((1, 6), False), ((4, 2), False), ((4, 3), True), ((6, 4), False)]


@pytest.mark.parametrize(
    ("seed", "seconds", "tiles"),
    [
        pytest.param(603, (21.5, 25.5), {"12-1", "12-5", "8-5", "8-2"}, id="pale, on a black tile and table"),
        pytest.param(700015, (24.5, 27.5), {"12-4"}, id="dark, and filling the rim"),
    ],
)
def test_large_pips_are_no_fingers(seed, seconds, tiles):
    script = write_script("mexican-train", seed)
    film, tracker = Film.varied(script), Tracker(table_reader(script.variant.tile_set))
    for at in np.arange(*seconds, 0.1).tolist():
        if at >= tracker.next_frame_at and (snapshot := tracker.see(Frame(film.picture_at(at), at))):
            seen = {str(each.tile) for each in snapshot.sightings}
    assert tiles <= seen


def test_a_doubtful_tile_that_later_readings_do_not_find_is_forgotten(scene):
    scene.reader.unsure = {(2, 5)}
    scene.play(PLAYED)
    assert names(scene.wait(1).latest) == AFTER
    read_again = scene.reader.read_again
    scene.reader.read_again = lambda *args: [None if s and s.unsure else s for s in read_again(*args)]
    scene.reader.overlooked = {(2, 5)}
    assert names(scene.wait(1).latest) == BEFORE


def test_a_tile_whose_vote_swung_to_a_glint_is_read_until_it_swings_back(scene):
    scene.play(PLAYED)
    read_again = scene.reader.read_again
    scene.wait(0.2).reader.read_again = lambda *args: [
        replace(seen, faces=(2, 6)) if seen and seen.faces == (2, 5) else seen for seen in read_again(*args)
    ]
    assert newest(scene.wait(3)).faces == (2, 6)
    scene.reader.read_again = read_again
    assert newest(scene.wait(8)).faces == (2, 5)


def test_a_change_too_faint_to_be_a_tile_is_read_if_it_is_beside_the_layout():
    before = Stage.plain((320, 180), 8).draw(LINE)
    after = before.copy()
    after[87:93:2, 178:190] += 10
    motion = Motion(0, Thumbnail.of(before))
    attention = Attention(motion)
    motion.update(0.1, Thumbnail.of(after))
    line = [np.array([(124, 86), (172, 86), (172, 94), (124, 94)])]
    (region,) = attention.regions(1, 8, line, [], scaled=True, likely_scale=True)
    assert region.priority is Priority.NOW
    assert ((region.corners[0] < (182, 90)) & (region.corners[1] > (182, 90))).all()


def test_a_shown_tile_that_a_finger_stays_on_is_reported_as_unsure():
    row = [tile("5-5", 6, 4), tile("3-3", 6, 5.1)]
    scene = Rehearsal(LINE).wait(0.5)
    scene.move(BOTTOM, scene.pixel(6.5, 5.3))
    scene.laid = [*LINE, *row]
    *_, fingered = sorted(scene.wait(8).latest.sightings, key=lambda each: each.middle[1])
    assert fingered.unsure and dist(fingered.middle, scene.pixel(6.5, 5.1)) < 5


def test_a_stretch_that_looks_like_bare_table_for_a_second_was_under_a_sleeve():
    scene = Rehearsal(LINE).wait(3)
    before = {each.id for each in scene.latest.sightings}
    scene.laid = []
    scene.wait(1.1).laid = list(LINE)
    assert {each.id for each in scene.wait(2).latest.sightings} == before


def test_a_tile_that_is_laid_where_it_lay_in_the_last_round_is_a_new_one():
    scene = Rehearsal(LINE).wait(1)
    before = {each.id for each in scene.latest.sightings}
    scene.play([replace(each, posture=Posture.FACE_DOWN) for each in LINE])
    scene.wait(1).move(LEFT, scene.pixel(-2.5))
    scene.play([tile("5-5", 6, 4)], TOP)
    scene.wait(6).play([tile("5-5", 6, 4), LINE[0]], LEFT)
    assert not before & {each.id for each in scene.wait(1).latest.sightings}
    assert names(scene.latest) == ["1-6", "5-5"]


def test_a_lead_in_the_place_where_it_lay_in_the_last_round_is_a_new_tile():
    scene = Rehearsal(LINE).wait(1)
    before = {each.id for each in scene.latest.sightings}
    backs = [replace(each, posture=Posture.FACE_DOWN) for each in LINE]
    scene.play(backs)
    scene.wait(1).move(LEFT, scene.pixel(-2.5))
    scene.wait(6).play([*backs[1:], LINE[0]], LEFT)
    (lead,) = (each for each in scene.wait(1).latest.sightings if not each.hidden)
    assert lead.id not in before


def test_a_lifted_tile_is_gone_at_once_though_the_hand_comes_to_rest_near_by():
    scene = Rehearsal(LINE).wait(3)
    scene.reach(TOP, 0.5)
    scene.laid = LINE[:2]
    scene.move(TOP, scene.pixel(0.8, -1.2))
    assert names(scene.wait(1).latest) == BEFORE[:2]


def test_a_sure_tile_that_reads_the_other_way_round_is_a_new_one_though_it_was_never_quite_covered(scene):
    view = scene.wait(2).tracker.view
    seen = scene.latest.sightings[0]
    track = Track(seen, view)
    assert not track.take(replace(seen, faces=seen.faces[::-1]), view)
    assert track.take(replace(seen, faces=(seen.faces[0], 0)), view)

import cv2
import numpy as np
import pytest

from referee.values import Sighting
from vision.sources import Frame
from vision.tracker.camera_pose import CameraPose, found_by_tiles
from vision.tracker.motion import Motion
from vision.tracker.thumbnail import Thumbnail


def at(faces, x, y, half=40):
    return Sighting(faces, ((x, y), (x + half, y)), ())


KNOWN = [at((n, n + 1), 100 + 80 * n, 300) for n in range(6)]


def test_a_camera_that_was_moved_nearer_is_found_by_the_tiles_that_it_still_sees():
    shift = found_by_tiles([at((n, n + 1), 140 * n, 50, half=70) for n in range(2)], KNOWN)
    assert np.allclose(shift @ (0, 50, 1), (100, 300, 1))


def test_two_of_a_new_deals_tiles_that_lie_like_old_ones_at_another_size_move_no_camera():
    alike = [at((n, n + 1), 140 * n, 50, half=70) for n in range(2)]
    others = [at((3, 4), 700, 650, half=70), at((5, 6), 90, 600, half=70)]
    assert found_by_tiles(alike + others, KNOWN) is None


def test_two_held_tiles_far_apart_that_lie_like_old_ones_move_no_camera():
    known = [*KNOWN, at((5, 5), 900, 300)]
    assert found_by_tiles([at((0, 1), 100, 80), at((5, 5), 900, 80), at((3, 4), 50, 600)], known) is None


def test_the_hands_of_a_new_deal_speak_against_three_tiles_that_lie_like_old_ones():
    known = [at((n, n + 1), 100 + 80 * n, 300) for n in range(10)]
    alike = [at((n, n + 1), 80 * n, 50) for n in range(3)]
    hands = [at((n, n + 1), 700, 45 * n) for n in range(3, 10)]
    assert found_by_tiles(alike, known) is not None
    assert found_by_tiles(alike, known, hands) is None


def test_tiles_that_keep_still_outweigh_a_pattern_that_seems_to_slide():
    cloth = cv2.resize(np.random.default_rng(0).integers(0, 255, (45, 82, 3), np.uint8), (328, 180))
    first, slid = cloth[:, :320].copy(), cloth[:, 2:322].copy()
    slid[60:120, 110:210] = first[60:120, 110:210]
    tiles = np.array([(x, y) for x in range(130, 200, 15) for y in (80, 100)], float)

    def shift(points):
        motion = Motion(0, Thumbnail.of(first))
        camera = CameraPose(Frame(first, 0), motion, np.eye(3))
        camera.set_keyframe(0, motion, points)
        camera.follow(0.1, Thumbnail.of(slid))
        return camera.to_fixed[0, 2]

    assert (round(shift(tiles[:0])), shift(tiles)) == (2, 0)


def test_a_keyframe_with_tiles_is_kept_while_a_plain_table_offers_nothing_else():
    plain = np.full((180, 320, 3), 90, np.uint8)
    motion = Motion(0, Thumbnail.of(plain))
    camera = CameraPose(Frame(plain, 0), motion, np.eye(3))
    camera.set_keyframe(1, motion, np.array([(x, 90) for x in range(100, 200, 10)], float))
    kept = []
    for at in (2, 9):
        camera.set_keyframe(at, motion, np.empty((0, 2)))
        kept.append(camera.keyframe_at)
    assert kept == [1, 9]


def test_one_pair_of_a_whole_rounds_tiles_that_is_joined_again_moves_no_camera():
    known = [*KNOWN, *(at((n, n + 2), 100 + 80 * n, 400) for n in range(4))]
    assert found_by_tiles([at((n, n + 1), 80 * n, 50) for n in range(2)], known) is None


@pytest.mark.parametrize(("stretch", "is_followed"), [(1.02, True), (1.12, False)])
def test_no_camera_stretches_the_table_one_way(stretch, is_followed):
    cloth = cv2.resize(np.random.default_rng(0).integers(0, 255, (23, 40, 3), np.uint8), (320, 180))
    stretched = cv2.warpAffine(cloth, np.array([(1, 0, 0), (0, stretch, 90 - 90 * stretch)]), (320, 180))
    camera = CameraPose(Frame(cloth, 0), Motion(0, Thumbnail.of(cloth)), np.eye(3))
    camera.follow(0.1, Thumbnail.of(stretched))
    assert (abs(camera.to_fixed[1, 1] / camera.to_fixed[0, 0] * stretch - 1) < 0.01) == is_followed


@pytest.mark.parametrize(("agreeing", "shift"), [(8, 0), (16, -9)])
def test_a_shift_that_only_a_few_features_agree_on_moves_no_camera(monkeypatch, agreeing, shift):
    rng, plain = np.random.default_rng(0), np.full((180, 320, 3), 90, np.uint8)
    before, steps = rng.uniform(0, (320, 180), (24, 2)), rng.normal(0, 6, (24, 2))
    steps[:agreeing] = 9, 0
    camera = CameraPose(Frame(plain, 0), Motion(0, Thumbnail.of(plain)), np.eye(3))
    monkeypatch.setattr(camera, "_followed", lambda _: (before, before + steps, np.zeros(24, bool)))
    camera.follow(0.1, Thumbnail.of(plain))
    assert round(camera.to_fixed[0, 2]) == shift

from collections import Counter

import cv2
import numpy as np
import pytest

from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from referee.values import Marking, Tile, tile_set
from tests.vision.reader.tables import block, candidate, stage
from vision.drawing.styles import Dots, Pips
from vision.reader import Reader
from vision.reader.nets import VALUES
from vision.reader.pyramid import Pyramid
from vision.reader.spots import find_spots

DARK, PINK, CREAM = (90, 30, 30), (170, 110, 220), (215, 240, 250)


def test_a_scratch_among_small_dots_is_no_sure_dot():
    script = write_script("gone-dotty", 940025)
    seen = Reader(script.variant.tile_set).read(Film.varied(script).picture_at(269.9)).sightings
    (scratched,) = [each for each in seen if each.tile in (Tile(9, 4), Tile(9, 5))]
    assert scratched.unsure or scratched.tile == Tile(9, 4)


def read_dot_card(colours, exposure):
    look = {"body": (225, 225, 225), "pips": Pips(colours=colours), "dots": Dots(mixed_colours=True)}
    picture = stage(marking=Marking.DOTS, half=60, **look).draw(block([(7, 5)], columns=1))
    (seen,) = Reader(tile_set("gone-dotty")).read(cv2.convertScaleAbs(picture, alpha=exposure)).sightings
    return seen


@pytest.mark.parametrize(("colours", "exposure"), [((DARK, PINK), 1), ((DARK,), 1.4)])
def test_pale_dots_in_fair_light_and_dark_ones_in_any_are_counted_surely(colours, exposure):
    seen = read_dot_card(colours, exposure)
    assert (seen.tile, seen.unsure) == (Tile(7, 5), False)


def test_a_card_is_unsure_once_overexposure_may_have_wiped_out_its_palest_dots():
    seen = read_dot_card((DARK, DARK, PINK, PINK, CREAM), 1.4)
    assert seen.tile.pips < 12
    assert seen.unsure
    assert sum(seen.alternatives[0].faces) == seen.tile.pips + 1


def test_a_card_that_is_plainly_there_is_given_as_unsure_however_illegible_it_is():
    picture = stage(marking=Marking.DOTS, half=60).draw(block([(3, 1), (12, 11), (2, 4)], columns=1, gap=0.5))
    for half in (picture[217:263, 267:313], picture[217:263, 327:373]):
        half[:] = cv2.GaussianBlur(half, (0, 0), 4.5)
    assert [each.unsure for each in Reader(tile_set("gone-dotty")).read(picture).sightings] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("seed", [1, 17, 33])
def test_a_ten_and_an_eleven_on_a_large_sets_grid_are_counted(seed):
    picture = stage(half=50, seed=seed, pips=Pips(on_lattice=True)).draw(block([(11, 10)], columns=1))
    (seen,) = Reader(tile_set("double-fifteen")).read(picture).sightings
    assert (seen.tile, seen.unsure) == (Tile(11, 10), False)


def stand_ins(dots=(0, 9, 0), hidden=(9, 0, 0)):
    """Nets that see one peak at the brightest place. The large one gives it these logits."""
    runs = Counter()

    def nets(name):
        def run(crops):
            runs[name] += 1
            spots = np.full((len(crops), 32, 32), -9, np.float32)
            for logits, crop in zip(spots, crops, strict=True):
                logits.flat[cv2.resize(crop[..., 0], (32, 32), interpolation=cv2.INTER_AREA).argmax()] = 0.5
            at = np.broadcast_to(np.array(dots)[:, None, None], (len(crops), 3, 32, 32))
            return [spots, at, np.tile(hidden, (len(crops), 1))]

        return run

    return nets, runs


def spots_by(nets, patterns=None):
    picture = np.zeros((99, 140, 3), np.uint8)
    picture[30, [47, 87]] = 255
    (spots,) = find_spots(nets, Pyramid(picture), [candidate((1, 1), (2, 1), 9).quad], patterns)
    return spots


@pytest.mark.parametrize(("pattern", "large_runs"), [(1, 0), (2, 2)])
def test_a_count_with_a_little_doubt_is_checked_only_if_the_pattern_disagrees(pattern, large_runs):
    nets, runs = stand_ins()
    spots_by(nets, np.eye(VALUES)[[[pattern, pattern]]])
    assert runs["spots-large"] == large_runs


@pytest.mark.parametrize(
    ("dots", "hidden", "count"),
    [((9, 0, 0), (9, 0, 0), 0), ((0, 0, 9), (9, 0, 0), 2), ((0, 9, 0), (0, 0, 9), 3)],
)
def test_a_peak_can_be_no_dot_or_two_and_a_dot_can_have_no_peak(dots, hidden, count):
    assert spots_by(stand_ins(dots, hidden)[0]).counts.argmax(axis=1).tolist() == [count, count]


def test_a_count_that_stays_in_doubt_is_seen_eight_ways_and_their_peaks_fall_together():
    nets, runs = stand_ins(dots=(0, 1, 1))
    heats = spots_by(nets).heats
    assert runs["spots-large"] == 8
    assert (heats > 0.01).sum(axis=(1, 2)).tolist() == [1, 1]

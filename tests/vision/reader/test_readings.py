import numpy as np
import pytest

from referee.values import tile_set
from vision.reader.readings import sightings_from
from vision.reader.sets import surplus_logits

QUAD = np.array([(0, 0), (80, 0), (80, 40), (0, 40)], float)


def chances(**by_tile):
    """`t64=0.7` gives 6-4 that chance."""
    table = np.zeros((13, 13))
    for name, chance in by_tile.items():
        table[int(name[1]), int(name[2])] = chance
    return table


def read(*tiles, set_name=None, there=1.0):
    chosen = tile_set(set_name) if set_name else None
    return sightings_from([QUAD] * len(tiles), tiles, [0.0] * len(tiles), [there] * len(tiles), chosen)


def test_an_unsure_tile_carries_its_next_best_readings_in_order():
    (seen,) = read(chances(t64=0.6, t44=0.1, t54=0.3))
    assert (seen.faces, seen.unsure) == ((6, 4), True)
    assert [guess.faces for guess in seen.alternatives] == [(5, 4), (4, 4)]


def test_doubt_that_it_is_a_tile_at_all_makes_it_unsure():
    (seen,) = read(chances(t64=1), there=0.6)
    assert (seen.unsure, seen.confidence) == (True, pytest.approx(0.6))


def test_a_tile_that_the_set_lacks_keeps_its_reading_and_loses_confidence():
    evidence = chances(t74=0.995, t64=0.005)
    (free,), (limited,) = read(evidence), read(evidence, set_name="double-six")
    assert free.faces == limited.faces == (7, 4)
    assert (free.unsure, limited.unsure) == (False, True)


@pytest.mark.parametrize(("set_name", "unsure"), [("double-six", True), ("gone-dotty", False)])
def test_a_repeat_loses_confidence_unless_the_set_has_repeats(set_name, unsure):
    _, second = read(chances(t52=1), chances(t25=0.97, t35=0.03), set_name=set_name)
    assert (second.faces, second.unsure) == ((2, 5), unsure)


def test_many_tiles_that_read_alike_are_doubted_but_two_are_not():
    tiles = [chances(t10=1.0)] * 3 + [chances(t01=1.0)] * 2 + [chances(t64=1.0)] * 2
    assert (surplus_logits(tiles, tile_set("double-six")) > 0).tolist() == [True] * 5 + [False] * 2
    assert not surplus_logits(tiles, None).any()
    assert not surplus_logits([chances(t99=1.0)] * 5, tile_set("wild")).any()

from collections import Counter

import numpy as np
import pytest

from dominoref.simulator.film import Film
from dominoref.simulator.games import write_script
from referee.values import Tile
from tests.vision.reader.tables import candidate
from vision.reader import Reader
from vision.reader.nets import VALUES
from vision.reader.pyramid import Pyramid
from vision.reader.spots import find_spots


def test_a_scratch_among_small_dots_is_no_sure_dot():
    script = write_script("gone-dotty", 940025)
    seen = Reader(script.variant.tile_set).read(Film.varied(script).picture_at(269.9)).sightings
    (scratched,) = [each for each in seen if each.tile in (Tile(9, 4), Tile(9, 5))]
    assert scratched.unsure or scratched.tile == Tile(9, 4)


@pytest.mark.parametrize(("pattern", "large_runs"), [(1, 0), (2, 3)])
def test_a_count_with_a_little_doubt_is_checked_only_if_the_pattern_disagrees(pattern, large_runs):
    runs = Counter()

    def nets(name):
        def run(crops):
            runs[name] += 1
            logits = np.full((len(crops), 32, 32), -9, np.float32)
            logits[:, 16, 16] = 0.5
            return [logits]

        return run

    quad, patterns = candidate((1, 1), (2, 1), 9).quad, np.eye(VALUES)[[[pattern, pattern]]]
    find_spots(nets, Pyramid(np.zeros((99, 140, 3), np.uint8)), [quad], patterns)
    assert runs["spots-large"] == large_runs

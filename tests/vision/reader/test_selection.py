import pytest

from tests.vision.reader.tables import PLANE, candidate
from vision.reader.selection import pairing_chances, select


@pytest.mark.parametrize(("rival_logit", "sure"), [(2, True), (8, False)])
def test_a_square_of_halves_that_pairs_nearly_as_well_the_other_way_is_in_doubt(rival_logit, sure):
    rows = [candidate((0, y), (1, y), 10) for y in (0, 1)]
    candidates = rows + [candidate((x, 0), (x, 1), rival_logit) for x in (0, 1)]
    assert select(candidates, PLANE) == rows
    assert list(pairing_chances(rows, candidates, PLANE) > 0.9) == [sure, sure]


def test_a_chain_is_in_no_doubt_where_any_other_pairing_leaves_its_ends_over():
    candidates = [candidate((x, 0), (x + 1, 0), 8) for x in range(7)]
    assert select(candidates, PLANE) == candidates[::2]
    assert pairing_chances(candidates[::2], candidates, PLANE).min() > 0.99

from tests.vision.reader.tables import PLANE, candidate
from vision.reader.selection import select


def test_of_two_ways_to_pair_a_square_of_halves_the_likelier_is_chosen():
    rows = [candidate((0, y), (1, y), 10) for y in (0, 1)]
    assert select([candidate((x, 0), (x, 1), 8) for x in (0, 1)] + rows, PLANE) == rows


def test_a_chain_is_paired_from_its_ends():
    candidates = [candidate((x, 0), (x + 1, 0), 8 + x % 2) for x in range(7)]
    assert select(candidates, PLANE) == candidates[::2]

import math
import subprocess
from collections import Counter
from itertools import combinations

import cv2
import numpy as np
import pytest

from referee.values import SETS
from vision.drawing.sheets import draw_sheets, printed_tiles, tile_millimetres
from vision.drawing.sheets.pages import DOT_CARD_VALUES
from vision.drawing.sheets.parts import DOT_RADIUS, grouped_dots
from vision.photos import load_photo
from vision.reader import Reader

DPI = 110
PIXELS_PER_MM = DPI / 25.4


def rasterise(pdf, folder):
    subprocess.run(["pdftoppm", "-r", str(DPI), "-png", "-", folder / "page"], input=pdf, check=True)
    return sorted(folder.glob("page*.png"))


def inked(page):
    return (cv2.imread(str(page), cv2.IMREAD_GRAYSCALE) < 128).astype(np.uint8)


def tile_boxes(page):
    outlines, _ = cv2.findContours(inked(page), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [box for box in map(cv2.boundingRect, outlines) if min(box[2:]) > 10 * PIXELS_PER_MM]


@pytest.mark.parametrize("name", SETS)
def test_a_printed_set_is_read_back_exactly(name, tmp_path):
    reader = Reader(SETS[name])
    pages = rasterise(draw_sheets(SETS[name]), tmp_path)
    read = Counter(seen.tile for page in pages for seen in reader.read(load_photo(page)).sightings)
    assert read == Counter(printed_tiles(SETS[name]))


@pytest.mark.parametrize(("paper", "paper_mm"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize("name", ["double-six", "gone-dotty"])
def test_tiles_are_true_size_on_either_paper(name, paper, paper_mm, tmp_path):
    pages = rasterise(draw_sheets(SETS[name], paper), tmp_path)
    assert np.array(inked(pages[0]).shape[::-1]) / PIXELS_PER_MM == pytest.approx(paper_mm, abs=0.3)
    sizes = np.array([box[2:] for page in pages for box in tile_boxes(page)]) / PIXELS_PER_MM
    assert len(sizes) == 28
    assert np.abs(sizes - tile_millimetres(SETS[name])).max() < 1.1  # the outline is this thick, at most


def test_every_face_has_a_back_behind_it_when_the_sheet_is_turned_over(tmp_path):
    pages = rasterise(draw_sheets(SETS["double-nine"], backs=True), tmp_path)
    assert len(pages) == 4
    for faces, backs in zip(pages[::2], pages[1::2], strict=True):
        behind = inked(backs)[:, ::-1]
        for x, y, width, height in tile_boxes(faces):
            assert behind[[y, y, y + height, y + height], [x, x + width, x, x + width]].all()


@pytest.mark.parametrize("value", DOT_CARD_VALUES)
def test_dot_patterns_differ_and_show_two_clear_parts(value):
    showings = [grouped_dots(value, showing) for showing in range(8)]
    assert len({frozenset(first + second) for first, second in showings}) == 8
    for first, second in showings:
        assert len(first) + len(second) == value
        assert max(abs(along) for dot in first + second for along in dot) + DOT_RADIUS < 0.45
        assert min(math.dist(*pair) for pair in combinations(first + second, 2)) > 2.5 * DOT_RADIUS
        assert min(math.dist(one, other) for one in first for other in second) > 4 * DOT_RADIUS


def test_seven_is_shown_as_four_and_three_and_as_five_and_two():
    assert {(4, 3), (5, 2)} <= {tuple(map(len, grouped_dots(7, showing))) for showing in range(8)}

from math import dist

import cv2
import numpy as np
import pytest

import dominoref
from tests.vision.reader.tables import block, stage, with_a_fist

PICTURE = stage().draw(block([(2, 5)], columns=1))
PNG = cv2.imencode(".png", PICTURE)[1].tobytes()


def assert_read(image):
    (seen,) = dominoref.read_tiles(image, "double-six")
    assert (seen.tile, seen.lying, seen.unsure) == (dominoref.Tile(5, 2), True, False)
    assert [half.value for half in seen.halves] == [5, 2]
    assert dist(seen.centres[0], (342, 240)) < 3 and dist(seen.centres[1], (298, 240)) < 3


@pytest.mark.parametrize(
    "image",
    [
        PICTURE,
        PICTURE[..., ::-1],
        PICTURE[..., 1],
        PICTURE[..., 1:2],
        PICTURE.astype(np.uint16) * 257,
        cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA),
        PNG,
        bytearray(PNG),
    ],
    ids=["bgr", "view", "grey", "one-channel", "16-bit", "bgra", "bytes", "bytearray"],
)
def test_arrays_and_bytes_are_read_alike(image):
    assert_read(image)


def test_a_path_is_read_and_a_shrunk_photo_gives_centres_at_full_size(tmp_path, monkeypatch):
    (path := tmp_path / "table.png").write_bytes(PNG)
    assert_read(path)
    monkeypatch.setattr("vision.photos._MOST_DECODED_PIXELS", 100_000)
    assert_read(str(path))


def test_held_tiles_come_last_and_are_not_lying():
    picture = with_a_fist(stage((1200, 900), half=40), block([(6, 1)], columns=1), [(4, 3)])
    seen = dominoref.read_tiles(picture)
    assert [(str(each.tile), each.lying) for each in seen] == [("6-1", True), ("4-3", False)]


@pytest.mark.parametrize(
    ("image", "set_name", "cause"),
    [
        (None, None, "not NoneType"),
        (b"", None, "is empty"),
        ("no-such.jpg", None, "does not exist"),
        (np.zeros((0, 4, 3), np.uint8), None, "shape"),
        (np.zeros(9, np.uint8), None, "shape"),
        (np.zeros((9, 9, 3)), None, "float64"),
        (PICTURE, "double-sox", "double-six"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(image, set_name, cause):
    with pytest.raises(dominoref.InputError, match=cause):
        dominoref.read_tiles(image, set_name)

import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from referee.values import InputError
from vision.photos import decode_photo, load_photo, photo_from


def red_corner():
    """Wider than tall, grey, with red at the top left: any turn or mirror shows."""
    rgb = np.full((48, 80, 3), 120, np.uint8)
    rgb[:24, :24] = (220, 20, 20)
    return Image.fromarray(rgb)


def saved(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, quality=95)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def assert_shows(picture, image):
    wanted = np.asarray(image.convert("RGB"))[..., ::-1]
    assert picture.shape == wanted.shape
    assert picture.dtype == np.uint8
    assert np.abs(picture.astype(int) - wanted).mean() < 4


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF"])
def test_each_format_gives_the_same_picture(kind):
    assert_shows(decode_photo(saved(red_corner(), kind), "photo"), red_corner())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_its_exif_says(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(red_corner(), kind, exif=exif)
    assert_shows(decode_photo(data, "photo"), ImageOps.exif_transpose(Image.open(io.BytesIO(data))))


@pytest.mark.parametrize(("mode", "kind"), [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG"), ("1", "PNG")])
def test_other_colour_modes_come_out_as_colour(mode, kind):
    image = red_corner().convert(mode)
    assert_shows(decode_photo(saved(image, kind), "photo"), image)


@pytest.mark.parametrize("shape", [(20, 20), (20, 20, 3)])
def test_sixteen_bits_are_scaled_and_not_clipped(shape):
    data = cv2.imencode(".png", np.full(shape, 100 * 257, np.uint16))[1].tobytes()
    assert (decode_photo(data, "photo") == 100).all()


def test_what_is_transparent_becomes_grey_whatever_colour_it_hides():
    image = red_corner().convert("RGBA")
    image.putalpha(0)
    assert (decode_photo(saved(image, "PNG"), "photo") == 128).all()


def test_a_path_may_have_any_letters(tmp_path):
    path = tmp_path / "dominó 骨牌.png"
    red_corner().save(path)
    assert_shows(load_photo(path), red_corner())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_cut_off_file_is_refused_by_name(kind):
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(96, 96, 3), dtype=np.uint8))
    data = saved(noise, kind)
    with pytest.raises(InputError, match=r"half\.x .*cut off"):
        decode_photo(data[: len(data) // 2], "half.x")


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(saved(red_corner(), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(InputError, match=r"huge\.png has more than the limit of 120 megapixels"):
        decode_photo(bytes(data), "huge.png")


def test_damaged_bytes_are_decoded_or_refused_and_never_crash():
    rng = np.random.default_rng(0)
    refused = 0
    for kind in ("JPEG", "PNG", "WEBP", "BMP", "TIFF"):
        for _ in range(40):
            data = bytearray(saved(red_corner(), kind))
            for at in rng.integers(min(len(data), 200), size=3):
                data[at] = rng.integers(256)
            try:
                assert decode_photo(bytes(data), "photo").shape[2] == 3
            except InputError:
                refused += 1
    assert refused > 20


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "HEIF"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_a_huge_photo_is_decoded_smaller_and_keeps_its_own_coordinates(kind, orientation, monkeypatch):
    monkeypatch.setattr("vision.photos._MOST_DECODED_PIXELS", 30_000)
    exif, image = Image.Exif(), red_corner().resize((803, 517))
    exif[0x0112] = orientation
    upright = image.rotate(-90, expand=True) if orientation == 6 and kind != "HEIF" else image
    photo = photo_from(saved(image, kind, exif=exif), "photo")
    assert_shows(photo.picture, upright.reduce(4))
    rows, columns = photo.picture.shape[:2]
    assert photo.at_full_size((columns - 0.5, rows - 0.5)) == pytest.approx(np.subtract(upright.size, 0.5))

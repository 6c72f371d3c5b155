"""Photos as people have them, decoded to one plain form."""

import io
import warnings
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from referee.values import InputError, Point

Picture = NDArray[np.uint8]
"""Rows, columns, then blue, green and red."""

PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff"})
MAX_PHOTO_PIXELS = 120_000_000
MAX_PHOTO_BYTES = 300_000_000

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_HEIF_BRANDS = frozenset({b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"})
_ORIENTATION_TAG = 0x0112
# What each EXIF orientation asks for: a transpose, then one of cv2.flip's codes.
_TURNS = {
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}
_BEHIND_TRANSPARENCY = (128, 128, 128)  # both white and black tiles show against it
_STRIP_ROWS = 256
_MOST_DECODED_PIXELS = 26_000_000
"""The reader could not search a larger picture any more finely."""


class Photo(NamedTuple):
    picture: Picture
    scale: tuple[float, float] = (1, 1)
    """How many of the file's pixels each of the picture's spans, across and down."""

    def at_full_size(self, point: Point) -> Point:
        (x, y), (across, down) = point, self.scale
        return (x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5


def load_photo(path: PathLike[str] | str) -> Picture:
    return open_photo(path).picture


def decode_photo(data: bytes, name: str, max_pixels: int = MAX_PHOTO_PIXELS) -> Picture:
    return photo_from(data, name, max_pixels).picture


def open_photo(path: PathLike[str] | str) -> Photo:
    path = Path(path)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a photo.")
        with path.open("rb") as file:
            if path.stat().st_size > MAX_PHOTO_BYTES:
                raise InputError(
                    f"{path} is larger than the limit of {MAX_PHOTO_BYTES // 10**6} MB for a photo."
                )
            data = file.read(MAX_PHOTO_BYTES)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from None
    return photo_from(data, str(path))


def photo_from(data: bytes, name: str, max_pixels: int = MAX_PHOTO_PIXELS) -> Photo:
    """The picture the right way up, and shrunk if it is huge. Too many pixels are refused from the header."""
    if not data:
        raise InputError(f"{name} is empty.")
    too_large = InputError(f"{name} has more than the limit of {max_pixels // 10**6} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), _open(data) as image:
            if image.width * image.height > max_pixels:
                raise too_large
            return _decoded(image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(
            f"{name} is not a JPEG, PNG, WebP, HEIC, BMP or TIFF photo, or is cut off."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InputError(f"{name} is cut off or damaged, so it cannot be decoded.") from None


def as_picture(array: NDArray[Any]) -> Picture:
    """From any array that `cv2.imread` gives for a photo: grey, BGR or BGRA, of 8 or 16 bits."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels not in (1, 3, 4) or not array.size:
        raise InputError(f"The image has the shape {array.shape}, not rows by columns by 1, 3 or 4 channels.")
    if array.dtype not in (np.uint8, np.uint16):
        raise InputError(f"The image holds {array.dtype} values, not uint8 or uint16.")
    array = np.ascontiguousarray(array >> 8 if array.dtype == np.uint16 else array, np.uint8)
    if channels == 4:  # red and blue stay swapped throughout, which blending with grey does not mind
        return np.asarray(_to_rgb(Image.fromarray(array)))
    return array if channels == 3 else np.asarray(cv2.cvtColor(array, cv2.COLOR_GRAY2BGR))


def encode_jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _open(data: bytes) -> Image.Image:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        import pillow_heif  # its wheels are GPL, so it is loaded for nothing else

        pillow_heif.register_heif_opener()
        return Image.open(io.BytesIO(data), formats=["HEIF"])
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def _decoded(image: Image.Image) -> Photo:
    pixels, shrinking = image.width * image.height, 1
    while pixels > _MOST_DECODED_PIXELS * shrinking**2:
        shrinking *= 2
    whole = sorted(image.size)
    if shrinking > 1 and image.format != "HEIF":  # whose draft is a thumbnail
        image.draft(None, (max(image.width // shrinking, 1), max(image.height // shrinking, 1)))
    image.load()
    still_to_shrink = round(shrinking * max(image.size) / whole[1])
    picture = _upright(_to_picture(image, still_to_shrink), image.getexif().get(_ORIENTATION_TAG))
    rows, columns = picture.shape[:2]
    width, height = whole if columns < rows else whole[::-1]
    return Photo(picture, (width / columns, height / rows))


def _to_picture(image: Image.Image, shrinking: int) -> Picture:
    """Convert in strips, so that the photo is not held four times over."""
    picture = np.empty((-(-image.height // shrinking), -(-image.width // shrinking), 3), np.uint8)
    for top in range(0, image.height, _STRIP_ROWS):
        strip = _to_rgb(image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height))))
        rows = picture[top // shrinking : (top + _STRIP_ROWS) // shrinking]
        cv2.cvtColor(np.asarray(strip.reduce(shrinking)), cv2.COLOR_RGB2BGR, dst=rows)
    return picture


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow's own conversion clips to white
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(
            Image.new("RGBA", image.size, _BEHIND_TRANSPARENCY), image.convert("RGBA")
        )
    return image if image.mode == "RGB" else image.convert("RGB")


def _upright(picture: Picture, orientation: object) -> Picture:
    transpose, flip = (
        _TURNS.get(orientation, (False, None)) if isinstance(orientation, int) else (False, None)
    )
    turned = cv2.transpose(picture) if transpose else picture
    return np.asarray(turned if flip is None else cv2.flip(turned, flip), np.uint8)

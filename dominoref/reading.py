"""The public reader. OpenCV and the nets are loaded by its first call, not by importing it."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from referee.values import InputError, Point, Sighting, Tile, TileSet
from referee.values import tile_set as set_named

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Half:
    value: int | None
    """None on a wild."""
    centre: Point
    """In pixels of the upright photo."""


@dataclass(frozen=True)
class SeenTile:
    tile: Tile
    confidence: float
    """The chance that this is a tile and is read right."""
    lying: bool
    """False if it is held, racked or standing."""
    halves: tuple[Half, Half]
    """The higher first."""
    unsure: bool
    alternatives: tuple[tuple[Tile, float], ...]
    """The next-best readings, each with its chance."""

    @property
    def centres(self) -> tuple[Point, Point]:
        return self.halves[0].centre, self.halves[1].centre


def read_tiles(
    image: "NDArray[Any] | str | PathLike[str] | bytes | bytearray | memoryview",
    tile_set: TileSet | str | None = None,
) -> list[SeenTile]:
    """The tiles whose faces show in an OpenCV array, a photo's file or its bytes. Lying tiles come first."""
    import numpy as np

    from vision.photos import Photo, as_picture, open_photo, photo_from
    from vision.reader import Reader

    reader = Reader(set_named(tile_set) if isinstance(tile_set, str) else tile_set)
    if isinstance(image, np.ndarray):
        photo = Photo(as_picture(image))
    elif isinstance(image, bytes | bytearray | memoryview):
        photo = photo_from(bytes(image), "The photo")
    elif isinstance(image, str | PathLike):
        photo = open_photo(image)
    else:
        raise InputError(f"The image must be an OpenCV array, a path or bytes, not {type(image).__name__}.")
    return [seen_tile(each, photo.at_full_size) for each in reader.read(photo.picture).sightings]


def seen_tile(sighting: Sighting, at_full_size: Callable[[Point], Point]) -> SeenTile:
    values = sighting.faces or (None, None)
    halves = (
        Half(value, at_full_size(centre)) for value, centre in zip(values, sighting.centres, strict=True)
    )
    high, low = sorted(halves, key=lambda half: -(half.value or 0))
    others = tuple((guess.tile, guess.confidence) for guess in sighting.alternatives)
    return SeenTile(sighting.tile, sighting.confidence, sighting.lying, (high, low), sighting.unsure, others)

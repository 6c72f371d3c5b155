"""Reads the tiles in a picture. `docs/contributing/reader.md` tells how."""

from vision.reader.advice import advise
from vision.reader.examples import Examples
from vision.reader.plane import estimate_plane
from vision.reader.reader import Reader, crop_tile

__all__ = ["Examples", "Reader", "advise", "crop_tile", "estimate_plane"]

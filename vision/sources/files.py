"""Folders of photos, and what any file must be to be read."""

import os
import re
from pathlib import Path

from referee.values import InputError
from vision.photos import PHOTO_SUFFIXES


def holds_photos(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.casefold() in PHOTO_SUFFIXES  # noqa: PTH112 (never raises)


def photos_in(path: Path) -> list[Path]:
    """A folder's photos in natural order (2 before 10), or the one photo that was named."""
    try:
        if not path.is_dir():
            check_file(path)
            return [path]
        visible = [each for each in path.iterdir() if not each.name.startswith(".") and not each.is_dir()]
    except OSError as error:
        raise InputError(f"The folder '{path}' cannot be read: {error.strerror}.") from None
    photos = [each for each in visible if each.suffix.casefold() in PHOTO_SUFFIXES]
    if not photos:
        raise InputError(f"The folder '{path}' holds no photos.")
    return sorted(photos, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def check_file(path: Path) -> None:
    try:
        if not path.exists():
            raise InputError(f"There is no file or folder called '{path}'.")
        if not path.is_file():
            raise InputError(f"'{path}' is not a file or a folder.")
        with path.open("rb") as file:
            if not file.read(1):
                raise InputError(f"The file '{path}' is empty.")
    except OSError as error:
        raise InputError(f"The file '{path}' cannot be read: {error.strerror}.") from None

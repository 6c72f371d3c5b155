"""Typefaces and everyday photos from Debian's and PyPI's packages, split into trained and held out."""

import subprocess
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2

from vision.drawing.paint import Array

TRAINED_TYPEFACES = (
    *("Agave", "Andika", "Anonymous Pro", "B612", "Beteckna", "C059", "Cabin", "Cantarell", "Carlito"),
    *("Charis SIL", "Clear Sans", "CMU Concrete", "Comfortaa", "Comic Neue", "DejaVu Sans"),
    *("DejaVu Sans Mono", "DejaVu Serif", "Dosis", "Fantasque Sans Mono", "FreeMono", "FreeSans"),
    *("FreeSerif", "GFS Neohellenic", "Gillius ADF", "Go", "Hack", "Ikarius ADF Std", "Inter"),
    *("JetBrains Mono", "Jura", "Lato", "League Mono", "League Spartan", "Liberation Mono"),
    *("Liberation Sans", "Liberation Serif", "Linux Biolinum O", "Linux Libertine O", "M PLUS 2", "Monoid"),
    *("mononoki", "Nimbus Sans", "Nimbus Sans Narrow", "OCR B", "Open Sans", "Open Sans Condensed"),
    *("OSP-DIN", "P052", "Play", "Quicksand", "Radis Sans", "Roadgeek 2014 Series C"),
    *("Roadgeek 2014 Series E", "Roboto", "Roboto Condensed", "Routed Gothic", "Tiresias LPfont", "Tuffy"),
    *("URW Bookman", "URW Gothic", "Yanone Kaffeesatz"),
)
HELD_OUT_TYPEFACES = ("Caladea", "Karla", "Manrope", "Oxygen-Sans", "PT Sans", "PT Serif", "Roboto Slab")
_WALLPAPERS = Path("/usr/share/backgrounds/mate/nature")
_SAMPLES = (
    "astronaut",
    "brick",
    "chelsea",
    "coffee",
    "coins",
    "grass",
    "gravel",
    "motorcycle_left",
    "page",
    "text",
)
_PHOTO_PIXELS = 1100


@cache
def typefaces(held_out: bool) -> list[list[str]]:
    """The font files of each family that is installed."""
    listing = subprocess.run(
        ["fc-list", "-f", "%{family[0]}\t%{weight}\t%{slant}\t%{file}\n"],
        capture_output=True,
        text=True,
        check=True,
    )
    fonts = sorted(line.split("\t") for line in listing.stdout.splitlines())
    families = [
        [
            file
            for family, weight, slant, file in fonts
            if family == name and file.endswith((".ttf", ".otf")) and weight.isdigit() and int(weight) >= 50
            if slant == "0" or int(weight) == 200
        ]
        for name in (HELD_OUT_TYPEFACES if held_out else TRAINED_TYPEFACES)
    ]
    if not any(families):
        raise SystemExit("The typefaces are missing: install the packages in training/apt-packages.txt.")
    return [files for files in families if files]


@cache
def photos(held_out: bool) -> list[Array]:
    """Photos with no domino in them, to lay tiles on. Every third wallpaper is held out."""
    paths = [path for n, path in enumerate(sorted(_WALLPAPERS.glob("*.jpg"))) if (n % 3 == 0) == held_out]
    if not held_out and (samples := find_spec("skimage")) and samples.origin:
        paths += [Path(samples.origin).parent / "data" / f"{name}.png" for name in _SAMPLES]
    if not paths:
        raise SystemExit("The wallpapers are missing: install the packages in training/apt-packages.txt.")
    loaded = [photo for path in paths if (photo := cv2.imread(str(path))) is not None]
    scales = [min(1, _PHOTO_PIXELS / photo.shape[1]) for photo in loaded]
    return [
        cv2.resize(p, None, fx=s, fy=s, interpolation=cv2.INTER_AREA)
        for p, s in zip(loaded, scales, strict=True)
    ]

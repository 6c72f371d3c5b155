"""Tiles and text as people type them."""

import re
import unicodedata

from referee.values import WILD, Faces, InputError, Tile

_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_DIRECTION_OVERRIDES = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# A numeral tile has a dot after its 6 or 9, which people copy.
_HALVES = r"[0-9]{1,4}\.?\s*[-|:]\s*[0-9]{1,4}(?:\.(?![0-9])|(?![0-9]))"
TILE_PATTERN = rf"(?:\[\s*(?:{_HALVES}|wild)\s*\]|{_HALVES}|wild\b)"
_TILE = re.compile(TILE_PATTERN)
_NEXT_TILE = re.compile(rf"({TILE_PATTERN})(?![-|:])[\s,;]*")
_SHOWN_CHARACTERS = 40
_WORDS = {"6": "six", "9": "nine", "12": "twelve", "15": "fifteen", "5": "five", "3": "three", "&": "and"}


def plain(text: str) -> str:
    """Lower case with single spaces, and with ordinary dashes and digits for a word processor's."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES).translate(_INVISIBLE)
    return " ".join(text.casefold().split())


def keyword(text: str) -> str:
    """A name such as `Open_Hands` or `Capicúa` as it is spelled here: `open-hands`, `capicua`."""
    decomposed = unicodedata.normalize("NFD", plain(text))
    return re.sub(r"[\s_-]+", "-", "".join(each for each in decomposed if not unicodedata.combining(each)))


def letters(name: str) -> str:
    """What all spellings of a name share: `Double 9`, `double_nine` and `DoubleNine` give the same."""
    return "".join(_WORDS.get(word, word) for word in re.findall(r"[0-9]+|[^0-9-]+", keyword(name)))


def quoted(text: object) -> str:
    """Somebody's text, short and printable enough to repeat in an error."""
    shown = "".join(each if each.isprintable() else " " for each in str(text)[: _SHOWN_CHARACTERS + 1])
    return f"'{shown[:_SHOWN_CHARACTERS]}…'" if len(shown) > _SHOWN_CHARACTERS else f"'{shown}'"


def one_line(text: str) -> str:
    """With single spaces and no control characters, so that any file, page or database can hold it."""
    printable = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join(unicodedata.normalize("NFC", printable.translate(_DIRECTION_OVERRIDES)).split())


def short_line(text: str, what: str, longest: int) -> str:
    line = one_line(text)
    if len(line) > longest:
        raise InputError(f"{what} may have {longest} characters at most, and {quoted(line)} has more.")
    return line


def read_faces(text: str) -> Faces:
    """`6-4`, `6|4`, `6:4`, `[6-4]` or `wild`, in the order written."""
    name = plain(text)
    if not _TILE.fullmatch(name):
        raise InputError(f"{quoted(text)} is not a tile: write one as 6-4, or wild.")
    if "wild" in name:
        return None
    first, second = re.findall(r"[0-9]+", name)
    return int(first), int(second)


def read_tiles(text: str) -> tuple[Tile, ...]:
    """Tiles with spaces or commas between them."""
    names, tiles, at = plain(text), [], 0
    while at < len(names):
        found = _NEXT_TILE.match(names, at)
        if not found:
            raise InputError(f"{quoted(names[at:].split()[0])} is not a tile: write one as 6-4, or wild.")
        tiles.append(Tile.of(read_faces(found[1])))
        at = found.end()
    return tuple(tiles)


def write_faces(faces: Faces) -> str:
    return str(WILD) if faces is None else f"{faces[0]}-{faces[1]}"

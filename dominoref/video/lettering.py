"""The film's typeface, which is the pages' own wherever that has the letters."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from PIL import ImageFont

from web import STATIC

OWN_FONT = str(STATIC / "fonts" / "inter-latin.woff2")
SYSTEM_FONTS = ("DejaVuSans.ttf", "segoeui.ttf", "Arial Unicode.ttf", "msyh.ttc", "NotoSansCJK-Regular.ttc")
_NO_SUCH_LETTER = "\U0010fffd"


class Lettering:
    def __init__(self, texts: Iterable[str]) -> None:
        """It takes the font that lacks the fewest of these texts' letters."""
        letters = set("".join(texts))
        self._file = min(_installed_fonts(), key=lambda file: sum(_lacks(file, each) for each in letters))

    def can_draw(self, text: str) -> bool:
        return not any(_lacks(self._file, letter) for letter in text)

    def font(self, pixels: int) -> ImageFont.FreeTypeFont:
        return _font(self._file, pixels)

    def clipped(self, text: str, pixels: int, width: float) -> str:
        font, whole = self.font(pixels), text
        while text and font.getlength(text if text == whole else f"{text}…") > width:
            text = text[:-1].rstrip()
        return text if text == whole else f"{text}…"

    def lines(self, text: str, pixels: int, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.font(pixels).getlength(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


@cache
def _installed_fonts() -> list[str]:
    found = [OWN_FONT]
    for name in SYSTEM_FONTS:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


@cache
def _font(file: str, pixels: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(file, pixels)
    if file == OWN_FONT:
        font.set_variation_by_name("SemiBold")
    return font


@cache
def _lacks(file: str, letter: str) -> bool:
    drawn, missing = (_font(file, 24).getmask(each) for each in (letter, _NO_SUCH_LETTER))
    return not letter.isspace() and (drawn.size, bytes(drawn)) == (missing.size, bytes(missing))

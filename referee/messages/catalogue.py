"""Load a language's sentences and fill them in."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from referee.messages import grammar
from referee.messages.message import Message, Value
from referee.values import InputError, did_you_mean

FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted({path.parent.name for path in FOLDER.glob("*/*.toml")} - {"en"}))
PAGES_FOLDER = "pages"

NAME_VALUES = frozenset({"player", "players", "turn"})
"""The values that hold players' names, which is how a player is renamed in what has been said."""

_TILE_VALUES = frozenset({"tile", "tiles", "others", "wanted", "end", "ends"})
_SEPARATORS = {"+": " + ", "space": " ", "comma": ", "}


def language_named(name: str) -> str:
    """The language of a name such as `es`, `FR` or `en-GB`."""
    tag, known = name.strip().casefold().replace("_", "-"), {each.casefold(): each for each in LANGUAGES}
    if language := known.get(tag) or known.get(tag.partition("-")[0]):
        return language
    raise InputError(f"There are no sentences in the language '{name}': {did_you_mean(name, LANGUAGES)}")


@cache
def catalogue(language: str, part: str = "") -> Mapping[str, str]:
    """A language's templates, by code: the referee's own or, from `PAGES_FOLDER`, the pages'."""
    topics = sorted((FOLDER / language_named(language) / part).glob("*.toml"))
    return {code: template for topic in topics for code, template in read_topic(topic).items()}


def locale_of(language: str) -> str:
    """Whose plurals, lists and numbers the language follows."""
    return catalogue(language).get("language.locale", language)


def read_topic(path: Path) -> dict[str, str]:
    try:
        return dict(_flatten(tomllib.loads(path.read_text(encoding="utf-8-sig"))))
    except ValueError as error:
        raise InputError(f"The texts in {path} cannot be read: {error}.") from None


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def say(message: Message, language: str = "en") -> str:
    """The sentence. A code that no catalogue knows, as in a log from another release, is shown as it is."""
    written_in = language if catalogue(language).get(message.code) else "en"
    template, locale = catalogue(written_in).get(message.code), locale_of(written_in)
    if template is None:
        return message.code
    return "".join(
        text + (_show(_value(message, name), style or "", language, locale) if name else "")
        for text, name, style, _ in _pieces(template)
    )


def _value(message: Message, name: str) -> Value:
    """Tiles are stored as they are written, and "wild" is the one that is a word."""
    value = message.values.get(name, "?")
    if name not in _TILE_VALUES:
        return value
    if isinstance(value, tuple):
        return tuple(Message("table.wild") if each == "wild" else each for each in value)
    return Message("table.wild") if value == "wild" else value


@cache
def _pieces(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


def _show(value: Value, style: str, language: str, locale: str) -> str:
    if "|" in style:
        amount = value if isinstance(value, int | float) else len(value) if isinstance(value, tuple) else 1
        return grammar.plural(amount, style.split("|"), locale)
    if isinstance(value, Message):
        return say(value, language)
    if isinstance(value, tuple):
        items = [_show(item, "", language, locale) for item in value]
        if style in _SEPARATORS or len(items) < 2:
            return _SEPARATORS.get(style, "").join(items)
        return grammar.listed(items, locale, either=style == "or")
    if style == "," and isinstance(value, int | float):
        return grammar.grouped(value, locale)
    return "" if value is None else format(value, style if isinstance(value, int | float) else "")

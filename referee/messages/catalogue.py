"""Load a language's sentences and fill them in."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from referee.messages.message import Message, Value
from referee.values import InputError, did_you_mean

LANGUAGES = ("en", "es", "fr")
FOLDER = Path(__file__).parent

NAME_VALUES = frozenset({"player", "players", "turn"})
"""The values that hold players' names, which is how a player is renamed in what has been said."""

_TILE_VALUES = frozenset({"tile", "tiles", "others", "wanted", "end", "ends"})
_SEPARATORS = {"+": " + ", "space": " ", "comma": ", "}


def language_named(name: str) -> str:
    """The language of a name such as `es`, `FR` or `en-GB`."""
    language = name.strip().casefold().replace("_", "-").partition("-")[0]
    if language not in LANGUAGES:
        raise InputError(f"There are no sentences in the language '{name}': {did_you_mean(name, LANGUAGES)}")
    return language


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Every template of a language, by code."""
    topics = sorted((FOLDER / language_named(language)).glob("*.toml"))
    return {code: template for topic in topics for code, template in read_topic(topic).items()}


def read_topic(path: Path) -> dict[str, str]:
    return dict(_flatten(tomllib.loads(path.read_text(encoding="utf-8"))))


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def say(message: Message, language: str = "en") -> str:
    """The sentence. A code that no catalogue knows, as in a log from another release, is shown as it is."""
    template = catalogue(language).get(message.code) or catalogue("en").get(message.code)
    if template is None:
        return message.code
    return "".join(
        text + (_show(_value(message, name), style or "", language) if name else "")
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


def _show(value: Value, style: str, language: str) -> str:
    if "|" in style:
        singular, plural = style.split("|")
        amount = len(value) if isinstance(value, tuple) else value
        is_one = amount in (1, -1) or (amount == 0 and language_named(language) == "fr")
        return singular if is_one else plural
    if isinstance(value, Message):
        return say(value, language)
    if isinstance(value, tuple):
        items = [_show(item, "", language) for item in value]
        if style in _SEPARATORS or len(items) < 2:
            return _SEPARATORS.get(style, "").join(items)
        last_word = catalogue(language)["list.or" if style == "or" else "list.and"]
        return f"{', '.join(items[:-1])} {last_word} {items[-1]}"
    return "" if value is None else format(value, style if isinstance(value, int | float) else "")

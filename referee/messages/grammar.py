"""Plurals, lists and numbers by Unicode's locale data. Babel is slow to import, so it waits until needed."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


@cache
def _locale(tag: str) -> "Locale":
    from babel import Locale

    return Locale.parse(tag, sep="-")


def plural(amount: float, forms: Sequence[str], locale: str) -> str:
    """`forms` go in the order of the categories that the language has, and the last serves for the rest."""
    return forms[min(_category_number(amount, locale), len(forms) - 1)]


@lru_cache(maxsize=1024)
def _category_number(amount: float, locale: str) -> int:
    rule = _locale(locale).plural_form
    return sorted({*rule.tags, "other"}, key=_CATEGORIES.index).index(rule(amount))


def listed(items: Sequence[str], locale: str, either: bool) -> str:
    from babel.lists import format_list

    return format_list(items, "or" if either else "standard", _locale(locale))


def grouped(number: float, locale: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(number, locale=_locale(locale))

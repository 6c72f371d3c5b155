"""The header of a spreadsheet of names, in any of our languages, and which columns it gives to whom."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from referee.messages import LANGUAGES, catalogue
from referee.records.names import unaccented

MOST_TITLE_LINES = 8
_KINDS = ("team", "part", "person", "filler")
"""A heading is of the first kind that any of its words has: "team name" is a team's."""


class Header(NamedTuple):
    line: int
    delimiter: str
    width: int
    team: tuple[int, ...]
    people: tuple[tuple[int, ...], ...]
    """For each person in a row, the columns that make up the name."""


def words_of(code: str) -> Iterator[str]:
    return (word for language in LANGUAGES for word in catalogue(language).get(code, "").split(", ") if word)


def find_header(lines: Sequence[str]) -> Header | None:
    """A title such as "Pairs" may stand above it, so the one with the most columns of names counts."""
    found = (
        _header(number, line, delimiter)
        for number, line in enumerate(lines[:MOST_TITLE_LINES], 1)
        for delimiter in "\t;,|"
    )
    headers = [each for each in found if each]
    best = max(headers, key=lambda each: (sum(map(len, each.people)), each.width), default=None)
    # Rows such as "Ana, student" and "Ben, student" only look like headers.
    alike = {lines[each.line - 1] for each in headers if best and each[1:] == best[1:]}
    return best if best and (best.width == 1 or len(alike) == 1) else None


def _header(number: int, line: str, delimiter: str) -> Header | None:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    headings = [_heading(cell) for cell in cells]
    # "Team 1" or "Player 1" may be somebody's name, unless the line goes on to player 2 and no further.
    marks = {mark for kind, mark in headings if kind in ("person", "part")}
    if not (any(kind and not mark for kind, mark in headings) or marks in ({"1", "2"}, {"a", "b"})):
        return None
    if len(cells) == 1 and re.search("[\t;,|]", line):
        return None

    def columns(*kinds: str) -> tuple[int, ...]:
        return tuple(index for index, (kind, _) in enumerate(headings) if kind in kinds)

    names = columns("person", "part")
    people: tuple[tuple[int, ...], ...]
    if not columns("part"):
        people = tuple((each,) for each in names)
    elif len(names) > 3:
        people = names[: len(names) // 2], names[len(names) // 2 :]
    else:
        people = (names,)
    return Header(number, delimiter, len(cells), columns("team")[-1:], people)


def _heading(cell: str) -> tuple[str | None, str]:
    """Its kind, if all of its words are known, and the number or letter that it ends in."""
    words = re.findall(r"[^\W\d_]+|\d+", unaccented(cell))
    mark = words.pop() if words and (words[-1].isdigit() or len(words[-1]) == 1) else ""
    kinds = {_kinds_by_word().get(word) for word in words}
    if None in kinds:
        return None, ""
    return next((kind for kind in _KINDS[:-1] if kind in kinds), None), mark


@cache
def _kinds_by_word() -> dict[str, str]:
    return {unaccented(word): kind for kind in reversed(_KINDS) for word in words_of(f"names.heading.{kind}")}

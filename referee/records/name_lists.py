"""Lists of names as people type them, or paste them from a spreadsheet or a message."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.messages import LANGUAGES, catalogue, refusal
from referee.records.names import unaccented
from referee.rules.notation import one_line, quoted, short_line
from referee.rules.seating import MAX_NAME_CHARACTERS

MAX_LIST_CHARACTERS = 100_000
MOST_TITLE_LINES = 5
_BULLET = re.compile(r"^\s*(?:[0-9]{1,3}\s?[.):º°]-?|[0-9]{1,3} [-–]|[-–•*·])\s*")
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_AMPERSAND = re.compile(r"\s*[&+/]\s*")
_TEAM_FIRST = re.compile(r"([^:]+):(.+)")
_TEAM_BEFORE_BRACKETS = re.compile(r"([^()]+)\(([^()]*[&+/,][^()]*)\)")


class ListedNames(NamedTuple):
    line: int
    players: tuple[str, ...]
    team: str = ""


def read_people(text: str) -> list[ListedNames]:
    """One to a line, or several with commas between. Columns are the parts of one name."""
    rows = _rows(text)
    people = []
    for row in rows:
        is_a_list = len(rows) == 1 or row.text.count(",") > 1
        if _AMPERSAND.search(row.text):
            raise refusal("not-one-name", line=row.line, text=quoted(row.text))
        names = _cells(row.text, ",") if is_a_list else [row.text]
        people += [ListedNames(row.line, (_checked(name),)) for name in names]
    return people


def read_pairs(text: str) -> list[ListedNames]:
    """One to a line, after the team's name if it has one."""
    pairs = []
    for row in _rows(text):
        parts = row.cells
        if len(parts) == 1 and (
            named := _TEAM_FIRST.fullmatch(row.text) or _TEAM_BEFORE_BRACKETS.fullmatch(row.text)
        ):
            parts = list(named.groups())
        if len(parts) < 3 and len(partners := _partners(parts[-1])) > 1:
            is_one_cell_of_a_pair = (
                len(row.cells) == 2 and "," in parts[-1] and not _AMPERSAND.search(parts[-1])
            )
            parts = parts if is_one_cell_of_a_pair else [*parts[:-1], *partners]
        if len(parts) not in (2, 3):
            raise refusal("not-a-pair", line=row.line, text=quoted(row.text))
        *team, one, other = map(_checked, parts)
        pairs.append(ListedNames(row.line, (one, other), *team))
    return pairs


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def _rows(text: str) -> list[_Row]:
    """Without empty rows, numbering, or a header and the title above it."""
    if len(text) > MAX_LIST_CHARACTERS:
        raise refusal("list-too-long", most=MAX_LIST_CHARACTERS)
    lines = text.replace("\ufeff", "").splitlines()
    header = next((number for number, line in enumerate(lines[:MOST_TITLE_LINES], 1) if _is_header(line)), 0)
    delimiter = _delimiter(lines[header - 1] if header else text, has_header=bool(header))
    rows = [_Row(number, _cells(_BULLET.sub("", line), delimiter)) for number, line in enumerate(lines, 1)]
    if found := [row for row in rows[header:] if row.cells]:
        return found
    raise refusal("no-names")


def _delimiter(sample: str, has_header: bool) -> str:
    """A comma makes columns only under a header, since it may be part of a name."""
    return next((each for each in "\t;" + "," * has_header if each in sample), "\t")


def _cells(line: str, delimiter: str) -> list[str]:
    """Those that can be names: a number or an address in another column is none."""
    cells = [
        *map(
            one_line,
            next(csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True), []),
        )
    ]
    if len(cells) == 1:
        return [cell for cell in cells if any(map(str.isalnum, cell))]
    return [cell for cell in cells if not _ADDRESS.fullmatch(cell) and any(map(str.isalpha, cell))]


def _words(code: str) -> Iterator[str]:
    return (word for language in LANGUAGES for word in catalogue(language).get(code, "").split(", ") if word)


def _is_header(line: str) -> bool:
    headings = {unaccented(word) for word in _words("names.headings")}
    cells = {unaccented(cell).strip(" .:#\"'") for cell in re.split("[\t;,]", line)} - {""}
    # "Player 1" alone may be somebody's name.
    bare = {cell.rstrip("12 ") for cell in cells} if len(cells) > 1 else cells
    return bool(cells) and bare <= headings


def _checked(name: str) -> str:
    return short_line(name, "A name", MAX_NAME_CHARACTERS)


def _partners(text: str) -> list[str]:
    """The plainest separator that is there decides, so that "Ortega y Gasset & Ana" are two."""
    joining_words = "|".join(map(re.escape, _words("names.and")))
    for separator in (_AMPERSAND.pattern, r",", rf"\s(?:{joining_words})\s", r"\s[-–]\s"):
        parts = _cells(text, ",") if separator == "," else re.split(separator, text, flags=re.IGNORECASE)
        if len(parts := [each.strip() for each in parts if each.strip()]) > 1:
            return parts
    return [text]

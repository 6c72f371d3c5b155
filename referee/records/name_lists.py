"""Lists of names as people type them, or paste them from a spreadsheet or a message."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.messages import refusal
from referee.records.name_columns import Header, find_header, words_of
from referee.rules.notation import one_line, quoted, short_line
from referee.rules.seating import MAX_NAME_CHARACTERS

MAX_LIST_CHARACTERS = 100_000
_BULLET = re.compile(r"^\s*(?:[0-9]{1,3}\s?[.):º°]-?|[0-9]{1,3} [-–]|[-–•*·])\s*")
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_TOTAL = re.compile(r"\s*total\W*", re.IGNORECASE)
_AMPERSAND = re.compile(r"\s*[&+/]\s*")
_TEAM_FIRST = re.compile(r"([^:]+):(.+)")
_TEAM_BEFORE_BRACKETS = re.compile(r"([^()]+)\(([^()]*[&+/,][^()]*)\)")


class ListedNames(NamedTuple):
    line: int
    players: tuple[str, ...]
    team: str = ""


def read_people(text: str) -> list[ListedNames]:
    """One to a line, or several with commas between. Columns with no heading are the parts of one name."""
    rows = _rows(text)
    people = []
    for row in rows:
        if _AMPERSAND.search(row.text) or (row.is_headed and len(row.cells) > 1):
            raise refusal("not-one-name", line=row.line, text=quoted(row.text))
        is_a_list = not row.is_headed and (len(rows) == 1 or row.text.count(",") > 1)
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
        pairs.append(ListedNames(row.line, (one, other), _checked(row.team) or "".join(team)))
    return pairs


class _Row(NamedTuple):
    line: int
    cells: list[str]
    is_headed: bool = False
    """A header said what its columns are, so each cell is a whole name."""
    team: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def _rows(text: str) -> list[_Row]:
    """Without empty rows, numbering, or a header and the title above it."""
    if len(text) > MAX_LIST_CHARACTERS:
        raise refusal("list-too-long", most=MAX_LIST_CHARACTERS)
    lines = text.replace("\ufeff", "").replace("\0", "").splitlines()
    header = find_header(lines)
    rows = _in_columns(lines, header) if header and header.width > 1 else _as_typed(lines, header)
    if found := [row for row in rows if row.cells]:
        return found
    raise refusal("no-names")


def _in_columns(lines: list[str], header: Header) -> Iterator[_Row]:
    reader = csv.reader(
        [f"{line}\n" for line in lines[header.line :]], delimiter=header.delimiter, skipinitialspace=True
    )
    for cells in reader:
        number = header.line + reader.line_num
        if lines[number - 1] == lines[header.line - 1] or _TOTAL.fullmatch("".join(cells[:1])):
            continue
        if len(cells) == 1:  # Somebody typed it under what was pasted.
            yield _Row(number, _cells(cells[0], "\t"))
            continue
        team, *people = (
            one_line(" ".join(_BULLET.sub("", cells[each]) for each in columns if each < len(cells)))
            for columns in (header.team, *header.people)
        )
        if names := [each for each in people if any(map(str.isalnum, each))]:
            yield _Row(number, names, True, team)
        elif any(map(str.isalnum, team)):
            yield _Row(number, [team], True)


def _as_typed(lines: list[str], header: Header | None) -> Iterator[_Row]:
    """A comma makes no columns here, since it may be part of a name."""
    first = header.line if header else 0
    delimiter = next((each for each in "\t;|" if any(each in line for line in lines[first:])), "\t")
    for number, line in enumerate(lines[first:], first + 1):
        yield _Row(number, _cells(_BULLET.sub("", line), delimiter))


def _cells(line: str, delimiter: str) -> list[str]:
    """Those that can be names: a number or an address in another column is none."""
    cells = [*map(one_line, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))]
    if len(cells) == 1:
        return [cell for cell in cells if any(map(str.isalnum, cell))]
    return [cell for cell in cells if not _ADDRESS.fullmatch(cell) and any(map(str.isalpha, cell))]


def _checked(name: str) -> str:
    return short_line(name, "A name", MAX_NAME_CHARACTERS)


def _partners(text: str) -> list[str]:
    """The plainest separator that is there decides, so that "Ortega y Gasset & Ana" are two."""
    joining_words = "|".join(map(re.escape, words_of("names.and")))
    for separator in (_AMPERSAND.pattern, r",", rf"\s(?:{joining_words})\s", r"\s[-–]\s"):
        parts = _cells(text, ",") if separator == "," else re.split(separator, text, flags=re.IGNORECASE)
        if len(parts := [each.strip() for each in parts if each.strip()]) > 1:
            return parts
    return [text]

"""A record's tags, such as `[Players "Ana, Ben"]`, and quoted text."""

import re
from collections.abc import Iterator, Sequence

from referee.messages import refusal
from referee.rules.notation import one_line, plain, quoted

_DOUBLE_QUOTES = '"“”„‟«»″＂'
QUOTE = f"[{_DOUBLE_QUOTES}'‘’‚]"
QUOTED_TEXT = r"((?:\\.|[^\\])*?)"

_OPENING = r"\[\s*([^\W\d](?:[\w-]| (?=[^\W\d]))*)"
# In the order tried: as we write it; with a word processor's quotes, or none that match; with no quotes.
_TAGS = [
    re.compile(rf'{_OPENING}[\s=:]*"{QUOTED_TEXT}"\s*\]\s*'),
    re.compile(rf"{_OPENING}[\s=:]*{QUOTE}{QUOTED_TEXT}{QUOTE}\s*\]\s*"),
    re.compile(rf"\[\s*([^\W\d][\w-]*+)[\s=:]++([^\[\]{_DOUBLE_QUOTES}]*)\]\s*"),
]
_ESCAPE = re.compile(rf"\\([\\,?{_DOUBLE_QUOTES}])")
_QUOTED_ONE_BY_ONE = re.compile(r'(?<!\\)", ?"')
_UNNAMED = "?"
_NAME = re.compile(r"((?:\\.|[^,])*)(?:,|$)")


def read_tags(line: str) -> Iterator[tuple[str, str]]:
    """The name and value of each tag on a line. Values keep their backslashes."""
    at = 0
    while at < len(line) and line[at] != "#":
        tag = next(filter(None, (pattern.match(line, at) for pattern in _TAGS)), None)
        if tag is None:
            raise refusal("no-tag", text=quoted(line[at:]))
        yield tag[1], tag[2].strip()
        at = tag.end()


def unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda escape: '"' if escape[1] in _DOUBLE_QUOTES else escape[1], value)


def escaped(text: str) -> str:
    """Text on one line, safe to put between quotes."""
    return one_line(text).replace("\\", "\\\\").replace('"', '\\"')


def read_players(value: str) -> int | tuple[str, ...]:
    """A number of players, or names with commas between them. `\\,` is a comma within a name."""
    if re.fullmatch(r"[0-9]{1,9}", plain(value)):
        return int(plain(value))
    return read_names(value)


def read_names(value: str) -> tuple[str, ...]:
    """A `?` stands for a player or a team with no name."""
    names = [name.strip() for name in _NAME.findall(_QUOTED_ONE_BY_ONE.sub(",", value))]
    while names and not names[-1]:
        names.pop()
    if not all(names):
        raise refusal("empty-between-commas", names=quoted(value))
    return tuple("" if name == _UNNAMED else unescaped(name).strip() for name in names)


def write_players(names: Sequence[str]) -> str:
    return write_names(names) if any(names) else str(len(names))


def write_names(names: Sequence[str]) -> str:
    written = ("\\?" if name == _UNNAMED else escaped(name).replace(",", "\\,") for name in names)
    return ", ".join(name or _UNNAMED for name in written)

"""Read a record as somebody typed and saved it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from referee.messages import refusal, sentence_of
from referee.records.dom.record import DESCRIPTIVE_TAGS, FORMAT_VERSION, Closing, Record
from referee.records.dom.spelling import read_action, read_closing
from referee.records.dom.tags import read_names, read_players, read_tags, unescaped
from referee.records.names import checked_team_names
from referee.rules import Action, Game, Variant
from referee.rules.notation import TILE_PATTERN, keyword, plain, quoted
from referee.rules.options import OptionError
from referee.typed_text import decode_text, read_bytes
from referee.values import InputError
from referee.variants import variant_class
from referee.variants.house_rules import misspelt_variant

MAX_RECORD_BYTES = 5_000_000
MAX_RECORD_ACTIONS = 100_000
MAX_LINE_CHARACTERS = 10_000
MAX_TAGS = 100

_DESCRIPTIVE = {name.casefold(): name for name in DESCRIPTIVE_TAGS}
_RESERVED = ("format", "variant", "players", "team-names", *_DESCRIPTIVE)
_BLANKS = " \t\u200b\u200c\u200d\u200e\u200f\u2060"
_FOUL_COMMENT = re.compile(r"#\s*(foul|falta|faute)\b", re.IGNORECASE)
_CONTENT = re.compile(rf"[^\s{_BLANKS}].*")


class _Tag(NamedTuple):
    value: str
    line: int


def load_record(path: str | Path) -> Record:
    return read_record(read_bytes(Path(path), MAX_RECORD_BYTES, "record"), str(path))


def read_record(content: str | bytes, name: str = "The record") -> Record:
    """Raises `InputError`, naming the line and the cause, for what cannot be understood."""
    tags: dict[str, _Tag] = {}
    actions: list[Action] = []
    lines: list[int] = []
    closing: Closing | None = None
    known_fouls: set[int] = set()
    tags_read = 0
    for number, line in _lines(content, name):
        with at_line(name, number):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(f"A line may have at most {MAX_LINE_CHARACTERS:,} characters.")
            if line.startswith("[") and not re.match(TILE_PATTERN, plain(line)):
                for key, value in read_tags(line):
                    if (tags_read := tags_read + 1) > MAX_TAGS:
                        raise InputError(f"A record may have at most {MAX_TAGS} tags.")
                    _add_tag(tags, keyword(key), _Tag(value, number), after_actions=bool(actions))
            elif closing:
                raise refusal("after-closing", closing=str(closing))
            elif not (closing := read_closing(line)):
                actions.append(read_action(line))
                lines.append(number)
                if _FOUL_COMMENT.search(line):
                    known_fouls.add(number)
    variant = _variant(tags, name)
    players = tags.get("players")
    with at_line(name, (players or tags["variant"]).line):
        game = Game.new(variant, read_players(players.value) if players and players.value else None)
    described = {_DESCRIPTIVE[key]: unescaped(tag.value) for key, tag in tags.items() if key in _DESCRIPTIVE}
    return Record(
        variant,
        game.names,
        tuple(actions),
        described,
        name,
        tuple(lines),
        closing=closing,
        team_names=_team_names(tags.get("team-names"), game, name),
        tag_lines={_DESCRIPTIVE[key]: tag.line for key, tag in tags.items() if key in _DESCRIPTIVE},
        known_fouls=frozenset(known_fouls),
    )


@contextmanager
def at_line(name: str, line: int | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise on_line(name, line, error) if line else error from None


def on_line(name: str, line: int, error: InputError) -> InputError:
    return refusal("on-line", type(error), name=name, line=line, what=sentence_of(error))


def _team_names(tag: _Tag | None, game: Game, name: str) -> tuple[str, ...]:
    if tag is None or not tag.value:
        return ()
    with at_line(name, tag.line):
        return checked_team_names(game, read_names(tag.value))


def _lines(content: str | bytes, name: str) -> list[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    text = decode_text(content, name, MAX_RECORD_BYTES, "record")
    lines, number, at = [], 1, 0
    for found in _CONTENT.finditer(text):
        number, at = number + text.count("\n", at, found.start()), found.start()
        if not found[0].startswith("#"):
            lines.append((number, found[0].rstrip(_BLANKS)))
        if len(lines) > MAX_RECORD_ACTIONS + MAX_TAGS:
            raise InputError(
                f"{name}, line {number}: A record may have at most {MAX_RECORD_ACTIONS:,} actions."
            )
    return lines


def _add_tag(tags: dict[str, _Tag], key: str, tag: _Tag, *, after_actions: bool) -> None:
    if after_actions and (key in tags or key not in _DESCRIPTIVE):
        raise refusal("late-tag", tag=quoted(key))
    first = tags.setdefault(key, tag)
    if plain(first.value) != plain(tag.value):
        raise refusal("tag-twice", tag=quoted(key), line=first.line)
    # Checked at once, since the lines that follow a newer format's tag may make no sense here.
    version = re.search(r"[0-9]{1,9}", tag.value) if key == "format" else None
    if version and int(version[0]) > FORMAT_VERSION:
        raise refusal("newer-record", format=quoted(tag.value))


def _variant(tags: dict[str, _Tag], name: str) -> Variant:
    if "variant" not in tags:
        if key := misspelt_variant(tags):
            raise on_line(name, tags[key].line, refusal("misspelt-variant", tag=quoted(key)))
        raise on_line(name, 1, refusal("no-variant"))
    with at_line(name, tags["variant"].line):
        rules = variant_class(tags["variant"].value)
    settings = {key: tag for key, tag in tags.items() if key not in _RESERVED}
    given = ((key, unescaped(tag.value)) for key, tag in settings.items())
    try:
        return rules.with_options(rules.read_options(given, beside=_RESERVED))
    except InputError as error:
        blamed = [
            tag for key, tag in settings.items() if isinstance(error, OptionError) and error.is_about(key)
        ]
        raise refusal(
            "on-line", name=name, line=[tags["variant"], *blamed][-1].line, what=sentence_of(error)
        ) from None

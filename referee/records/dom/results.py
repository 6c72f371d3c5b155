"""The `Result` tag as people write it: "Won by Ana", "Ana 100, Ben 85", "100-85" or "1-0"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.messages import LANGUAGES, Message, say
from referee.records.dom.record import Record
from referee.records.names import distinct, unaccented
from referee.rules.notation import plain

_DRAW = re.compile(r"(a )?(draw|drawn|tie|tied)|empate|tablas|egalite|(match )?nul|nulle|1/2 ?- ?1/2")
_LOSES = re.compile(r"\b(lost|loses?|pierden?|perdio|perdieron|perd|perdent|perdu|battue?s?)\b")
_NUMBER = re.compile(r"(?:(?<![\w-])(?<![0-9] )-)?[0-9]{1,7}")
_Side = tuple[int, ...]


class StatedResult(NamedTuple):
    winners: tuple[int, ...] | None
    """None where it gives only scores."""
    scores: tuple[int, ...] | None
    """By seat."""


def stated_result(record: Record) -> StatedResult | None:
    """None if there is no such tag, or it says nothing that can be made out."""
    text, sides = unaccented(plain(record.tags.get("Result", ""))), record.new_game().teams
    if _DRAW.fullmatch(text):
        return StatedResult((), None)
    named, rest = _sides_named(text, record, sides)
    numbers = [int(each) for each in _NUMBER.findall(rest)]
    if _LOSES.search(rest) or not (named or len(numbers) == len(sides)):
        return None
    if len(numbers) != len(sides):
        return StatedResult(named[0] if len(named) == 1 or len(sides) == 2 else _joint(named), None)
    if not named and sorted(numbers) == [0] * (len(sides) - 1) + [1]:
        return StatedResult(sides[numbers.index(1)], None)
    if len(named) == len(sides):
        return StatedResult(None, _by_seat(named, numbers))
    if len(named) == 1 and len(sides) == 2:  # In "Ben won 100-85" the winner's score comes first.
        other = next(side for side in sides if side != named[0])
        return StatedResult(named[0], _by_seat([named[0], other], numbers))
    return StatedResult(_joint(named) or None, _by_seat(sides, numbers))


def _sides_named(text: str, record: Record, sides: Sequence[_Side]) -> tuple[list[_Side], str]:
    """In the order that they are first named, and the text without those names."""
    by_name = {unaccented(plain(name)): side for name, side in zip(record.team_names, sides, strict=False)}
    names = distinct(record.players)
    for side in sides:
        for seat in side:
            by_name |= {unaccented(say(Message("seat", {"number": seat}), each)): side for each in LANGUAGES}
    by_name |= {unaccented(plain(names[seat - 1])): side for side in sides for seat in side}
    longest_first = sorted(filter(None, by_name), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return list(dict.fromkeys(by_name[name] for name in pattern.findall(text))), pattern.sub("x", text)


def _joint(sides: Sequence[_Side]) -> tuple[int, ...]:
    return tuple(sorted(seat for side in sides for seat in side))


def _by_seat(sides: Sequence[_Side], scores: Sequence[int]) -> tuple[int, ...]:
    by_seat = {seat: score for side, score in zip(sides, scores, strict=True) for seat in side}
    return tuple(by_seat[seat] for seat in sorted(by_seat))

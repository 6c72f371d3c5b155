"""One action, to and from its line."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.records.dom.record import Closing
from referee.records.dom.tags import QUOTE, QUOTED_TEXT, escaped, unescaped
from referee.rules import (
    MEXICAN,
    Action,
    Adjust,
    Blocked,
    Cells,
    Contact,
    Draw,
    EndRound,
    NextRound,
    Out,
    Pass,
    Play,
    SeatAction,
    Shows,
    Skip,
    TimeUp,
)
from referee.rules.notation import TILE_PATTERN, plain, quoted, read_faces, read_tiles, write_faces
from referee.values import InputError, Tile, did_you_mean

_SEAT_WORDS: dict[str, Callable[[int], SeatAction]] = {"draw": Draw, "pass": Pass, "skip": Skip, "out": Out}
_CALLS: dict[str, Action] = {"round": NextRound(), "end": EndRound(), "blocked": Blocked(), "time": TimeUp()}
_CLOSINGS = {each.value: each for each in Closing}
_INFLECTIONS = {"draws": "draw", "passes": "pass", "skips": "skip", "show": "shows", "plays": "play"}

_NUMBER = "[0-9]{1,9}"
_CELL = rf"\(? ?([-+]? ?{_NUMBER}) ?, ?([-+]? ?{_NUMBER}) ?\)?"
_ACTOR = re.compile(rf"({_NUMBER}|start|found)(?:[.:)]? |(?=\[)|$)(.*)")
_PLAY = re.compile(rf"({TILE_PATTERN}) ?(.*)")
_ON = re.compile(rf"on ?(?:({TILE_PATTERN})|@ ?({_NUMBER}))(?: ?/ ?({_NUMBER}))?( ?end)?")
_AT = re.compile(rf"at ?{_CELL}(?: ?[,;] ?| |(?=\()){_CELL}")
_TRAIN = re.compile(rf"(.*?),? ?\b(?:train ?({_NUMBER}|{MEXICAN})|({MEXICAN})(?: train)?)")
_CLAIM = re.compile(rf"(.*?),? ?\b(?:muggins ?({_NUMBER})|(unclaimed))")
_MARKS = ("unsure", "waived", "overruled")
"""Words that may end a seat's action, each named as the field that it sets."""
_OF_ROUND = re.compile(rf"(.*?)(?:in |for )?round ({_NUMBER})")
_ADJUST = re.compile(rf"adjust ({_NUMBER}) ([-+]?) ?({_NUMBER})")
_NOTES = [
    re.compile(rf"([^#{QUOTE[1:-1]}]*+){quote}{QUOTED_TEXT}{quote}\s*(?:#.*)?") for quote in ('"', QUOTE)
]


def read_action(line: str) -> Action:
    """The action on a line such as `2 5-2 on 5-5`, which may end in a comment."""
    words = _words(line)
    if words.startswith("adjust"):
        return _read_adjustment(line.strip())
    if call := _CALLS.get(re.sub(rf"^(next )?round( {_NUMBER})?$", "round", words)):
        return call
    actor = _ACTOR.fullmatch(words)
    if actor is None:
        raise InputError(_not_an_action(words))
    rest = actor[2]
    marks: dict[str, Any] = {}
    while (last := rest.rpartition(" "))[0] and last[2] in _MARKS:
        rest, marks[last[2]] = last[0], True
    if not rest:
        raise InputError(f"{quoted(words)} needs an action after it, as in 1 6-4 or 1 pass.")
    if actor[1].isdigit():
        action = _read_seat_action(int(actor[1]), rest)
    else:
        action = replace(_read_play(None, rest), found=actor[1] == "found")
    for mark in marks:
        if not hasattr(action, mark):
            raise InputError(f"'{mark}' cannot follow a {action.kind}.")
    return replace(action, **marks)


def _read_seat_action(seat: int, words: str) -> SeatAction:
    verb, _, tiles = words.replace("[", " [", 1).strip().partition(" ")
    verb = verb.removesuffix(":")
    verb = _INFLECTIONS.get(verb, verb)
    if verb == "play" and tiles:
        return _read_play(seat, tiles.strip())
    if verb == "shows":
        late = _OF_ROUND.fullmatch(tiles)
        return Shows(seat, read_tiles(late[1] if late else tiles), round=int(late[2]) if late else None)
    if verb in _SEAT_WORDS:
        if tiles:
            raise InputError(f"Only 'overruled' may follow '{verb}', not {quoted(tiles)}.")
        return _SEAT_WORDS[verb](seat)
    if verb.isalpha() and verb != "wild":
        hint = did_you_mean(verb[:40], [*_SEAT_WORDS, "shows", "wild"])
        raise InputError(f"{quoted(verb)} is neither a tile nor an action: {hint}")
    return _read_play(seat, words)


def read_closing(line: str) -> Closing | None:
    return _CLOSINGS.get(_words(line))


def _words(line: str) -> str:
    return plain(line.partition("#")[0]).rstrip(".:; ")


def _not_an_action(words: str) -> str:
    first = re.split("[ :=]", words)[0]
    hint = did_you_mean(first[:40], [*_CALLS, *_CLOSINGS, "start", "found", "adjust"])
    if first in ("variant", "players"):
        hint = 'write a tag between brackets, as in [Variant "all-fives"].'
    elif not hint.endswith("?") or first in _CALLS | _CLOSINGS:
        hint = "begin with the seat's number, as in 1 6-4 on 6-6."
    return f"{quoted(words)} is not an action: {hint}"


def _read_play(seat: int | None, words: str) -> Play:
    play = _PLAY.fullmatch(words)
    if play is None:
        raise InputError(f"{quoted(words)} is not a tile: write one as 6-4, or wild.")
    read, place = Play(seat, read_faces(play[1])), play[2]
    if claim := _CLAIM.fullmatch(place):
        read, place = (
            replace(read, muggins=int(claim[2]) if claim[2] else None, unclaimed=bool(claim[3])),
            claim[1],
        )
    if train := _TRAIN.fullmatch(place):
        owner = train[2] or train[3]
        read, place = replace(read, train=MEXICAN if owner == MEXICAN else int(owner)), train[1]
    contact = None
    cells: Cells | None = None
    if on := _ON.fullmatch(place):
        target = Tile.of(read_faces(on[1])) if on[1] else int(on[2])
        contact = Contact(target, int(on[3]) if on[3] else None, end=bool(on[4]))
    elif at := _AT.fullmatch(place):
        x1, y1, x2, y2 = (int(number.replace(" ", "")) for number in at.groups())
        cells = (x1, y1), (x2, y2)
    elif place:
        raise InputError(
            f"{quoted(place)} is not a place: write on 6-6, on 6-6 end, on @7/6 or at 0,0 1,0, "
            "and then nothing but train 2, train mexican, muggins 2, unclaimed or 'overruled'."
        )
    return replace(read, contact=contact, cells=cells)


def _read_adjustment(line: str) -> Adjust:
    noted = next(filter(None, (pattern.fullmatch(line) for pattern in _NOTES)), None)
    numbers = _ADJUST.fullmatch(plain(noted[1] if noted else line.partition("#")[0]))
    if numbers is None:
        raise InputError(f'{quoted(line)} is not an adjustment: write one as adjust 2 +5 "a note".')
    return Adjust(int(numbers[1]), int(numbers[2] + numbers[3]), unescaped(noted[2]) if noted else "")


def write_action(action: Action) -> str:
    match action:
        case Play():
            actor = "found" if action.found else str(action.seat or "start")
            words = [actor, write_faces(action.faces), *_place(action), *_asides(action)]
        case Shows():
            words = [str(action.seat), action.kind, *map(str, action.tiles)]
            words += ["round", str(action.round)] if action.round else []
        case Draw() | Pass() | Skip() | Out():
            words = [str(action.seat), action.kind]
        case Adjust():
            note = f' "{escaped(action.note)}"' if action.note else ""
            return f"adjust {action.seat} {action.points:+}{note}"
        case _:
            return next(word for word, call in _CALLS.items() if call == action)
    return " ".join([*words, *(mark for mark in _MARKS if getattr(action, mark, False))])


def _asides(play: Play) -> list[str]:
    train = [] if play.train is None else ["train", str(play.train)]
    claim = ["unclaimed"] * play.unclaimed if play.muggins is None else ["muggins", str(play.muggins)]
    return train + claim


def _place(play: Play) -> list[str]:
    if play.cells:
        return ["at", *(f"{x},{y}" for x, y in play.cells)]
    if contact := play.contact:
        target = f"@{contact.tile}" if isinstance(contact.tile, int) else str(contact.tile)
        half = "" if contact.value is None else f"/{contact.value}"
        return ["on", target + half, *(["end"] if contact.end else [])]
    return []

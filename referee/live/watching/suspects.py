"""Fouls that there was not evidence enough to call. Nobody puts a legal tile right, so that bears one out."""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from referee.geometry import shift_between
from referee.live.watching.board import Trial
from referee.live.watching.fouls import is_available
from referee.live.watching.links import SLID_HALVES
from referee.live.watching.moment import Moment
from referee.live.watching.readings import may_be_misread
from referee.live.watching.scene import Seen
from referee.records.events import Entry
from referee.values import ENOUGH_VIEWS

LEAST_CONFIDENCE = 0.7
TURNED_VIEWS = 2
"""So few sure views will do if the same tile is then seen turned round, which bears out its faces."""
GONE_SECONDS = 1.5
"""A tile that was only covered or slid is found again sooner."""


class Suspect(NamedTuple):
    seen: Seen
    """Its latest plain reading."""
    tracked_at: float
    pips_in_doubt: float


class Suspects:
    def __init__(self) -> None:
        self._seen: dict[int, Suspect] = {}
        """By track."""

    def forget(self) -> None:
        self._seen = {}

    def note(self, moment: Moment, pending: Iterable[Seen]) -> None:
        """Of the moves that await a ruling, and the last play if it was ruled on at a glance."""
        links, at = moment.links, moment.scene.snapshot.at or 0
        doubted = [
            seen
            for entry in moment.now.laid[-1:]
            if (seen := links.seen.get(entry.id)) and seen.faces != entry.faces
            if not (entry.corrected or links.is_proven(entry))
        ]
        suspects = {seen.id: seen for seen in pending}
        suspects |= {seen.id: seen.read_as(seen.faces, unsure=True) for seen in doubted}
        self._seen = {track: each for track, each in self._seen.items() if track not in moment.scene.tiles}
        self._seen |= {
            track: Suspect(seen, at, _pips_in_doubt(moment, seen))
            for track, seen in suspects.items()
            if _is_plain(moment, seen)
        }

    def call_those_put_right(self, moment: Moment, log: Callable[[Moment, Seen, Trial], object]) -> None:
        for track, (suspect, tracked_at, pips) in list(self._seen.items()):
            tiles = moment.scene.tiles.values()
            is_elsewhere = (
                suspect.sighting.hidden
                and suspect.is_proven
                and any(s.id > track and s.tile == suspect.tile for s in tiles)
            )
            if track in moment.scene.tiles and not is_elsewhere:
                continue
            there = _in_its_place(tiles, suspect)
            if any(_may_be(each, suspect, pips) for each in there):
                del self._seen[track]
            elif (moment.scene.snapshot.at or 0) > tracked_at + GONE_SECONDS or any(
                each.id > track and each.sighting.reach and not each.is_faint for each in tiles
            ):
                del self._seen[track]
                if suspect.sighting.views >= ENOUGH_VIEWS or any(_is_turned(each, suspect) for each in there):
                    _call(moment, suspect, log)


def call_if_a_glint_cleared_it(moment: Moment, entry: Entry, turned: Seen) -> None:
    """A play that has been turned round was a foul, if it now fits its neighbour as that was once read."""
    parent = moment.parent_of(entry)
    readings = moment.links.readings.get(parent.id) if parent and not parent.corrected else None
    if not (parent and readings) or entry.corrected or turned.sighting.unsure:
        return
    for faces in readings.ever_sure - {parent.faces}:
        trial = moment.board_at(moment.if_it_were(parent, faces)).trial(turned)
        fits = trial and trial.legal and trial.play.faces != entry.faces
        if fits and moment.fouled_if_it_were(parent, faces) == {entry.id}:
            moment.writer.revise(parent.id, faces=faces, unsure=True)
            return


def _is_plain(moment: Moment, seen: Seen) -> bool:
    sighting = seen.sighting
    views = ENOUGH_VIEWS if sighting.unsure else TURNED_VIEWS
    is_read = sighting.views >= views and sighting.confidence >= LEAST_CONFIDENCE
    is_a_tile = sighting.reach and not (seen.is_faint or seen.may_be_a_back)
    return bool(is_a_tile) and is_read and is_available(moment, seen.faces)


def _in_its_place(tiles: Iterable[Seen], suspect: Seen) -> list[Seen]:
    """The tiles that have since been found where it lay, each with its halves in the suspect's order."""
    later = (each.aligned_with(suspect.pose) for each in tiles if each.id > suspect.id)
    return [each for each in later if shift_between(each.pose, suspect.pose) < SLID_HALVES]


def _is_turned(seen: Seen, suspect: Seen) -> bool:
    return not seen.sighting.unsure and seen.faces != seen.turned().faces == suspect.faces


def _pips_in_doubt(moment: Moment, seen: Seen) -> float:
    if moment.board.has_trains or not seen.is_proven:
        return inf
    return 1 if moment.was_read_late(seen) else 0


def _may_be(seen: Seen, suspect: Seen, pips: float) -> bool:
    """Whether it may be the same tile, slid along, marked or read anew, and not turned round or swapped."""
    is_alike = seen.faces == suspect.faces or may_be_misread(seen.faces, suspect.faces, pips)
    return is_alike or seen.sighting.unsure


def _call(moment: Moment, suspect: Seen, log: Callable[[Moment, Seen, Trial], object]) -> None:
    writer, links, before = moment.writer, moment.links, {entry.id for entry in moment.now.fouls}
    last = moment.now.laid[-1] if moment.now.laid else None
    if last and last.id in links.readings and links.readings[last.id].latest.id == suspect.id:
        if moment.plays_lost_if_it_were(last, suspect.faces) > 0:
            writer.revise(last.id, faces=suspect.faces)
    elif (trial := moment.board.trial(suspect)) and not trial.legal:
        log(moment, suspect, trial)
    for move in {entry.id for entry in moment.now.fouls} - before:
        writer.take_back(move)
        links.unlink(move)

"""Brings the log up to date with each snapshot of the table."""

import cmath
from dataclasses import replace
from math import radians

from referee.live.table import Table
from referee.live.watching.camera import Camera
from referee.live.watching.changes import log_places
from referee.live.watching.direction import Direction
from referee.live.watching.links import Links
from referee.live.watching.moment import Moment
from referee.live.watching.plays import Plays
from referee.live.watching.questions import Questions
from referee.live.watching.rounds import Rounds
from referee.live.watching.scene import Scene
from referee.live.watching.seating import Seating
from referee.live.writer import Writer
from referee.rules import Shows
from referee.values import Advice, Faces, Sighting, Snapshot, Tile

# If the whole layout has turned this far while nothing was watching, it was the camera that turned.
TURNED_DEGREES = 45
GAP_SECONDS = 2.5


class Watcher:
    """The log is the truth, so a new watcher on the same table carries on where the last one stopped.

    With `can_ask` false there is nobody to answer questions.
    """

    def __init__(self, table: Table, camera: Camera | None = None, *, can_ask: bool = True) -> None:
        self._table, self._camera, self._can_ask = table, camera, can_ask
        self._snapshot: Snapshot | None = None
        self._watched_since = 0.0
        self._game: str | None = None
        self._taught: set[tuple[int, Faces]] = set()
        self._links, self._seating = Links(), Seating()
        self._questions = Questions(review=self._judge)
        self._plays = Plays(self._questions)
        self._rounds, self._direction = Rounds(self._plays), Direction(self._plays.history)

    def see(self, snapshot: Snapshot) -> None:
        with self._table.writing(snapshot.at, snapshot.photo) as writer:
            last, self._snapshot = self._snapshot, snapshot
            if not last or _is_dark(last) or (snapshot.at or 0) > (last.at or 0) + GAP_SECONDS:
                self._watched_since = snapshot.at or 0
            ruled = self._judge(writer)
            layout = [seen.sighting for seen in self._links.seen.values()]
        # Encoding a picture must not delay the verdict.
        if ruled and self._camera and self._table.keeps_pictures and (jpeg := self._camera.picture(layout)):
            with self._table.writing() as writer:
                for move in ruled:
                    writer.attach_picture(move, jpeg)

    def finish(self) -> None:
        """The input has ended: rule on whatever was waiting, and settle a proposed end of the round."""
        if snapshot := self._snapshot:
            with self._table.writing(snapshot.at, snapshot.photo) as writer:
                self._judge(writer, is_last=True)

    def _judge(self, writer: Writer, is_last: bool = False) -> list[int]:
        """The answer is the ids of the plays that were ruled on."""
        snapshot, sheet = self._snapshot, writer.state.sheet
        if snapshot is None:
            return []
        if (
            sheet is None
            or sheet.stopped
            or (Advice.MORE_LIGHT in snapshot.advice and not snapshot.sightings)
        ):
            _show(writer, snapshot)
            return []
        scene, links, seq = Scene(snapshot), self._links, writer.state.seq
        moment = Moment(
            writer, scene, links, self._seating, self._camera, self._can_ask, self._watched_since, is_last
        )
        (links.update if self._game == sheet.start.game else links.forget)(scene, sheet.now)
        self._seating.update(writer, snapshot)
        if self._game is None and abs(cmath.phase(links.carried.turn)) > radians(TURNED_DEGREES):
            self._seating.turn(writer, links.carried.turn)
        known = set(links.seen) if self._game == sheet.start.game else set()
        self._rounds.follow(moment)
        known &= known if writer.sheet.start.game == sheet.start.game else set()
        self._game = writer.sheet.start.game
        if ruled := [move for move in links.seen if move not in known | links.found_again]:
            self._direction.follow(moment)
        if writer.state.seq != seq or links.found_again:
            log_places(moment)
        self._questions.withdraw_lapsed(moment)
        self._teach_the_camera(moment)
        _show(writer, replace(snapshot, sightings=_with_their_moves(moment)))
        return ruled

    def _teach_the_camera(self, moment: Moment) -> None:
        for entry in moment.now.laid:
            seen = moment.links.seen.get(entry.id) if entry.corrected else None
            if self._camera and seen and seen.faces != entry.faces and not seen.sighting.hidden:
                if (seen.id, entry.faces) not in self._taught:
                    self._camera.correct(seen.read_as(entry.faces, unsure=False).sighting)
                self._taught.add((seen.id, entry.faces))


def _is_dark(snapshot: Snapshot) -> bool:
    return Advice.MORE_LIGHT in snapshot.advice and Advice.NO_TILES in snapshot.advice


def _with_their_moves(moment: Moment) -> tuple[Sighting, ...]:
    """Pages are told the value of a tile only if it has been played or shown."""
    moves = {seen.id: move for move, seen in moment.links.seen.items()}
    shown: dict[Tile, int] = {}
    for entry in moment.now.entries_back():
        if entry.is_laid or entry.round != moment.now.round:
            break
        if entry.counts and isinstance(entry.action, Shows):
            shown |= dict.fromkeys(entry.action.tiles, entry.id)
    lying = [*moment.links.seen.values(), *moment.links.unlinked]
    return tuple(replace(seen.sighting, move=moves.get(seen.id) or shown.get(seen.tile)) for seen in lying)


def _show(writer: Writer, snapshot: Snapshot) -> None:
    """Pages hear of a snapshot only if it would look different to them."""

    def look_of(each: Snapshot | None) -> object:
        return each and (
            each.size,
            each.advice,
            [(s.move, s.unsure, s.hidden, [round(n / 4) for n in s.middle]) for s in each.sightings],
        )

    if look_of(snapshot) != look_of(writer.state.snapshot):
        writer.show(snapshot)

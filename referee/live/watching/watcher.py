"""Reconciles each settled view of the table with the log."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

from referee.live.table import Table
from referee.live.watching.camera import Camera
from referee.live.watching.direction import propose_direction
from referee.live.watching.logged import Condition, condition_of, find_logged
from referee.live.watching.look import Look
from referee.live.watching.mending import mend
from referee.live.watching.moves import Moves
from referee.live.watching.readings import weigh_readings
from referee.live.watching.rounds import Rounds
from referee.live.watching.scene import Scene
from referee.live.watching.seats import Chairs
from referee.live.watching.strays import Stray, Strays
from referee.live.writer import Writer
from referee.records.events import Entry
from referee.values import Advice, Reach, Sighting, Snapshot

# A tile may be seen a view or two after the arm that laid it has gone.
ARMS_REMEMBERED_SECONDS = 8.0


class Watcher:
    """The log is the truth, so a new watcher on the same table carries on where the last one stopped.

    With `can_ask` false there is nobody to answer questions, and it goes on with its best guess.
    """

    def __init__(self, table: Table, camera: Camera | None = None, *, can_ask: bool = True) -> None:
        self._table, self._camera, self._can_ask = table, camera, can_ask
        self.wants_another_look = False
        """True while a later view of the same table would help: send one even if nothing changes."""
        self._snapshot: Snapshot | None = None
        self._reaches: list[Reach] = []
        self._strays = Strays()
        self._chairs = Chairs(())
        self._asked: list[Stray] = []
        self._rounds = Rounds()

    def see(self, snapshot: Snapshot) -> None:
        with self._table.writing(snapshot.at, snapshot.photo, snapshot.plane) as writer:
            writer.show(snapshot)
            blind = not snapshot.sightings and Advice.MORE_LIGHT in snapshot.advice
            ruled = [] if blind else self._reconcile(writer, snapshot, self._camera)
            now = writer.state.now
            writer.show(_with_moves(snapshot, (*now.laid, *now.loose) if now else ()))
            layout = [point for entry in (*now.laid, *now.fouls) for point in entry.pose or ()] if now else []
        # Encoding a picture must not delay the verdict.
        if ruled and self._camera and self._table.keeps_pictures and (jpeg := self._camera.picture(layout)):
            with self._table.writing() as writer:
                for move in ruled:
                    writer.attach_picture(move, jpeg)

    def finish(self) -> None:
        """The input has ended: rule on whatever was in doubt, and settle a proposed end of the round."""
        if snapshot := self._snapshot:
            with self._table.writing(snapshot.at, snapshot.photo, snapshot.plane) as writer:
                self._reconcile(writer, replace(snapshot, reaches=()), None, last=True)

    def _review(self, writer: Writer) -> None:
        """Look at the last view again, now that a question about it has been answered."""
        if self._snapshot:
            self._reconcile(writer, replace(self._snapshot, reaches=()), None)

    def _reconcile(
        self, writer: Writer, snapshot: Snapshot, camera: Camera | None, last: bool = False
    ) -> list[int]:
        """The answer is the ids of the plays that were ruled on."""
        self.wants_another_look = False
        if not snapshot.sightings and self._snapshot:
            snapshot = replace(snapshot, plane=self._snapshot.plane)  # No tiles, so no scale of its own.
        self._snapshot = snapshot
        if writer.state.sheet is None or writer.sheet.stopped:
            return []
        if self._chairs.seats != writer.state.seats:
            self._chairs = Chairs(writer.state.seats)
        look = Look(writer, Scene(snapshot), camera, self._chairs, self._can_ask, last, self._reaches)
        moves = self._judge(look)
        self.wants_another_look = look.wants_another and not last
        used = {stray.reach for stray, _ in moves.ruled} | self._strays.reaches
        since = (snapshot.at or 0) - ARMS_REMEMBERED_SECONDS
        reaches = snapshot.reaches if moves.ruled else (*self._reaches, *snapshot.reaches)
        self._reaches = [r for r in reaches if r not in used and r.ended > since]
        return [entry.id for _, entry in moves.ruled]

    def _judge(self, look: Look) -> Moves:
        rounds = self._rounds
        matching = find_logged(look, self._strays.still_there(look.scene))
        condition = condition_of(look, matching, rounds.cleared)
        in_play = condition is Condition.INTACT
        if in_play:
            others = mend(look, matching)
        else:
            others = look.scene.tiles if condition is Condition.CLEARED else matching.others
        strays = self._strays.follow(look, others, matching.motion)
        moves = Moves(look, strays, self._review)
        if in_play or (condition is Condition.CLEARED and rounds.see_cleared(look, matching, strays)):
            weigh_readings(look, strays)
            rounds.play_on(look, strays, moves)
        if moves.ruled:
            propose_direction(look)
        if look.last:
            rounds.settle(look)
        for stray, _ in moves.ruled:
            self._strays.forget(stray)
        self._withdraw_lapsed_questions(look, strays)
        return moves

    def _withdraw_lapsed_questions(self, look: Look, strays: list[Stray]) -> None:
        for stray in self._asked:
            if stray.question and stray not in strays:
                look.writer.withdraw_question(stray.question)
                stray.question = None
        self._asked = [stray for stray in strays if stray.question]


def _with_moves(snapshot: Snapshot, plays: Sequence[Entry]) -> Snapshot:
    def move_at(sighting: Sighting) -> int | None:
        for entry in plays:
            if pose := entry.pose:
                (x1, y1), (x2, y2) = pose
                if dist(sighting.middle, ((x1 + x2) / 2, (y1 + y2) / 2)) < dist(*pose) / 2:
                    return entry.id
        return None

    return replace(
        snapshot, sightings=tuple(replace(each, move=move_at(each)) for each in snapshot.sightings)
    )

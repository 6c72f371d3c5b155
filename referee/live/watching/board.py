"""The layout as it lies on the table, and what a new tile would be as a play."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

from referee.geometry import (
    Face,
    Motion,
    Touch,
    cells_of,
    middle_of,
    overlaps,
    pointing,
    reversed_pose,
    touches,
)
from referee.live.watching.scene import Seen
from referee.records.rulings import swapped
from referee.rules import MEXICAN, Contact, Game, Grid, Line, Play, Reason
from referee.values import Pose

# A tile that lies this close to halfway between two cells gets the benefit of the doubt.
CELL_DOUBT_HALVES = 0.15
# A hub's rim keeps tiles off the engine, and a slanting toe stands off its foot.
ENGINE_REACH_HALVES, DOUBLE_REACH_HALVES = 2.0, 1.0
TOE_HALVES = 2.4
"""The most from a double's middle to the near half of a tile that is meant for it."""
JOINED_HALVES = 3.6
"""The most from a tile's middle to that of the tile that it joined."""
# Tiles on a table cannot do these things, so such a ruling means only that the cells were misjudged.
_IMPOSSIBLE = (Reason.CELL_TAKEN, Reason.NOT_TOUCHING)


@dataclass(frozen=True)
class Trial:
    """A sighting as a play by whoever is to move."""

    play: Play
    pose: Pose
    """In the order of the play's faces."""
    legal: bool
    firm: bool = True
    """It touches the layout. Otherwise it only lies near it."""
    others: tuple["Trial", ...] = ()
    """The other legal joins that it makes."""


@dataclass(frozen=True)
class Board:
    game: Game
    poses: tuple[Pose | None, ...] = ()
    """One for each tile of the game's layout, in the order of its faces."""

    def trial(self, seen: Seen) -> Trial | None:
        """None for a tile that lies apart, or where another is laid."""
        if not self.poses:
            cells = cells_of(seen.pose, ()) if isinstance(self.game.layout, Grid) else None
            return self._tried(Play(self._mover, seen.faces, cells=cells), seen.pose)
        if any(pose and overlaps(seen.pose, pose) for pose in self.poses):
            return None
        around = self._around(lambda n, pose: touches(seen.pose, pose) + self._pointing(seen.pose, n, pose))
        if not around:
            return self._by_a_double(seen) or self._apart(seen)
        around.sort(key=lambda each: each[1].looseness)
        if isinstance(self.game.layout, Grid):
            return self._on_the_grid(seen, firm=any(touch.firm for _, touch in around))
        joined = self._on_the_line(seen, around)
        is_meant = joined.legal or (joined.firm and self._is_at_an_end(joined.play.contact))
        loose = None if is_meant else self._by_a_double(seen) or self._apart(seen)
        return loose if loose and loose.legal else joined

    @cached_property
    def has_trains(self) -> bool:
        return any(end.train for end in self.game.layout.open_ends)

    def by(self, seat: int, play: Play) -> list[Play]:
        """The play as this seat's, on each train where that is legal once those before have been skipped."""
        game = self.game
        for skip in game.skips_before(seat):
            game = game.apply(skip).game
        plays = (replace(each, seat=seat) for each in self.on_each_train(play))
        return [each for each in plays if game.apply(each).ruling.legal]

    def on_each_train(self, play: Play) -> list[Play]:
        """A tile on the engine might start any train that has not started."""
        starts = play.contact and play.contact.tile == 1 and not play.train
        trains = [end.train for end in self.game.layout.open_ends if starts and end.tile == 1 and end.train]
        return [replace(play, train=train) for train in trains] or [play]

    def with_tile(self, play: Play, pose: Pose) -> "Board":
        """The board once this tile lies on it, legal or not. It scores nothing and moves no turn."""
        game, ruling, _ = self.game.apply(replace(play, found=True))
        turned = ruling.placed is not None and ruling.placed.faces != play.faces
        return Board(game, (*self.poses, reversed_pose(pose) if turned else pose))

    @property
    def _mover(self) -> int | None:
        """An engine is nobody's: no camera can tell one from a hand from one that was kept out."""
        return None if self.game.may_lead_from_stock else self.game.presumed_seat

    def _around(self, relation: Callable[[int, Pose], list[Touch]]) -> list[tuple[int, Touch]]:
        poses = enumerate(self.poses, start=1)
        return [(number, touch) for number, pose in poses if pose for touch in relation(number, pose)]

    def _pointing(self, pose: Pose, number: int, other: Pose) -> list[Touch]:
        reach = ENGINE_REACH_HALVES if number == 1 else DOUBLE_REACH_HALVES
        return pointing(pose, other, reach) if number in self._awaiting else []

    @cached_property
    def _awaiting(self) -> set[int]:
        """The doubles that are waiting for their tiles."""
        return {end.tile for end in self.game.layout.open_ends if end.due or (end.train and end.tile == 1)}

    def _by_a_double(self, seen: Seen) -> Trial | None:
        """A toe that points past its foot, or at one whose place was only guessed."""
        feet = (
            (end, self.poses[end.tile - 1]) for end in self.game.layout.open_ends if end.due and end.tile > 1
        )
        for end, middle in ((end, middle_of(pose)) for end, pose in feet if pose):
            toe = min((seen, seen.turned()), key=lambda way: dist(way.pose[0], middle))
            if dist(toe.pose[0], middle) < TOE_HALVES:
                return self._tried(Line.play_on(self._mover, toe.faces, end), toe.pose, firm=False)
        return None

    def _apart(self, seen: Seen) -> Trial | None:
        """The Mexican train may start anywhere. If a seat's train was taken for it, they swap names later."""
        free = {end.train: end for end in self.game.layout.open_ends if end.tile == 1 and end.train}
        end = free.get(MEXICAN) or (
            next(iter(free.values()), None) if self._is_mexican_at_the_hub() else None
        )
        if not (end and seen.faces and end.value in seen.faces):
            return None
        seen = seen if seen.faces[0] == end.value else seen.turned()
        trial = self._tried(Line.play_on(self._mover, seen.faces, end), seen.pose, firm=False)
        return trial if trial.legal else None

    def _is_mexican_at_the_hub(self) -> bool:
        lying = zip(self.game.layout.tiles, self.poses, strict=True)
        first, engine = next((pose for placed, pose in lying if placed.train == MEXICAN), None), self.poses[0]
        return bool(first and engine and pointing(first, engine, ENGINE_REACH_HALVES))

    def _tried(self, play: Play, pose: Pose, firm: bool = True) -> Trial:
        """A seat is only ever inferred, so a play that would be legal for any of them is no foul."""
        ruling = self.game.apply(play).ruling
        legal = ruling.legal
        if not legal and self.has_trains and self._is_at_an_end(play.contact):
            legal = any(self.by(seat, play) for seat in self.game.seats)
            # A first turn may have ended unseen, and everybody else have passed since.
            legal |= ruling.reason == Reason.OWN_TRAIN_FIRST and self._is_legal_but_for_its_seat(play)
        return Trial(play, pose, legal, firm)

    def _is_legal_but_for_its_seat(self, play: Play) -> bool:
        faces, ends = play.faces, self.game.due_ends() or self.game.layout.open_ends
        return any(
            faces and play == Line.play_on(play.seat, faces, end) and faces[0] == end.value for end in ends
        )

    def _on_the_line(self, seen: Seen, around: list[tuple[int, Touch]]) -> Trial:
        """A legal join stands whatever else the tile brushes. A foul is named for the end that was meant."""
        trials = [self._joined(seen, number, touch) for number, touch in around]
        at_an_end = [trial for trial in trials if self._is_at_an_end(trial.play.contact)]
        meant = [trial for trial in at_an_end if trial.firm] or at_an_end
        # A tile that touches an end with the wrong half is not saved by the other half lying near it.
        legal = [trial for trial in trials if trial.legal and (trial.firm or trial in meant)]
        firm = [trial for trial in (*meant, *trials) if trial.firm]
        best = (sorted(legal, key=lambda trial: not trial.firm) or firm or meant or trials)[0]
        return replace(best, others=tuple(each for each in legal if each.play != best.play))

    def _joined(self, seen: Seen, number: int, touch: Touch) -> Trial:
        faces, pose = seen.faces, seen.pose
        if touch.half == 1:
            faces, pose = swapped(faces), reversed_pose(pose)
        return self._tried(Play(self._mover, faces, self._contact(number, touch)), pose, touch.firm)

    def _contact(self, number: int, touch: Touch) -> Contact:
        other = self.game.layout.tiles[number - 1].faces
        value = other[touch.other_half] if other else None
        return Contact(number, value, self._is_spinners_end(number, touch.other_face))

    def _is_at_an_end(self, contact: Contact | None) -> bool:
        return contact is not None and any(
            contact.tile in (end.tile, *end.aliases) and contact.value in (None, *end.values)
            for end in self.game.layout.open_ends
        )

    def _is_spinners_end(self, number: int, face: Face) -> bool:
        """Its sides are the first face that was covered and the one opposite, however it lies."""
        layout, spinner = self.game.layout, self.poses[number - 1]
        if not (isinstance(layout, Line) and layout.spinner == number and spinner):
            return False
        first = next(self._joined_to(number), None)
        between = touches(first, spinner) if first else []
        return bool(between) and (between[0].other_face is Face.END) != (face is Face.END)

    def _joined_to(self, number: int) -> Iterator[Pose | None]:
        for placed, pose in zip(self.game.layout.tiles, self.poses, strict=True):
            on = placed.contact.tile if placed.contact else None
            if placed.number == number and isinstance(on, int):
                yield self.poses[on - 1]
            elif on == number:
                yield pose

    def _on_the_grid(self, seen: Seen, firm: bool) -> Trial | None:
        laid = [
            (pose, placed.cells)
            for placed, pose in zip(self.game.layout.tiles, self.poses, strict=True)
            if pose and placed.cells
        ]
        axis = complex(*seen.pose[1]) - complex(*seen.pose[0])
        nudges = (Motion(slide=CELL_DOUBT_HALVES * axis * way) for way in (0, 1, -1, 1j, -1j))
        places = dict.fromkeys(cells_of(nudge.carry(seen.pose), laid) for nudge in nudges)
        plays = [Play(self._mover, seen.faces, cells=cells) for cells in places]
        reasons = {play: self.game.apply(play).ruling.reason for play in plays}
        possible = [play for play in plays if reasons[play] not in _IMPOSSIBLE]
        best = min(possible, key=lambda play: reasons[play] is not None, default=None)
        return Trial(best, seen.pose, reasons[best] is None, firm) if best else None

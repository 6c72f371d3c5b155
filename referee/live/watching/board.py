"""The layout as it lies on the table, and what a new tile would be as a play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.geometry import Face, Motion, Touch, cells_of, overlaps, reversed_pose, touches
from referee.live.watching.scene import Seen
from referee.records.rulings import swapped
from referee.rules import Contact, Game, Grid, Line, Play, Reason
from referee.values import Pose

# A tile that lies this close to halfway between two cells gets the benefit of the doubt.
CELL_DOUBT_HALVES = 0.15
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


@dataclass(frozen=True)
class Board:
    game: Game
    poses: tuple[Pose | None, ...] = ()
    """One for each tile of the game's layout, in the order of its faces."""

    def trial(self, seen: Seen) -> Trial | None:
        """None for a tile that lies apart."""
        if not self.poses:
            cells = cells_of(seen.pose, ()) if isinstance(self.game.layout, Grid) else None
            return self._tried(Play(self._mover, seen.faces, cells=cells), seen.pose)
        around = [
            (number, touch)
            for number, pose in enumerate(self.poses, start=1)
            if pose
            for touch in touches(seen.pose, pose)
        ]
        if not around or any(
            overlaps(seen.pose, self.poses[number - 1] or seen.pose) for number, _ in around
        ):
            return None
        around.sort(key=lambda each: each[1].looseness)
        if isinstance(self.game.layout, Grid):
            return self._on_the_grid(seen, firm=any(touch.firm for _, touch in around))
        return self._on_the_line(seen, around)

    def by_seat(self, play: Play, seat: int) -> Play:
        return replace(play, seat=seat)

    def with_tile(self, play: Play, pose: Pose) -> "Board":
        """The board once this tile lies on it, legal or not. It scores nothing and moves no turn."""
        game, ruling, _ = self.game.apply(replace(play, found=True))
        turned = ruling.placed is not None and ruling.placed.faces != play.faces
        return Board(game, (*self.poses, reversed_pose(pose) if turned else pose))

    @property
    def _mover(self) -> int | None:
        return None if self.game.leads_from_stock else self.game.presumed_seat

    def _tried(self, play: Play, pose: Pose, firm: bool = True) -> Trial:
        return Trial(play, pose, self.game.apply(play).ruling.legal, firm)

    def _on_the_line(self, seen: Seen, around: list[tuple[int, Touch]]) -> Trial:
        """A legal join stands whatever else the tile brushes. A foul is named for the end that was meant."""
        trials = [self._joined(seen, number, touch) for number, touch in around]
        at_an_end = [trial for trial in trials if self._is_at_an_end(trial.play.contact)]
        meant = [trial for trial in at_an_end if trial.firm] or at_an_end
        # A tile that touches an end with the wrong half is not saved by the other half lying near it.
        legal = [trial for trial in trials if trial.legal and (trial.firm or trial in meant)]
        firm = [trial for trial in (*meant, *trials) if trial.firm]
        return (sorted(legal, key=lambda trial: not trial.firm) or firm or meant or trials)[0]

    def _joined(self, seen: Seen, number: int, touch: Touch) -> Trial:
        faces, pose = seen.faces, seen.pose
        if touch.half == 1:
            faces, pose = swapped(faces), reversed_pose(pose)
        other = self.game.layout.tiles[number - 1].faces
        value = other[touch.other_half] if other else None
        contact = Contact(number, value, self._is_spinners_end(number, touch.other_face))
        return self._tried(Play(self._mover, faces, contact), pose, touch.firm)

    def _is_at_an_end(self, contact: Contact | None) -> bool:
        return contact is not None and any(
            contact.tile in (end.tile, *end.aliases) and contact.value in (None, end.value)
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

"""One snapshot, beside the log and all else that it is judged by."""

from dataclasses import dataclass, replace

from referee.geometry import side_by_side, touches
from referee.live.watching.board import Board
from referee.live.watching.camera import Camera
from referee.live.watching.links import Links
from referee.live.watching.scene import Scene, Seen
from referee.live.watching.seating import Seating
from referee.live.writer import Writer
from referee.records.events import Amendment, Entry
from referee.records.rehearing import amend
from referee.records.rulings import with_action
from referee.records.scoresheet import Position
from referee.rules import Game, Play
from referee.values import READ_LATE_SECONDS, Faces


@dataclass(frozen=True)
class Moment:
    writer: Writer
    scene: Scene
    links: Links
    seating: Seating
    camera: Camera | None
    can_ask: bool
    watched_since: float
    """When the camera last came back, or began."""
    is_last: bool
    """No later snapshot will come to clear up a doubt."""

    @property
    def now(self) -> Position:
        return self.writer.now

    @property
    def game(self) -> Game:
        return self.writer.game

    @property
    def can_wait(self) -> bool:
        """Whether the same table will be seen again, which a photo does not allow."""
        return not (self.scene.is_photo or self.is_last)

    @property
    def board(self) -> Board:
        return self.board_at(self.now)

    def board_at(self, position: Position) -> Board:
        return Board(position.game, tuple(self.links.poses.get(entry.id) for entry in position.laid))

    def after(self, how: Amendment, changed: Entry) -> Position:
        """How the game would stand with this change to the log."""
        sheet = self.writer.sheet
        return sheet.after(amend(sheet, how, changed)).now

    def if_it_were(self, entry: Entry, faces: Faces) -> Position:
        assert isinstance(entry.action, Play)
        return self.after(Amendment.CORRECT, with_action(entry, replace(entry.action, faces=faces)))

    def plays_lost_if_it_were(self, entry: Entry, faces: Faces) -> int:
        """How many fewer tiles would stand as legal plays if this one had shown these faces."""
        return len(self.now.laid) - len(self.if_it_were(entry, faces).laid)

    def fouled_if_it_were(self, entry: Entry, faces: Faces) -> set[int]:
        """The ids of the plays that would no longer stand."""
        return {each.id for each in self.now.laid} - {each.id for each in self.if_it_were(entry, faces).laid}

    def parent_of(self, entry: Entry) -> Entry | None:
        """The play that it was laid against."""
        return next((each for each in self.now.laid if entry.join and each.id == entry.join.on), None)

    def joined_by(self, play: Play) -> Entry | None:
        """The same for a play that is not in the log."""
        number = play.contact.tile if play.contact else None
        return self.now.laid[number - 1] if isinstance(number, int) else None

    def matching(self, first: Seen, second: Seen) -> bool:
        """Whether they meet as tiles of a line do: halves that match touch, and not as in a hand."""
        between, variant = touches(first.pose, second.pose), self.game.variant
        if side_by_side(between) or not any(touch.firm for touch in between):
            return False
        if not (first.faces and second.faces) or any(map(variant.fits_any_end, (first.tile, second.tile))):
            return True
        halves = ((first.faces[each.half], second.faces[each.other_half]) for each in between if each.firm)
        return any(one == variant.half_wanted(other) for one, other in halves)

    def age_of(self, seen: Seen) -> float:
        return (self.scene.snapshot.at or seen.since) - seen.since

    def was_laid(self, seen: Seen) -> bool:
        """Whether a hand was seen to leave it. Photos show no hands, so in them any tile may have been."""
        return self.scene.is_photo or seen.sighting.reach is not None

    def was_read_late(self, seen: Seen) -> bool:
        """Whether it could not be read when it was laid. Then all of its views may be of one glint."""
        return self.links.found_at.get(seen.id, seen.since) > seen.since + READ_LATE_SECONDS

    def crop(self, seen: Seen) -> bytes | None:
        return self.camera.crop(seen.sighting) if self.camera else None

"""One view of the table, beside the log that it is being reconciled with."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.live.watching.board import Board
from referee.live.watching.camera import Camera
from referee.live.watching.scene import Scene, Seen
from referee.live.watching.seats import Chairs
from referee.live.writer import Writer
from referee.records.events import Entry
from referee.rules import Game
from referee.values import Pose, Reach


@dataclass
class Look:
    writer: Writer
    scene: Scene
    camera: Camera | None
    chairs: Chairs
    can_ask: bool
    last: bool = False
    """No later view will come to clear up a doubt."""
    earlier_reaches: Sequence[Reach] = ()
    """Arms from earlier views that no tile has been put down to."""
    poses: dict[int, Pose] = field(default_factory=dict)
    """Where the logged tiles lie in this view, by id."""
    wants_another: bool = False

    @property
    def game(self) -> Game:
        return self.writer.game

    @property
    def can_wait(self) -> bool:
        """Whether the same table can be seen again in a moment, which a photo does not allow."""
        return self.scene.snapshot.at is not None and not self.last

    @property
    def board(self) -> Board:
        return Board(self.game, tuple(self.pose_of(entry) for entry in self.writer.now.laid))

    def pose_of(self, entry: Entry) -> Pose | None:
        return self.poses.get(entry.id) or (entry.pose and self.scene.on_table(entry.pose))

    def read_again(self, seen: Seen) -> Seen | None:
        """A second reading of this place, told from the same end. None for no tile, and for no news."""
        (sighting,) = self.camera.read_again([seen.sighting]) if self.camera else (None,)
        if sighting is None or sighting is seen.sighting:
            return None
        return self.scene.place(sighting).aligned_with(seen.pose)

    def seats_of(self, reach: Reach | None) -> tuple[int, ...]:
        """The seat that an arm came from, the two that it came from between, or none."""
        return self.chairs.seats_at(self.scene.share_of_picture(reach.entry)) if reach else ()

    def has_the_turn(self, reach: Reach) -> bool:
        return any(self.game.may_act(seat) for seat in self.seats_of(reach))

    def crop(self, seen: Seen) -> bytes | None:
        return self.camera.crop(seen.sighting) if self.camera else None

"""Face-up tiles that are not in the log, followed from one view to the next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from referee.geometry import Motion, same_place
from referee.live.watching.arms import laid_by
from referee.live.watching.look import Look
from referee.live.watching.scene import Scene, Seen
from referee.values import Faces, Reach, Sighting

# The reader may miss a tile now and then, which does not make it a new one when it is seen again.
VIEWS_REMEMBERED = 2


@dataclass(eq=False)
class Stray:
    seen: Seen
    """Its best reading so far. Its halves keep their order from view to view."""
    first_view: int
    last_view: int
    since: float | None = None
    """When it came, if the tracker could tell."""
    reach: Reach | None = None
    """The arm that laid it."""
    bystander: bool = False
    """It has been judged to be no move. The line may grow up to it, but that is no foul of its owner's."""
    leftover: bool = False
    """It lay there when the last layout was cleared away, so it cannot lead the next round."""
    votes: defaultdict[Faces, float] = field(default_factory=lambda: defaultdict(float))
    """The confidence that each reading has gathered."""
    readings: int = 0
    doubtful_views: int = 0
    question: int | None = None
    answer: Sighting | None = None
    """What a person said that it is."""

    @property
    def when(self) -> tuple[int, float]:
        """Puts tiles in the order that they were laid, as far as views and arms tell."""
        if self.since is not None:
            return self.first_view, self.since
        return self.first_view, self.reach.began if self.reach else inf


class Strays:
    def __init__(self) -> None:
        self._remembered: list[Stray] = []
        self._view = 0

    @property
    def reaches(self) -> set[Reach | None]:
        """The arms that are accounted for."""
        return {stray.reach for stray in self._remembered}

    def still_there(self, scene: Scene) -> list[Seen]:
        """The tiles in view that were lying apart before."""
        apart = [stray.seen for stray in self._remembered if stray.bystander]
        poses = [(seen.faces, scene.on_table(seen.sighting.centres)) for seen in apart]
        return [seen for seen in scene.tiles if any(seen.lies_as(faces, pose) for faces, pose in poses)]

    def follow(self, look: Look, others: Sequence[Seen], motion: Motion) -> list[Stray]:
        """A tile that was turned round, moved or swapped is a new stray."""
        scene = look.scene
        self._view += 1
        missing, present = self._remembered, []
        for seen in others:
            stray = next((each for each in missing if _followed(each, seen, scene, motion)), None)
            if stray:
                missing.remove(stray)
                stray.last_view = self._view
            present.append(stray or Stray(seen, self._view, self._view, seen.sighting.since))
        new = [stray for stray in present if stray.first_view == self._view]
        reaches = laid_by(scene, [stray.seen for stray in new], look.earlier_reaches, look.has_the_turn)
        for stray in new:
            stray.reach = reaches.get(stray.seen)
        self._remembered = present + [s for s in missing if self._view - s.last_view < VIEWS_REMEMBERED]
        return present

    def forget(self, stray: Stray) -> None:
        self._remembered = [each for each in self._remembered if each is not stray]


def _followed(stray: Stray, seen: Seen, scene: Scene, motion: Motion) -> bool:
    """Bring the stray up to date, if this is a sighting of it."""
    before = scene.on_table(stray.seen.sighting.centres)
    # It stays put when the line is slid, and goes along with it when the camera is nudged.
    for pose in (before, motion.carry(before)):
        if same_place(seen.pose, pose):
            aligned = seen.aligned_with(pose)
            doubted = seen.sighting.unsure or stray.seen.sighting.unsure or stray.doubtful_views
            turned = aligned.faces != stray.seen.faces and seen.tile == stray.seen.tile
            if aligned.faces == stray.seen.faces or (doubted and not turned):
                stray.seen = aligned
                return True
    return False

"""How a play's tile has looked, over all the tracks that it has had."""

from dataclasses import dataclass, field
from math import inf

from referee.live.watching.scene import Seen
from referee.values import Faces

GLINT_SECONDS = 4.0
"""A glint can make a tile look surely like another for so long."""
GLINT_PIPS = 2


@dataclass
class Readings:
    latest: Seen
    since: float
    """When it began to read as it does."""
    tracked_at: float
    """When it last had a track, hidden or not."""
    retracked_at: float = -inf
    """When it last went over to a new track."""
    proven: list[Faces] = field(default_factory=list)
    """The first reading that enough sure views agreed on, if there has been one."""
    ever_sure: set[Faces] = field(default_factory=set)

    def add(self, seen: Seen, at: float) -> None:
        if seen.id != self.latest.id:
            self.retracked_at = at
        if seen.faces != self.latest.faces:
            self.since = at
        if not self.proven and seen.is_proven:
            self.proven.append(seen.faces)
        if not seen.sighting.unsure:
            self.ever_sure.add(seen.faces)
        self.latest, self.tracked_at = seen, at


def may_be_misread(faces: Faces, others: Faces, pips: float = GLINT_PIPS) -> bool:
    """Whether one half is the same, and the other within so many pips."""
    apart = sorted(abs(a - b) for a, b in zip(faces or (), others or (), strict=False))
    return bool(apart) and apart[0] == 0 and apart[1] <= pips


def one_pip_from(faces: Faces) -> list[tuple[int, int]]:
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    return [each for a, b in steps if faces and min(each := (faces[0] + a, faces[1] + b)) >= 0]

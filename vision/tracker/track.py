"""One physical tile, followed for as long as it stays where it was put."""

from dataclasses import replace
from enum import Enum, auto
from itertools import count
from math import dist, inf

import numpy as np

from referee.values import ENOUGH_VIEWS, READ_LATE_SECONDS, Faces, Reach, Sighting
from vision.drawing.paint import Array
from vision.reader.quads import mapped
from vision.tracker.appearance import Appearance, Likeness
from vision.tracker.evidence import VIEW_SECONDS, Evidence
from vision.tracker.thumbnail import FLAT
from vision.tracker.view import View

SAME_PLACE_HALVES = 0.3
NUDGED_HALVES = 0.7
"""A tile that reads the same is the same one, this far from where it was."""
OVERLAP_HALVES = 0.65
"""Halves of two tiles cannot lie this close, centre to centre."""
BESIDE_HALVES, NEAR_HALVES = 1.5, 3.0
FAINT_CONFIDENCE = 0.5
SWAP_READINGS = 2
QUICK_READINGS = 2 * ENOUGH_VIEWS
SLOW_VIEW_SECONDS = 3.0
FINDING_SECONDS = 0.13
"""From a tile's uncovering to its first reading, as a rule."""

_IDS = count(1)


class State(Enum):
    TENTATIVE = auto()
    VISIBLE = auto()
    HIDDEN = auto()
    """Its face is not to be seen, but nor is the table under it."""


class Track:
    def __init__(self, seen: Sighting, view: View) -> None:
        self.id = next(_IDS)
        self.state = State.TENTATIVE
        self.evidence = Evidence(seen, view.at)
        self.since = self.seen_at = self.hidden_at = self.checked_at = self._read_at = self._found_at = (
            view.at
        )
        self.returned_at = -inf
        """When it last came out of hiding."""
        self.reach: Reach | None = None
        self.was_traced = False
        """The hand that left it has been looked for."""
        self.was_learnt = False
        self.table_colour: Array = np.full(3, FLAT)
        """Of what it lies on, in a thumbnail."""
        self.clear_since = -inf
        """When its place was last found to have nothing new round it."""
        self.likeness = Likeness.SAME
        self.was_covered = False
        """Nothing of it showed at some time since it was last seen, so it may have been swapped."""
        self.misses = 0
        """How many readings in a row have found no tile, though it looks as it did."""
        self._readings, self._has_swung = 0, False
        self._mapped: dict[tuple[bytes, bytes], Array] = {}
        self._remember(seen, view)

    def points(self, from_fixed: Array) -> Array:
        """Its halves' centres and then its corners, in some picture."""
        key = from_fixed.tobytes(), self._points.tobytes()
        if key not in self._mapped:
            # Most cameras keep still, so the picture's and the thumbnail's serve frame after frame.
            self._mapped = dict([*self._mapped.items()][-2:]) | {key: mapped(self._points, from_fixed)}
        return self._mapped[key]

    def sighting(self, from_fixed: Array) -> Sighting:
        first, second, *outline = ((x, y) for x, y in self.points(from_fixed).tolist())
        seen = self.evidence.sighting((first, second), tuple(outline))
        return replace(
            seen, id=self.id, since=self.since, reach=self.reach, hidden=self.state is State.HIDDEN
        )

    def check(self, view: View) -> None:
        """See whether its face still shows as it did."""
        points = self.points(view.from_fixed)
        before, self.checked_at = self.likeness, view.at
        self.likeness, shift = self._appearance.compare(view.picture, points[:2], self.was_covered)
        if self.likeness is Likeness.SAME:
            self._points = mapped(points + shift, view.to_fixed)
            self._mark_seen(view.at)
            return
        self._readings *= before is not Likeness.SAME
        self.was_covered |= self.likeness is Likeness.OTHER
        if self.state is State.VISIBLE:
            self.state, self.hidden_at = State.HIDDEN, view.at

    @property
    def read_next_at(self) -> float:
        """Until enough views agree, and whenever it looks a little different; less often if in vain."""
        if self.likeness is Likeness.OTHER:
            return inf
        if self.likeness is Likeness.SAME and self.evidence.is_settled:
            # Its latest views may all be of one glint, whose going is too slight to notice.
            is_late = len(self.evidence) == ENOUGH_VIEWS and self._found_at > self.since + READ_LATE_SECONDS
            is_unproven = is_late or (self._has_swung and not self.evidence.is_unanimous)
            return self._read_at + SLOW_VIEW_SECONDS if is_unproven else inf
        return self._read_at + (VIEW_SECONDS if self._readings < QUICK_READINGS else SLOW_VIEW_SECONDS)

    @property
    def is_contested(self) -> bool:
        """Its latest view disagrees, or it has come out from under a hand looking a little different."""
        if self.state is State.HIDDEN:
            return self.was_covered and self._readings < SWAP_READINGS
        return not self.evidence.agreeing

    def note_uncovering(self, at: float) -> None:
        """Its first view began when it came from under the hand, a little before it could be read."""
        self.since = at
        if len(self.evidence) == 1:
            self.evidence.viewed_at = self._read_at = self._found_at - FINDING_SECONDS

    def note_reading(self, at: float) -> None:
        self._read_at, self._readings = at, self._readings + 1

    def is_near(self, seen: Sighting, view: View) -> bool:
        first, second = self.points(view.from_fixed)[:2].tolist()
        return dist(first, seen.middle) < NEAR_HALVES * dist(first, second)

    def is_at(self, seen: Sighting, view: View) -> bool:
        first, second = self.points(view.from_fixed)[:2]
        return dist((first + second) / 2, seen.middle) < NUDGED_HALVES * dist(first, second)

    def is_by(self, box: Array, view: View) -> bool:
        """Whether it is in or near a box with these two corners."""
        first, second = self.points(view.from_fixed)[:2]
        return bool(np.hypot(*(first - first.clip(*box))) < 4 * np.hypot(*(second - first)))

    def take(self, seen: Sighting, view: View) -> bool:
        """Add a reading to the evidence, unless it is of another place, or may be of another tile."""
        centres = self.points(view.from_fixed)[:2]
        apart, seen = min(
            ((_halves_apart(centres, np.array(way.centres)), way) for way in (seen, seen.turned())),
            key=lambda pair: pair[0],
        )
        if seen.faces == self.evidence.faces:
            is_it = apart < (SAME_PLACE_HALVES if self.state is State.TENTATIVE else NUDGED_HALVES)
        else:
            # Nobody swaps a tile within a second for one that is a pip away, but a glint may make it so.
            misread = not view.frame.photo and len(self.evidence) < ENOUGH_VIEWS
            misread = misread and _pips_apart(seen.faces, self.evidence.faces) == 1
            # No glint swaps two halves.
            is_turned = seen.tile == self.evidence.tile and self.evidence.is_sure and not seen.unsure
            is_it = apart < SAME_PLACE_HALVES and (misread or not self.was_covered) and not is_turned
        if is_it and seen.confidence < FAINT_CONFIDENCE and self.evidence.is_sure:
            return True  # Such a view of a clear tile is of a finger or a blur, and says nothing.
        if is_it:
            faces, was_settled = self.evidence.faces, self.evidence.is_settled
            self.evidence.add(seen, view.at)
            self._has_swung |= self.evidence.faces != faces
            self._readings *= self.evidence.is_settled or not was_settled
            self._remember(seen, view)
            self._mark_seen(view.at)
        return is_it

    def overlaps(self, other: "Track") -> bool:
        return self._gap_to(other) < OVERLAP_HALVES * min(_narrowest(self._points), _narrowest(other._points))

    def is_beside(self, other: "Track") -> bool:
        return self._gap_to(other) < BESIDE_HALVES * dist(*self._points[:2])

    def _gap_to(self, other: "Track") -> float:
        """Between the centres of their nearest halves."""
        return float(np.linalg.norm(self._points[:2, None] - other._points[:2], axis=2).min())

    def _remember(self, seen: Sighting, view: View) -> None:
        self._points = mapped(np.array([*seen.centres, *seen.outline]), view.to_fixed)
        self._appearance: Appearance = Appearance(view.picture, np.array(seen.centres), seen.faces == (0, 0))

    def _mark_seen(self, at: float) -> None:
        self.likeness, self.was_covered, self.seen_at, self.checked_at = Likeness.SAME, False, at, at
        if self.state is State.HIDDEN:
            self.state, self.returned_at = State.VISIBLE, at


def _pips_apart(faces: Faces, others: Faces) -> int:
    return sum(abs(one - other) for one, other in zip(faces or (), others or (), strict=False))


def _halves_apart(centres: Array, others: Array) -> float:
    return float(np.linalg.norm(centres - others, axis=1).max() / np.linalg.norm(centres[1] - centres[0]))


def _narrowest(points: Array) -> float:
    """A half's width in the direction in which a slanted view makes it least."""
    sides = np.linalg.norm(points[2:] - np.roll(points[2:], 1, axis=0), axis=1)
    return float(min(sides.min(), np.linalg.norm(points[1] - points[0])))

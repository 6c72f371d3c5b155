"""Spends the reader's time: on new tiles first, then on further views of known ones, and last on the sweep.

Costs are reckoned, not timed, so that a file gives the same rulings on any machine.
"""

from collections import deque
from dataclasses import replace
from itertools import cycle

import numpy as np

from referee.values import Plane, Sighting, TileSet
from vision.drawing.paint import Array
from vision.reader import Examples, Reader
from vision.reader.pyramid import shifting
from vision.reader.quads import mapped
from vision.sources import Frame
from vision.tracker.appearance import Likeness
from vision.tracker.attention import Priority, Region
from vision.tracker.track import State, Track
from vision.tracker.tracks import Tracks
from vision.tracker.view import View

BUDGET_MILLISECONDS = {Priority.NOW: (120, 600), Priority.SOON: (20, 900), Priority.LEISURE: (12, 60)}
"""How much each priority earns a second, and how much it may save up."""
RESERVE_MILLISECONDS = 150
"""Looking at every size is dear, and must leave enough for the tile that is laid beside the lead."""
TILE_MILLISECONDS = 4
SQUARE_HALF_MILLISECONDS = 0.07
MEGAPIXEL_MILLISECONDS = 150
FINDER_MARGIN_HALVES = 2.7
UNSCALED_MARGIN_SHARE = 0.05
FRESH_SECONDS = 4.0
UNCOVERED_SECONDS = 0.15
DISPROVING_MISSES = 2
RETRY_ZOOMS = (1.4, 0.72)


def table_reader(tile_set: TileSet | None) -> Reader:
    """It learns the table's own set. Tables share the cores, and regions gain nothing from more threads."""
    return Reader(tile_set, threads=1, examples=Examples())


class Reading:
    def __init__(self, reader: Reader, tracks: Tracks) -> None:
        self._reader, self._tracks = reader, tracks
        self._milliseconds = {priority: float(most) for priority, (_, most) in BUDGET_MILLISECONDS.items()}
        self._paying, self._paid_at = Priority.SOON, np.inf
        self._zooms = cycle(RETRY_ZOOMS)
        self.corrections: deque[Sighting] = deque()
        """Tiles whose faces a person has given. Any thread may add one."""

    def can_afford(self, view: View, priority: Priority, scaled: bool = True) -> bool:
        """What is read after this is paid for at this priority."""
        seconds, self._paid_at = max(view.at - self._paid_at, 0), view.at
        for each, (a_second, most) in BUDGET_MILLISECONDS.items():
            self._milliseconds[each] = min(self._milliseconds[each] + a_second * seconds, most)
        self._paying = priority
        reserve = RESERVE_MILLISECONDS if priority is Priority.NOW and not scaled else 0
        return self._milliseconds[priority] > reserve

    def whole(self, frame: Frame) -> list[Sighting]:
        self._paying = Priority.SOON
        found = self._at_any_size(frame, np.array([(0, 0), frame.size]))
        self._milliseconds[Priority.SOON] = max(self._milliseconds[Priority.SOON], 0)
        return found

    def region(self, view: View, region: Region, plane: Plane | None) -> None:
        (left, top), (right, bottom) = region.corners
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        corners = mapped(corners, np.linalg.inv(view.to_steady))
        margin = 0 if plane else UNSCALED_MARGIN_SHARE * max(view.frame.size)
        box = np.clip([corners.min(axis=0) - margin, corners.max(axis=0) + margin], 0, view.frame.size)
        zoom = next(self._zooms) if region.is_a_retry and plane else 1
        found = self._on_plane(view, box, plane, zoom) if plane else self._at_any_size(view.frame, box)
        self._tracks.take(found, view)

    def again(self, view: View, track: Track) -> None:
        self._milliseconds[self._paying] -= TILE_MILLISECONDS
        track.note_reading(view.at)
        (seen,) = self._reader.read_again(view.picture, [track.sighting(view.from_fixed)])
        track.misses = 0 if seen or track.likeness is not Likeness.SAME else track.misses + 1
        if seen:
            self._tracks.take([seen], view)
        elif track.state is State.TENTATIVE:
            self._tracks.drop(track, view)
        elif track.misses >= DISPROVING_MISSES and not track.evidence.is_sure:
            self._tracks.remove([track])
        elif track.likeness is Likeness.SIMILAR and not view.frame.photo:
            track.likeness = Likeness.OTHER  # It may have been slid, and is then looked for afresh.

    def further_views(self, view: View) -> None:
        fresh = [each for each in self._tracks if each.reach and view.at < each.since + FRESH_SECONDS]
        for track in reversed(list(self._tracks)):
            if view.at < track.read_next_at:
                continue
            # A ruling on a fresh tile rests on its neighbours too.
            urgent = track.is_contested or track.state is State.TENTATIVE or any(map(track.is_beside, fresh))
            # While it is half covered by something that moves, a reading would only mislead.
            moved_at = view.motion.last_moved(track.points(view.fixed_to_steady)[:2])
            covered = track.likeness is not Likeness.SAME and view.at < moved_at + UNCOVERED_SECONDS
            covered &= track.state is not State.TENTATIVE
            if not covered and self.can_afford(view, Priority.NOW if urgent else Priority.SOON):
                self.again(view, track)

    def learn(self, view: View) -> None:
        """Give the reader examples of this set: what people have corrected, and what many views agree on."""
        while self.corrections:
            self._reader.learn(view.picture, [self.corrections.popleft()], corrected=True)
        for track in self._tracks.having(State.VISIBLE):
            is_due = not track.was_learnt and track.checked_at == view.at and track.evidence.is_settled
            if is_due and self.can_afford(view, Priority.LEISURE):
                track.was_learnt = True
                self._milliseconds[self._paying] -= TILE_MILLISECONDS
                self._reader.learn(view.picture, [track.sighting(view.from_fixed)])

    def _on_plane(self, view: View, box: Array, plane: Plane, zoom: float) -> list[Sighting]:
        (left, top), (right, bottom) = box.astype(int).tolist()
        known = [
            track.sighting(view.from_fixed) for track in self._tracks.accounted_for if track.is_by(box, view)
        ]
        found = self._reader.read_region(view.picture, (left, top, right, bottom), plane, known, zoom)
        halves = np.abs(np.subtract(plane.to_table((left, top)), plane.to_table((right, bottom))))
        area = min(float(np.prod(halves + FINDER_MARGIN_HALVES)) * zoom**2, 2000)
        self._milliseconds[self._paying] -= SQUARE_HALF_MILLISECONDS * area + TILE_MILLISECONDS * (
            0.3 + len(found)
        )
        return list(found)

    def _at_any_size(self, frame: Frame, box: Array) -> list[Sighting]:
        (left, top), (right, bottom) = box.astype(int).tolist()
        is_whole = (right - left, bottom - top) == frame.size
        if right <= left or bottom <= top:
            return []
        part = frame.picture[top:bottom, left:right]
        found = self._reader.read(part).sightings if is_whole else self._reader.read_lying(part)
        self._milliseconds[self._paying] -= MEGAPIXEL_MILLISECONDS * (right - left) * (bottom - top) / 1e6
        self._milliseconds[self._paying] -= TILE_MILLISECONDS * (1 + len(found))
        return [_carried(each, shifting(left, top)) for each in found if each.lying]


def _carried(seen: Sighting, homography: Array) -> Sighting:
    points = mapped(np.array([*seen.centres, *seen.outline]), homography)
    first, second, *outline = ((x, y) for x, y in points.tolist())
    return replace(seen, centres=(first, second), outline=tuple(outline))

"""Follow a table from frame to frame, and run the nets only on what has changed and come to rest."""

from collections.abc import Sequence
from math import inf

import numpy as np

from referee.values import Plane, Point, Reach, Sighting, Snapshot
from vision.reader import Reader, advise
from vision.sources import Frame
from vision.tracker.arms import Visits
from vision.tracker.background import Background
from vision.tracker.change import brightness, is_dark
from vision.tracker.findings import BLOB_GAP_HALVES
from vision.tracker.inspection import Inspection
from vision.tracker.inventory import Inventory
from vision.tracker.masks import Grid, Mask, along_edge, area, depth, grown, hull, overlap, parts
from vision.tracker.news import PAUSE_SECONDS, News, went_near
from vision.tracker.nudges import enlarged
from vision.tracker.patience import AT_EDGE_SECONDS, STILL_SECONDS, Patience
from vision.tracker.sightings import better_reading, through

# The time from one frame that is looked at to the next.
URGENT_FRAME_SECONDS = 0.06
MOVING_FRAME_SECONDS = 0.09
IDLE_FRAME_SECONDS = 0.19

QUIET_SECONDS = 0.3
LOOK_AGAIN_SECONDS = 0.15
NUDGE_CHECK_SECONDS = 0.25
DRIFT_SECONDS = 1.0
SURVEY_WAIT_SECONDS = 1.5
"""The whole picture is read once it is still, or after this long."""

NEW_LIGHT_RATIO = 1.4
NEW_VIEW_HALVES = 1.0
"""A nudge this large may bring tiles into the picture."""
LEAST_BLOB_PIXELS = 4
SHALLOW_HALVES = 0.7
"""A change that reaches no farther into the picture than this cannot be a tile."""
SEPARATE_READINGS = 2
FINGERTIP_HALVES = 2.5
PUZZLE_REACH_HALVES = 1.2
LARGEST_PUZZLE_SQUARE_HALVES = 4.0


class VideoTracker:
    """It goes by the frames' own clock, so a file gives the same snapshots on any machine."""

    def __init__(self, reader: Reader, first: Frame) -> None:
        """All later frames must be of the first one's size."""
        self._reader, self._frame = reader, first
        self._inventory = Inventory(first)
        self._background = Background(first.thumbnail, first.at)
        self._patience = Patience(self._background)
        self._visits = Visits()
        self._news = News()
        self._blobs: list[Mask] = []
        self._unchecked: list[Reach] = []
        self._laid: tuple[float, list[Point]] = (-inf, [])
        self._brightness = brightness(first.thumbnail)
        self._survey_since = first.at
        self._look_again_at = inf
        self._nudge_checked_at = self._drift_absorbed_at = -inf
        self._settling = True

    @property
    def hand_in_view(self) -> bool:
        """A hand that rests away from the tiles does not count."""
        return any(
            visit.travelling(self._frame.at, PAUSE_SECONDS)
            or overlap(visit.arm.mask, self._inventory.footprint)
            for visit in self._visits.present
        )

    @property
    def next_frame_at(self) -> float:
        at = self._frame.at
        if self._settling or self._news.waiting:
            return at + URGENT_FRAME_SECONDS
        return at + (IDLE_FRAME_SECONDS if self._still_for(QUIET_SECONDS) else MOVING_FRAME_SECONDS)

    def look_again(self) -> None:
        self._look_again_at = min(self._look_again_at, self._frame.at + LOOK_AGAIN_SECONDS)

    def see(self, frame: Frame) -> Snapshot | None:
        self._frame = frame
        if is_dark(frame.thumbnail):  # The tiles are still there with the lights off.
            self._settling = False
            self._notice_light()
        else:
            if self._background.see(frame.thumbnail, frame.at, self._inventory.footprint):
                self._follow_nudge(unless_within=NUDGE_CHECK_SECONDS)
                self._find_blobs()
            for reach in self._visits.follow(self._blobs, frame.at, self._grid):
                self._news.add(frame.at, reach)
                self._unchecked.append(reach)
            self._read_what_is_due()
        tiles, visits = self._inventory.tiles, self._visits.present
        ripe = self._news.is_ripe(tiles, visits, frame.at, self._grid.half_pixels, settling=self._settling)
        return self._tell() if ripe else None

    def finish(self) -> Snapshot | None:
        if self._survey_since <= self._frame.at:
            self._survey()
        for blob in filter(self._patience.is_unread, self._blobs):
            self._inspect(blob)
        return self._tell() if self._news.waiting else None

    def read_again(self, sightings: Sequence[Sighting]) -> tuple[Sighting | None, ...]:
        return self._inspection().read_again(sightings)

    @property
    def _grid(self) -> Grid:
        return self._inventory.grid

    def _still_for(self, seconds: float) -> bool:
        return self._frame.at - self._background.last_motion >= seconds

    def _inspection(self) -> Inspection:
        return Inspection(self._reader, self._frame, self._background, self._inventory, self._visits.departed)

    def _find_blobs(self) -> None:
        self._blobs = parts(self._background.changed, BLOB_GAP_HALVES * self._grid.half, LEAST_BLOB_PIXELS)

    def _follow_nudge(self, unless_within: float) -> bool:
        at, grid = self._frame.at, self._grid
        if at - self._nudge_checked_at <= unless_within or not self._background.changed.any():
            return False
        self._nudge_checked_at = at
        if (shift := self._background.follow_nudge(self._inventory.footprint)) is None:
            return False
        self._believe(self._inventory.carry(through(enlarged(shift, grid.step))))
        if np.abs(shift[:2, 2]).max() > NEW_VIEW_HALVES * grid.half:
            self._survey_since = min(self._survey_since, at)
        self._visits.forget_since(at - 2 * NUDGE_CHECK_SECONDS)  # Every edge that moved looked like an arm.
        return True

    def _read_what_is_due(self) -> None:
        at = self._frame.at
        waited = at - self._survey_since
        if waited >= (0 if self._still_for(STILL_SECONDS) else SURVEY_WAIT_SECONDS):
            self._survey()
        elif waited >= 0 and self._news.is_first:
            return
        if due := self._due_blobs():
            if self._follow_nudge(unless_within=0):
                self._find_blobs()
                due = self._due_blobs()
            for blob in due:
                self._inspect(blob)
            self._find_blobs()
        inner = (blob for blob in self._blobs if not along_edge(blob).any())
        self._settling = any(map(self._patience.is_unread, inner))
        if not self._settling:
            self._check_fingertips()
        if at >= self._look_again_at:
            self._read_unsure_again()
        if at - self._drift_absorbed_at >= DRIFT_SECONDS:
            self._absorb_drift()

    def _due_blobs(self) -> list[Mask]:
        at, half, visits = self._frame.at, self._grid.half, self._visits
        due = [
            each for each in self._blobs if self._patience.is_due(each, at, half, visits.has_withdrawn(each))
        ]
        inner = [blob for blob in due if not along_edge(blob).any()]
        if len(inner) <= SEPARATE_READINGS:
            return due
        # One reading of many scattered changes costs less than a reading of each.
        return [np.logical_or.reduce(inner), *(blob for blob in due if along_edge(blob).any())]

    def _inspect(self, blob: Mask) -> None:
        at, grid, read = self._frame.at, self._grid, grown(blob, 1)
        is_arm = self._visits.is_outstretched(blob)
        self._visits.note_reading(blob, grid)
        if depth(blob) < SHALLOW_HALVES * grid.half:
            self._background.absorb(read)
            return
        finding = self._inspection().of(blob, patient=self._patience.is_unread(blob))
        if finding.undecided.any():
            self._patience.wait_out(blob, finding, at, grid.half, is_arm=is_arm)
            read &= ~finding.undecided
        else:
            self._visits.forget_fixture(blob)
            if self._inventory.hide(blob, finding.obscured, at):
                self._news.add(at)
        puzzle = finding.obstacle & read
        if area(puzzle) > LARGEST_PUZZLE_SQUARE_HALVES * grid.half**2 or along_edge(blob).any():
            puzzle = grid.nothing()
        self._background.leave_unexplained(read | grid.under(finding.tiles), puzzle)
        self._background.absorb(read)
        before = self._inventory.tiles
        self._believe(finding.tiles)
        if len(finding.tiles) > len(before):
            self._solve_puzzles_beside(finding.tiles[len(before) :])

    def _solve_puzzles_beside(self, tiles: Sequence[Sighting]) -> None:
        """A tile that could not be read alone is often read once it has a neighbour."""
        grid, puzzles = self._grid, self._background.unexplained
        beside = grown(grid.under(tiles), PUZZLE_REACH_HALVES * grid.half)
        if overlap(beside, puzzles):
            self._believe(self._inspection().glance(grown(beside & puzzles, grid.half)))

    def _survey(self) -> None:
        self._survey_since = inf
        self._believe(self._inspection().glance())
        self._news.add(self._frame.at)

    def _check_fingertips(self) -> None:
        """Look where arms went: a blank on a white table, or a 1-0 turned round, may show as no change."""
        while self._unchecked:
            reach, (laid_at, places) = self._unchecked.pop(), self._laid
            explained = laid_at > reach.began and went_near(reach, places, self._grid.half_pixels)
            if self._inventory.plane and not explained:
                self._believe(self._inspection().glance(self._grid.around(reach.tip, FINGERTIP_HALVES)))
                # An arm that stayed long may not have left at all, but become part of the table.
                if reach.ended - reach.began < AT_EDGE_SECONDS:
                    self._believe(self._inspection().handled_by(reach, self._blobs))

    def _read_unsure_again(self) -> None:
        self._look_again_at = inf
        unsure = [tile for tile in self._inventory.tiles if tile.unsure]
        again = dict(zip(unsure, self.read_again(unsure), strict=True))
        self._believe([better_reading(tile, again.get(tile) or tile) for tile in self._inventory.tiles])
        self._news.add(self._frame.at)

    def _absorb_drift(self) -> None:
        """Take in slow changes of light, wherever nothing is moving or waiting to be read."""
        self._drift_absorbed_at = at = self._frame.at
        busy = self._background.moved_since(at - QUIET_SECONDS)
        for blob in self._blobs:
            busy |= hull(blob)
        self._background.absorb(~grown(busy, 2 * self._grid.half))
        self._believe(self._inventory.remembered(at))
        self._notice_light()

    def _notice_light(self) -> None:
        """Less light changes the advice. More light may show tiles that were missed."""
        now = brightness(self._frame.thumbnail)
        ratio = now / self._brightness
        if ratio > NEW_LIGHT_RATIO:
            self._survey_since = min(self._survey_since, self._frame.at)
        if not 1 / NEW_LIGHT_RATIO <= ratio <= NEW_LIGHT_RATIO or self._news.is_first:
            self._brightness = now
            self._news.add(self._frame.at)

    def _believe(self, tiles: Sequence[Sighting]) -> None:
        if tuple(tiles) != self._inventory.tiles:
            self._laid = self._frame.at, [tile.middle for tile in tiles if tile not in self._inventory.tiles]
            self._inventory.believe(tiles, self._frame)
            self._news.add(self._frame.at, of_tiles=True)

    def _tell(self) -> Snapshot:
        frame, tiles, visits = self._frame, self._inventory.tiles, self._visits.present
        reaches = self._news.tell(tiles, visits, frame.at)
        arms = [self._grid.outline(visit.arm.blob) for visit in visits]
        covered = (*arms, *(tile.outline for tile in self._inventory.hidden_since))
        plane = self._inventory.plane or Plane.overhead(self._grid.half_pixels)
        advice = advise(frame.picture, tiles, plane)
        return Snapshot(tiles, frame.size, plane, frame.at, None, reaches, covered, advice)

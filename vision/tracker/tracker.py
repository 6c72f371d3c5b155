"""One camera's frames in, the tiles on its table out."""

from dataclasses import replace
from math import inf

import cv2
import numpy as np

from referee.values import Advice, Homography, Sighting, Snapshot
from vision.reader import Reader, advise
from vision.reader.plane import half_pixels_at
from vision.sources import Frame
from vision.tracker.appearance import Likeness
from vision.tracker.attention import Attention, Priority, Region
from vision.tracker.camera_pose import CameraPose, found_by_tiles
from vision.tracker.motion import Motion
from vision.tracker.reading import Reading
from vision.tracker.table_plane import (
    GUESSED_HALVES_ACROSS,
    JOINED_TILES,
    LYING_SIZE_RATIO,
    TablePlane,
    are_a_layout,
    is_lying,
    not_side_by_side,
    size_on,
)
from vision.tracker.thumbnail import Thumbnail
from vision.tracker.track import State
from vision.tracker.tracks import YOUNG_SECONDS, Tracks
from vision.tracker.view import View

LEAST_FRAME_SECONDS, BUSY_FRAME_SECONDS, IDLE_FRAME_SECONDS = 0.06, 0.095, 0.19
BUSY_SECONDS = 0.35
IDLE_AFTER_SECONDS = 1.0
GAP_SECONDS = 1.0
"""With no frame for this long, anything may have happened."""
KEYFRAME_SECONDS = 0.6
UNMATCHED_KEYFRAME_SECONDS = 2.0
"""Long enough for the tiles to show whether the camera has moved."""
SNAPSHOT_SECONDS = 0.5
ADVICE_SECONDS = 1.5
DARK_LEVEL = 28
HAND_SHARE = 0.02
"""Of the picture. A resting hand that fidgets moves less of it."""
ELSEWHERE_SHARE = 0.45
ELSEWHERE_LEVELS = 16
LOST_SURVEY_SECONDS = 1.0
UNSCALED_SURVEY_SECONDS = 4.0
DOUBTFUL_SURVEY_SECONDS = 10.0
ROUTINE_SURVEY_SECONDS = 45.0


class Tracker:
    def __init__(self, reader: Reader) -> None:
        # On pictures this small, OpenCV's threads cost more than they save.
        cv2.setNumThreads(1)
        self._tracks = Tracks(reader.tile_set)
        self._reading = Reading(reader, self._tracks)
        self._plane, self._tile_set = TablePlane(), reader.tile_set
        self.view: View | None = None
        """The newest frame that showed anything."""
        self._lost_since: float | None = None
        self._seen_at = self._surveyed_at = self._moved_at = self._busy_at = -inf
        self._advised_at = self._told_at = -inf
        self._told: object = None
        self._advice: tuple[Advice, ...] = ()
        self.hand_in_view = False

    @property
    def next_frame_at(self) -> float:
        """Frames before this second add nothing, and need not even be decoded."""
        is_busy = self._seen_at < self._busy_at + BUSY_SECONDS
        due = [self._seen_at + (BUSY_FRAME_SECONDS if is_busy else IDLE_FRAME_SECONDS)]
        for track in self._tracks:
            if track.since > self._seen_at - YOUNG_SECONDS:
                due.append(-inf if track.state is State.TENTATIVE else track.read_next_at)
        return max(min(due), self._seen_at + LEAST_FRAME_SECONDS)

    def see(self, frame: Frame) -> Snapshot | None:
        """Take in the next frame. A snapshot comes back when a tile has changed, and twice a second."""
        last, self._seen_at = self.view, frame.at
        if frame.photo:
            if last and last.picture is frame.picture:
                return None
            return self._snapshot(self._survey(frame, moved=True))
        if last and frame.thumbnail[::4, ::4].max() < DARK_LEVEL:
            return self._snapshot(replace(last, frame=frame))
        if last is None or frame.size != last.frame.size or frame.at > last.at + GAP_SECONDS:
            return self._snapshot(self._survey(frame, moved=True))
        view = self.view = self._follow_the_camera(frame)
        self._tracks.check(view)
        if self._needs_a_survey(view):
            view = self._survey(frame, moved=not self._camera.is_supported)
        elif self._lost_since is None:
            self._read_what_changed(view)
        self._reading.further_views(view)
        self._reading.learn(view)
        self._tracks.age(view, table_in_view=self._lost_since is None)
        return self._snapshot(view)

    def finish(self) -> Snapshot | None:
        """No more frames will come: read what was still waiting."""
        if self.view is None or self.view.frame.photo:
            return None
        view, self._told = self.view, None
        if self._moved_at > view.at - IDLE_AFTER_SECONDS:
            everywhere = Region(np.array([(0, 0), view.motion.now.size]))
            self._reading.region(
                view, everywhere, self._plane.in_view(view) if self._plane.is_trusted else None
            )
        self._tracks.confirm_the_sure(view)
        return self._snapshot(view)

    def correct(self, tile: Sighting) -> None:
        """A person says that the tile in this place has these faces."""
        self._reading.corrections.append(tile)

    def _follow_the_camera(self, frame: Frame) -> View:
        camera, motion = self._camera, self._motion
        steady = camera.follow(frame.at, Thumbnail.of(frame.thumbnail))
        if camera.is_supported or not (camera.has_lost_features or _shows_elsewhere(steady, motion)):
            self._lost_since = None
        elif self._lost_since is None:
            self._lost_since = frame.at
        motion.update(frame.at, steady, learn=self._lost_since is None)
        if (carry := camera.recentre(steady.size)) is not None:
            motion.carry(carry)
        view = View(frame, camera.to_fixed, camera.to_steady, motion)
        lifetime = KEYFRAME_SECONDS if camera.is_supported else UNMATCHED_KEYFRAME_SECONDS
        if carry is not None or (self._lost_since is None and frame.at > camera.keyframe_at + lifetime):
            tiles = [track.points(view.fixed_to_steady) for track in self._tracks.having(State.VISIBLE)]
            # The halves' centres come first. Corners make up the number where tiles are few.
            camera.set_keyframe(
                frame.at, motion, np.reshape(tiles[::-1], (-1, 6, 2)).swapaxes(0, 1).reshape(-1, 2)
            )
        if motion.moving_share > HAND_SHARE / 10:
            self._moved_at = frame.at
        self.hand_in_view = motion.moving_share > HAND_SHARE or bool(self._tracks.having(State.HIDDEN))
        return view

    def _read_what_changed(self, view: View) -> None:
        plane, to_steady = self._plane.in_view(view), view.fixed_to_steady
        half = half_pixels_at(plane, np.array(view.frame.size) / 2) * np.hypot(*view.to_steady[:2, 0])
        if not (trusted := self._plane.is_trusted):
            half = min(half, max(self._motion.now.size) / GUESSED_HALVES_ACROSS)
        visible = [
            track.points(to_steady)[2:] for track in self._tracks if track.likeness is not Likeness.OTHER
        ]
        hidden = [track.points(to_steady)[2:] for track in self._tracks if track.likeness is Likeness.OTHER]
        for region in self._attention.regions(view.at, half, visible, hidden, trusted, self._plane.is_likely):
            scaled = trusted or (region.beside_a_tile and self._plane.is_likely)
            # Looking at every size is dear, so away from the middle that is left to the surveys.
            if (scaled or region.priority is Priority.NOW) and self._reading.can_afford(
                view, region.priority, scaled
            ):
                self._attention.note_read(region, view.at)
                self._reading.region(view, region, plane if scaled else None)
        self._busy_at = view.at if self._attention.is_busy else self._busy_at

    def _needs_a_survey(self, view: View) -> bool:
        waited = view.at - self._surveyed_at
        if self._lost_since is not None:
            # The longer the table has been out of sight, the less often it is looked for.
            lost_for = view.at - self._lost_since
            return lost_for > LOST_SURVEY_SECONDS / 2 and waited > min(
                max(lost_for / 4, LOST_SURVEY_SECONDS), 4
            )
        if not self._camera.is_supported and len(self._tracks.displaced) > 1:
            return waited > LOST_SURVEY_SECONDS
        # A tile that is laid shows that the plane is right, unless that may rest on a few held ones.
        laid = (
            [track for track in self._tracks if track.reach]
            if self._plane.is_exact or not self._plane.is_trusted
            else []
        )
        quiet_for = view.at - max([self._surveyed_at, *(track.since for track in laid)])
        is_borne_out = any(track.state is State.VISIBLE for track in laid)
        interval = ROUTINE_SURVEY_SECONDS if is_borne_out else DOUBTFUL_SURVEY_SECONDS
        interval = interval if self._plane.is_trusted else UNSCALED_SURVEY_SECONDS
        stirred = self._moved_at > self._surveyed_at
        return stirred and quiet_for > interval and self._reading.can_afford(view, Priority.SOON)

    def _survey(self, frame: Frame, moved: bool) -> View:
        """Read the whole picture. If the camera may have `moved` unseen, first find where it is now."""
        last, self._surveyed_at = self.view, frame.at
        readings = self._reading.whole(frame)
        sure = [each for each in readings if not each.unsure]
        view = last if last and not moved else self._relocated(frame, sure)
        self._tracks.take_survey(readings, view)
        if frame.photo:
            for track in self._tracks.having(State.HIDDEN):
                self._reading.again(view, track)
            self._tracks.settle_photo()
        elif moved:
            self._tracks.confirm_the_sure(view)
        plane = self._plane.in_view(view)
        misfits = bool(sure) and not any(is_lying(each, plane) for each in sure)
        # Unless the camera has moved, tiles that look too large are only being held.
        misfits &= moved or any(size_on(plane, each) < 1 for each in sure)
        misfits |= are_a_layout([each for each in sure if size_on(plane, each) < 1 / LYING_SIZE_RATIO])
        large = [each for each in sure if size_on(plane, each) > LYING_SIZE_RATIO]
        misfits |= len(not_side_by_side(large)) > JOINED_TILES and are_a_layout(large)
        self._plane.fit(self._tracks.confirmed, view, afresh=misfits or bool(frame.photo))
        return view

    def _relocated(self, frame: Frame, tiles: list[Sighting]) -> View:
        last = self.view
        if last is None:
            return self._start_from(frame, np.eye(3))
        twins = list((displaced := self._tracks.displaced).values())
        moved_by_hand = [
            t for t in self._tracks.having(State.HIDDEN) if t not in displaced and self._tracks.twins_of(t)
        ]
        known = [t.sighting(np.eye(3)) for t in self._tracks.confirmed if t not in (*twins, *moved_by_hand)]
        alone = tiles if frame.photo else not_side_by_side(tiles)
        to_fixed = found_by_tiles(alone, known, [each for each in tiles if each not in alone])
        if to_fixed is not None:
            self._tracks.remove(twins)
        elif not frame.photo:
            to_fixed = self._camera.found_by_features(frame, self._motion.background)
        # Either nothing is amiss, or the camera is looking at something else and may yet come back.
        stay = self._lost_since is None or (known and _shows_elsewhere(self._motion.now, self._motion))
        if stay and to_fixed is None and last.frame is frame and not tiles:
            return last
        view = self._start_from(frame, last.to_fixed if to_fixed is None else to_fixed)
        for track in self._tracks:
            track.check(view)
        return view

    def _start_from(self, frame: Frame, to_fixed: np.ndarray) -> View:
        self._motion = Motion(frame.at, Thumbnail.of(frame.thumbnail))
        self._camera = CameraPose(frame, self._motion, to_fixed)
        self._attention = Attention(self._motion)
        self._lost_since = None
        self.view = View(frame, self._camera.to_fixed, self._camera.to_steady, self._motion)
        return self.view

    def _snapshot(self, view: View) -> Snapshot | None:
        tracks, photo = self._tracks.confirmed, view.frame.photo
        news = [(each.id, each.state, each.evidence.faces, each.evidence.agreeing) for each in tracks]
        if not photo and news == self._told and view.at < self._told_at + SNAPSHOT_SECONDS:
            return None
        self._told, self._told_at = news, view.at
        self._plane.fit(tracks, view)
        plane = self._plane.in_view(view)
        tiles = self._plane.lying([track.sighting(view.from_fixed) for track in tracks], view)
        if self._plane.is_trusted:
            lying = {each.id for each in tiles}
            self._tracks.remove(track for track in tracks if track.id not in lying)
        if photo or view.at >= self._advised_at + ADVICE_SECONDS:
            visible = [each for each in tiles if not each.hidden] if view is self.view else []
            self._advice, self._advised_at = advise(view.picture, visible, plane, self._tile_set), view.at
        # Whoever takes photos holds the camera their own way each time, so seats go by the picture's edges.
        to_fixed = Homography() if photo else Homography(tuple(view.to_fixed.ravel().tolist()))
        at = None if photo else view.at
        return Snapshot(tuple(tiles), view.frame.size, plane, at, photo, self._advice, to_fixed)


def _shows_elsewhere(steady: Thumbnail, motion: Motion) -> bool:
    return bool((steady.colour_change(motion.background) > ELSEWHERE_LEVELS).mean() > ELSEWHERE_SHARE)

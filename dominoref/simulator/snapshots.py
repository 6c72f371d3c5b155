"""Snapshots straight from a script: what a tracker would report, without the cost of pixels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from dominoref.simulator import flaws
from dominoref.simulator.script import Piece, Script, Stance, Visit, middle, point
from dominoref.simulator.viewpoint import Viewpoint
from referee.values import Homography, Plane, Reach, Sighting, Snapshot
from vision.reader.quads import mapped
from vision.tracker.evidence import Evidence
from vision.tracker.tracker import SNAPSHOT_SECONDS
from vision.tracker.tracks import DOUBTFUL_VIEWS

SIZE = (1920, 1080)
STEP_SECONDS = 0.3
"""One view, at a film's ten frames a second."""
HAND_RADIUS_HALVES = 2.0
NUDGED_HALVES = 0.7
_CENTRES_AND_CORNERS = np.array([-0.5, 0.5, -1 - 0.5j, 1 - 0.5j, 1 + 0.5j, -1 + 0.5j])


@dataclass
class _Track:
    id: int
    piece: Piece
    evidence: Evidence
    since: float
    reach: Reach | None
    reported_from: float
    pose_error: tuple[complex, complex]
    ends_at: float = np.inf
    hidden: bool = False


class ScriptedCamera:
    """Iterate it for snapshots."""

    def __init__(self, script: Script, noisy: bool = False) -> None:
        self._script, self._flaws, self._ids = script, flaws.Flaws(script, float(noisy)), count(1)
        self._half = SIZE[0] / (2 * script.extent.real)
        self._view = Viewpoint(Plane(tuple(self._to_table(self._half).ravel().tolist())), SIZE)
        self._tracks: list[_Track] = []

    def __iter__(self) -> Iterator[Snapshot]:
        told: object = None
        told_at = 0.0
        for at in np.arange(0, self._script.duration, STEP_SECONDS).tolist():
            if not self._script.gap_at(at):
                self._follow(at)
                tracks = self._reported(at)
                news = [
                    (each.id, each.hidden, each.evidence.faces, each.evidence.agreeing) for each in tracks
                ]
                if news != told or at >= told_at + SNAPSHOT_SECONDS:
                    told, told_at = news, at
                    yield self._snapshot(tracks, at)

    def _follow(self, at: float) -> None:
        script = self._script
        hands = [place for visit in script.visits_at(at) if (place := _staying_at(visit, at)) is not None]

        def is_covered(piece: Piece) -> bool:
            return any(abs(middle(piece.lie) - hand) < HAND_RADIUS_HALVES for hand in hands)

        face_up = (p for p in script.scene_at(at).pieces if p.stance is Stance.FACE_UP)
        visible = {p.number: p for p in face_up if not is_covered(p) and self._flaws.can_see(p)}
        for track in self._tracks:
            piece = visible.get(track.piece.number)
            if piece and track.ends_at == np.inf and self._still_follows(track, piece, at):
                del visible[piece.number]
                continue
            track.hidden = True
            if piece or not is_covered(track.piece) or self._flaws.happens(flaws.LOST_CHANCE):
                track.ends_at = min(track.ends_at, at + self._flaws.seconds(flaws.LONGEST_MISSED_SECONDS))
        self._tracks = [track for track in self._tracks if at < track.ends_at]
        self._tracks += [self._new_track(piece, at) for piece in visible.values()]

    def _still_follows(self, track: _Track, piece: Piece, at: float) -> bool:
        """What reads otherwise after a hand has been over it is taken for another tile."""
        if not _is_the_same(piece, track.piece):
            return False
        view = self._flaws.view_of(piece, at)
        if track.hidden and track.evidence.is_settled and view.faces != track.evidence.faces:
            return False
        if not (
            track.evidence.is_settled and track.evidence.is_unanimous and view.faces == track.evidence.faces
        ):
            track.evidence.add(view, at)
        track.piece, track.hidden = piece, False
        return True

    def _new_track(self, piece: Piece, at: float) -> _Track:
        view = self._flaws.view_of(piece, at)
        late = self._flaws.happens(flaws.LATE_CHANCE) * self._flaws.seconds(flaws.LATEST_SECONDS)
        is_contested = any(_overlap(each.piece, piece) for each in self._tracks)
        late += (view.unsure or is_contested) * (DOUBTFUL_VIEWS - 1.5) * STEP_SECONDS
        error = self._flaws.noise(flaws.POSE_NOISE_HALVES), self._flaws.noise(flaws.POSE_NOISE_HALVES)
        return _Track(
            next(self._ids), piece, Evidence(view, at), at, self._reach(piece, at), at + late, error
        )

    def _reach(self, piece: Piece, at: float) -> Reach | None:
        script, errs = self._script, self._flaws
        stops = [(when, visit, place) for visit in script.visits_at(at - 0.3) for when, place in visit.stops]
        near = [(abs(place - middle(piece.lie)), visit) for when, visit, place in stops if abs(when - at) < 1]
        if not near or script.gap_at(at - 0.5) or errs.happens(flaws.NO_ARM_CHANCE):
            return None
        shoulder = min(near, key=lambda each: each[0])[1].shoulder + errs.noise(flaws.SHOULDER_NOISE_HALVES)
        if errs.happens(flaws.WRONG_ARM_CHANCE):
            return Reach(
                tuple(point(self._view.shoulder(each)) for each in (-shoulder, shoulder)), (0.7, 0.3)
            )
        return Reach((point(self._view.shoulder(shoulder)),), (1.0,))

    def _reported(self, at: float) -> list[_Track]:
        """A hidden track ends once another is reported in its place."""
        reported = [track for track in self._tracks if at >= track.reported_from]
        for old in (track for track in reported if track.hidden):
            if any(new.id > old.id and _overlap(new.piece, old.piece) for new in reported):
                self._tracks.remove(old)
        return [track for track in self._tracks if at >= track.reported_from]

    def _snapshot(self, tracks: list[_Track], at: float) -> Snapshot:
        movement = self._view.movement(self._script, at)
        to_fixed = np.linalg.inv(movement)
        to_table = self._to_table(self._half * (1 + self._flaws.noise(flaws.SCALE_NOISE).real)) @ to_fixed
        lies = np.array([np.add(each.piece.lie, each.pose_error) for each in tracks]).reshape(-1, 2)
        places = lies.mean(axis=1, keepdims=True) + np.diff(lies) * _CENTRES_AND_CORNERS
        to_picture = movement @ np.linalg.inv(self._to_table(self._half))
        pixels = mapped(np.stack([places.real, places.imag], axis=-1), to_picture).tolist()
        plane = Plane(tuple(to_table.ravel().tolist()))
        sightings = tuple(map(_sighting, tracks, pixels))
        return Snapshot(sightings, SIZE, plane, at, to_fixed=Homography(tuple(to_fixed.ravel().tolist())))

    @staticmethod
    def _to_table(half: float) -> np.ndarray:
        return np.array([(1 / half, 0, -SIZE[0] / 2 / half), (0, 1 / half, -SIZE[1] / 2 / half), (0, 0, 1)])


def _sighting(track: _Track, pixels: list[list[float]]) -> Sighting:
    first, second, *outline = ((x, y) for x, y in pixels)
    seen = track.evidence.sighting((first, second), tuple(outline))
    seen = replace(seen, id=track.id, since=track.since, reach=track.reach, hidden=track.hidden)
    return seen.turned() if track.id % 2 else seen


def _staying_at(visit: Visit, second: float) -> complex | None:
    stays = zip(visit.stops[::2], visit.stops[1::2], strict=True)
    return next((place for (began, place), (ended, _) in stays if began - 0.1 <= second <= ended + 0.1), None)


def _is_the_same(piece: Piece, other: Piece) -> bool:
    near = all(abs(a - b) < NUDGED_HALVES for a, b in zip(piece.lie, other.lie, strict=True))
    return near and piece.faces == other.faces


def _overlap(piece: Piece, other: Piece) -> bool:
    return any(abs(a - b) < NUDGED_HALVES for a in piece.lie for b in other.lie)

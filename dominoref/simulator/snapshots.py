"""Snapshots straight from a script: what a tracker would report, without the cost of pixels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

import numpy as np

from dominoref.simulator.script import Piece, Script, Stance, Visit, middle, point
from dominoref.simulator.viewpoint import Viewpoint
from referee.values import ENOUGH_VIEWS, Guess, Homography, Plane, Reach, Sighting, Snapshot
from vision.reader.quads import mapped

SIZE = (1920, 1080)
STEP_SECONDS = 0.25
HAND_RADIUS_HALVES = 2.0
NUDGED_HALVES = 0.7

POSE_NOISE_HALVES = 0.025
SCALE_NOISE = 0.02
SHOULDER_NOISE_HALVES = 1.0
NO_ARM_CHANCE = 0.01
UNSURE_CHANCE = 0.02
MISREAD_SHARE = 0.3
"""Of unsure tiles, for their first views."""


@dataclass
class _Track:
    id: int
    piece: Piece
    since: float
    reach: Reach | None
    doubt: float
    """Drawn once, from 0 to 1."""
    views: int = 0
    hidden: bool = False


class ScriptedCamera:
    """Iterate it for snapshots."""

    def __init__(self, script: Script, noisy: bool = False) -> None:
        self._script, self._noisy = script, noisy
        self._rng, self._ids = Random(script.seed), count(1)
        self._half = SIZE[0] / (2 * script.extent.real)
        self._view = Viewpoint(Plane(tuple(self._to_table(self._half).ravel().tolist())), SIZE)
        self._tracks: list[_Track] = []

    def __iter__(self) -> Iterator[Snapshot]:
        for at in np.arange(0, self._script.duration, STEP_SECONDS).tolist():
            if not self._script.gap_at(at):
                self._follow(at)
                yield self._snapshot(at)

    def _follow(self, at: float) -> None:
        script = self._script
        hands = [place for visit in script.visits_at(at) if (place := _staying_at(visit, at)) is not None]

        def is_covered(piece: Piece) -> bool:
            return any(abs(middle(piece.lie) - hand) < HAND_RADIUS_HALVES for hand in hands)

        visible = [p for p in script.scene_at(at).pieces if p.stance is Stance.FACE_UP and not is_covered(p)]
        for track in self._tracks:
            same = next((piece for piece in visible if _is_the_same(piece, track.piece)), None)
            track.hidden = same is None
            if same:
                visible.remove(same)
                track.piece, track.views = same, min(track.views + 1, ENOUGH_VIEWS)
        moved = {piece.number for piece in visible}
        self._tracks = [
            t for t in self._tracks if not t.hidden or (is_covered(t.piece) and t.piece.number not in moved)
        ]
        for piece in visible:
            reach, doubt = self._reach(piece, at), self._rng.random()
            self._tracks.append(_Track(next(self._ids), piece, at, reach, doubt, views=1))

    def _reach(self, piece: Piece, at: float) -> Reach | None:
        rng, script = self._rng, self._script
        stops = [(when, visit, place) for visit in script.visits_at(at - 0.3) for when, place in visit.stops]
        near = [(abs(place - middle(piece.lie)), visit) for when, visit, place in stops if abs(when - at) < 1]
        if not near or script.gap_at(at - 0.5) or (self._noisy and rng.random() < NO_ARM_CHANCE):
            return None
        error = self._noisy * SHOULDER_NOISE_HALVES * complex(rng.gauss(), rng.gauss())
        shoulder = min(near, key=lambda each: each[0])[1].shoulder + error
        return Reach((point(self._view.shoulder(shoulder)),), (1.0,))

    def _snapshot(self, at: float) -> Snapshot:
        movement = self._view.movement(self._script, at)
        to_fixed = np.linalg.inv(movement)
        to_table = self._to_table(self._half * (1 + self._noisy * self._rng.gauss(0, SCALE_NOISE))) @ to_fixed
        sightings = tuple(self._sighting(track, movement) for track in self._tracks)
        plane = Plane(tuple(to_table.ravel().tolist()))
        return Snapshot(sightings, SIZE, plane, at, to_fixed=Homography(tuple(to_fixed.ravel().tolist())))

    def _sighting(self, track: _Track, movement: np.ndarray) -> Sighting:
        rng, faces, blur = self._rng, track.piece.faces, self._noisy * POSE_NOISE_HALVES
        first, second = (half + complex(rng.gauss(0, blur), rng.gauss(0, blur)) for half in track.piece.lie)
        ways = (-0.5, 0.5, -1 - 0.5j, 1 - 0.5j, 1 + 0.5j, -1 + 0.5j)
        pixels = [point(self._view.pixel(middle((first, second)) + (second - first) * way)) for way in ways]
        a, b, *outline = ((x, y) for x, y in mapped(np.array(pixels), movement).tolist())
        seen = Sighting(faces, (a, b), tuple(outline), id=track.id, since=track.since, reach=track.reach)
        seen = replace(seen, views=track.views, hidden=track.hidden)
        if self._noisy and faces and track.doubt < UNSURE_CHANCE and track.views < ENOUGH_VIEWS:
            wrong = abs(faces[0] - 1), faces[1]
            best, other = (wrong, faces) if track.doubt < UNSURE_CHANCE * MISREAD_SHARE else (faces, wrong)
            seen = replace(seen, faces=best, confidence=0.55, unsure=True, alternatives=(Guess(other, 0.4),))
        return seen.turned() if track.id % 2 else seen

    @staticmethod
    def _to_table(half: float) -> np.ndarray:
        return np.array([(1 / half, 0, -SIZE[0] / 2 / half), (0, 1 / half, -SIZE[1] / 2 / half), (0, 0, 1)])


def _staying_at(visit: Visit, second: float) -> complex | None:
    stays = zip(visit.stops[::2], visit.stops[1::2], strict=True)
    return next((place for (began, place), (ended, _) in stays if began - 0.1 <= second <= ended + 0.1), None)


def _is_the_same(piece: Piece, other: Piece) -> bool:
    near = all(abs(a - b) < NUDGED_HALVES for a, b in zip(piece.lie, other.lie, strict=True))
    return near and (piece.number, piece.faces) == (other.number, other.faces)

"""How a tracker errs, for snapshots that come without pixels. The chances are a little above a real one's."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from dominoref.simulator.script import Piece, Script
from referee.values import Faces, Guess, Sighting

POSE_NOISE_HALVES = 0.025
SCALE_NOISE = 0.02
SHOULDER_NOISE_HALVES = 1.0
LATE_CHANCE, LATEST_SECONDS = 0.04, 4.0
NO_ARM_CHANCE, WRONG_ARM_CHANCE = 0.01, 0.01
HARD_TILE_CHANCE = 0.02
"""Such a tile is unsure in every view."""
HARD_VIEW_CHANCE = 0.02
MISREAD_SHARE = 0.25
"""Of unsure views."""
LOST_CHANCE = 0.002
"""At each step, that a hand over a tile passes for bare table."""
LONGEST_MISSED_SECONDS = 2.0
"""A tile that has been lifted may be thought hidden for so long."""
PLAIN_BLANK_CHANCE = 0.1
"""That a set's 0-0 has nothing on it to see."""
MARKER_HALVES = 0.6
SURE_OF_A_MARKER_CHANCE = 0.4


class Flaws:
    def __init__(self, script: Script, share: float) -> None:
        """Every chance and every noise is multiplied by `share`, so 0 gives a perfect tracker."""
        self._script, self._share, self._rng = script, share, Random(script.seed)
        self._hard = defaultdict[int, bool](lambda: self.happens(HARD_TILE_CHANCE))

    def happens(self, chance: float) -> bool:
        return self._rng.random() < chance * self._share

    def noise(self, spread: float) -> complex:
        return self._share * spread * complex(self._rng.gauss(), self._rng.gauss())

    def seconds(self, longest: float) -> float:
        return self._share * longest * self._rng.random() ** 2

    def can_see(self, piece: Piece) -> bool:
        return piece.faces != (0, 0) or self._lot("blank").random() >= PLAIN_BLANK_CHANCE * self._share

    def view_of(self, piece: Piece, at: float) -> Sighting:
        """One reading, with no place."""
        script, seen = self._script, Sighting(piece.faces, ((0, 0), (0, 0)), ())
        if not (self._share and piece.faces):
            return seen
        glints = (each for each in script.glints if each.number == piece.number)
        faces = next((each.faces for each in glints if each.began <= at < each.ended), piece.faces)
        for _, marker in script.scene_at(at).markers:
            if halves := [n for n in (0, 1) if abs(piece.lie[n] - marker) < MARKER_HALVES]:
                lot = self._lot(f"marker {piece.number}")
                faces, is_sure = _miscounted(faces, halves, lot, 3), lot.random() < SURE_OF_A_MARKER_CHANCE
                return replace(seen, faces=faces, confidence=1.0 if is_sure else 0.5, unsure=not is_sure)
        if not (self._hard[piece.number] or self.happens(HARD_VIEW_CHANCE)):
            return seen if faces == piece.faces else replace(seen, faces=faces)
        lot = self._lot(f"tile {piece.number}")
        wrong = _miscounted(faces, [lot.randrange(2)], lot, 1)
        best, other = (wrong, faces) if self._rng.random() < MISREAD_SHARE else (faces, wrong)
        chance = self._rng.uniform(0.5, 0.75 if best == wrong else 0.9)
        return replace(
            seen, faces=best, confidence=chance, unsure=True, alternatives=(Guess(other, 0.95 - chance),)
        )

    def _lot(self, name: str) -> Random:
        """The same throughout a game."""
        return Random(f"{self._script.name} {self._script.seed} {name}")


def _miscounted(faces: Faces, halves: list[int], lot: Random, most: int) -> Faces:
    first, second = (
        abs(value - lot.randint(1, most)) if n in halves else value for n, value in enumerate(faces or ())
    )
    return first, second

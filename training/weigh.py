"""Fit the weights in `vision/reader/plausibility.py` to the shipped nets: `python -m training.weigh`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from referee.values import Marking, Plane, TileSet
from training.calibrate import logistic_weights
from training.scenes import Kind, Scene, Theme, training_scene
from training.trials import TRIALS, Conditions
from vision.drawing.paint import Array
from vision.reader import Reader
from vision.reader.candidates import Candidate, outlines
from vision.reader.plausibility import WEIGHTS, Presence
from vision.reader.quads import stacked
from vision.reader.selection import clashes, on_any, same_places
from vision.reader.tilings import tile_chances

_SEEDS = range(2_100_000, 2_100_300)
_CONDITIONS = Conditions(harshness=1.5)
_THEMES = (Theme.CAMOUFLAGE, Theme.CLUTTER, Theme.BACKS, Theme.PLAY, Theme.BLANKS)
"""They have more that can pass for a tile than the trials do."""


class Case(NamedTuple):
    """One picture's candidates."""

    evidence: Array
    clash: Array
    is_tile: Array


class _Noting(Reader):
    noted: tuple[Array, Array] | None = None

    def _likeliest(
        self, contenders: list[Candidate], evidence: Array, plane: Plane
    ) -> dict[Candidate, Presence]:
        self.noted = outlines(contenders), evidence
        return {}


def scenes(seeds: range) -> Iterator[tuple[Scene, TileSet | None]]:
    for seed in seeds:
        rng = np.random.default_rng(seed)
        yield from (trial(rng, _CONDITIONS) for trial in TRIALS.values())
        drawn = (training_scene(rng, theme) for theme in _THEMES)
        yield from ((scene, None) for scene in drawn if scene.marking is Marking.PIPS)


def case_of(scene: Scene, tile_set: TileSet | None) -> Case | None:
    """None if the reader had no doubt."""
    reader = _Noting(tile_set, threads=1)
    reader.read(scene.picture())
    if reader.noted is None:
        return None
    quads, evidence = reader.noted
    is_tile = same_places(stacked(each.quad for each in scene.truths if each.kind is Kind.TILE), quads)
    is_tile = (is_tile & (is_tile.cumsum(axis=1) == 1)).any(axis=0)
    excused = [each.quad for each in scene.truths if each.kind not in (Kind.TILE, Kind.NOT_A_TILE)]
    kept = is_tile | ~on_any(quads, excused)
    clash = clashes(quads[kept])
    return Case(evidence[kept], clash & ~np.outer(is_tile[kept], is_tile[kept]), is_tile[kept])


def fitted(cases: Sequence[Case]) -> Array:
    ends = np.cumsum([len(case.is_tile) for case in cases])[:-1]

    def chances(logits: Array) -> Array:
        parts = zip(np.split(logits, ends), cases, strict=True)
        return np.concatenate([tile_chances(part, case.clash) for part, case in parts])

    evidence, _, outcomes = zip(*cases, strict=True)
    return logistic_weights(np.concatenate(evidence), np.concatenate(outcomes), chances)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    weights = fitted([case for each in scenes(_SEEDS) if (case := case_of(*each))])
    for name, weight in zip(WEIGHTS, weights, strict=True):
        print(f'"{name}": {weight:.2f},')

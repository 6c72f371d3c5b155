"""Render scenes for the large spotter: `python -m training.doubts FIRST LAST`.

Most halves are too plain to teach it anything, and some too spoilt, so it keeps the tiles in between.
"""

import sys
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from training.render import WORK, render_shard, save_shard
from training.scenes import Kind, Scene, Theme
from vision.reader.nets import net
from vision.reader.pyramid import Pyramid
from vision.reader.spots import find_spots

_THEMES = (*[Theme.DOTS] * 9, Theme.LARGE, Theme.DIMPLES, Theme.ANY)
_HARSHNESS = 1.5
_HOPELESS_CHANCE, _PLAIN_CHANCE = 0.08, 0.96
_OTHERS_KEPT_SHARE = 0.07


def with_only_doubts(rng: Generator, scene: Scene) -> Scene:
    """What is kept depends on the picture alone, or the net would learn that a doubt means a mistake."""
    tiles = [truth for truth in scene.truths if truth.kind is Kind.TILE]
    found = find_spots(partial(net, threads=1), Pyramid(scene.picture()), [truth.quad for truth in tiles])
    kept = [
        truth
        for truth, spots in zip(tiles, found, strict=True)
        if _HOPELESS_CHANCE < spots.counts.max(axis=1).prod() < _PLAIN_CHANCE
        or rng.random() < _OTHERS_KEPT_SHARE
    ]
    return replace(scene, truths=kept)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    WORK.mkdir(exist_ok=True)
    for shard in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        drawing = np.random.default_rng(shard)
        scenes = render_shard(shard, _THEMES[shard % len(_THEMES)], _HARSHNESS)
        doubts = (with_only_doubts(drawing, scene) for scene in scenes)
        save_shard(shard, [scene for scene in doubts if scene.truths])

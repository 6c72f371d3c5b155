"""Note where each scene fools the nets, for them to learn from: `python -m training.mine FIRST LAST`."""

import sys
from dataclasses import replace
from itertools import cycle

import cv2

from training.render import WORK, load_shard, save_shard, theme_of
from training.scenes import Kind, Scene, Theme
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, Examiner
from vision.reader.finder import BEST_HALF_PIXELS, propose
from vision.reader.nets import MODELS, Net
from vision.reader.pyramid import Pyramid, scaling
from vision.reader.selection import own_evidence, same_place

_ZOOMS = (1, 0.8, 1.2, 0.45)
_CLUTTER_ZOOMS = (1.6, 0.9, 0.45)
"""With no tile to give the scale, a die can pass for a small tile and a remote control for a large one."""
_TRIED_PER_VIEW = 4
_HALF_FOOLED_LOGIT = -4


def decoys(finder: Net, tiles: Net, scene: Scene, zoom: float) -> list[Array]:
    picture, scale = scene.picture(), zoom * BEST_HALF_PIXELS / scene.half_pixels
    view = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    true = [truth.quad for truth in scene.truths if truth.kind is not Kind.NOT_A_TILE]

    def is_wrong(quad: Array) -> bool:
        return not any(same_place(each, quad) for each in true)

    proposals = sorted(propose(finder, view, scaling(1 / scale)), key=lambda p: (not p.agreed, -p.heat))
    tried = [Candidate(p.quad, p.heat, p.agreed) for p in proposals if is_wrong(p.quad)][:_TRIED_PER_VIEW]
    if tried:
        Examiner(tiles, scene.marking).look(Pyramid(picture), tried)
    return [each.quad for each in tried if own_evidence(each) > _HALF_FOOLED_LOGIT and is_wrong(each.quad)]


def _latest(name: str) -> Net:
    trained = WORK / f"{name}.onnx"
    return Net(trained if trained.exists() else MODELS / trained.name, threads=1)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    nets = _latest("finder"), _latest("tiles")
    for shard in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        mined = []
        for scene, zoom in zip(load_shard(shard), cycle(_ZOOMS), strict=False):
            zooms = _CLUTTER_ZOOMS if theme_of(shard) is Theme.CLUTTER else (zoom,)
            found = [quad for each in zooms for quad in decoys(*nets, scene, each)]
            mined.append(replace(scene, mined=(*scene.mined, *found)))
        save_shard(shard, mined)

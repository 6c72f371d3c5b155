"""Note where each scene fools the nets, for them to learn from: `python -m training.mine FIRST LAST`."""

import sys
from dataclasses import replace
from functools import cache

import cv2

from referee.values import Tile, TileSet
from training.render import WORK, load_shard, save_shard, theme_of
from training.scenes import Kind, Scene, Theme
from vision.drawing.paint import Array
from vision.reader.candidates import PLAIN_HEAT, Candidate, Examiner
from vision.reader.faces import read_faces
from vision.reader.finder import BEST_HALF_PIXELS, propose
from vision.reader.nets import MODELS, Net
from vision.reader.pyramid import Pyramid, scaling
from vision.reader.quads import stacked
from vision.reader.selection import own_evidence, same_places

_ZOOMS = (1, 0.8, 1.2, 0.45)
_THEME_ZOOMS = {Theme.CLUTTER: (1.6, 0.9, 0.45), Theme.PACKED: (1.6, 1)}
"""At a wrong scale, a die or four pips of a nine can pass for a half, and a remote control for a tile."""
_TRIED_PER_VIEW = 4
_HALF_FOOLED_LOGIT = -4
_EASY_LOGIT = 2.0
_EASY_CHANCE = 0.97


def decoys_in(scene: Scene, theme: Theme, turn: int) -> tuple[Array, ...]:
    """Most themes are seen at only one zoom, which goes by the `turn`."""
    zooms = _THEME_ZOOMS.get(theme, (_ZOOMS[turn % len(_ZOOMS)],))
    return tuple(quad for zoom in zooms for quad in _decoys(scene, zoom))


def _decoys(scene: Scene, zoom: float) -> list[Array]:
    picture, scale = scene.picture(), zoom * BEST_HALF_PIXELS / scene.half_pixels
    view = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    true = stacked(truth.quad for truth in scene.truths if truth.kind is not Kind.NOT_A_TILE)

    def is_wrong(quad: Array) -> bool:
        return not same_places(true, quad[None]).any()

    proposals = propose(_latest("finder"), view, scaling(1 / scale))
    proposals.sort(key=lambda p: (not p.agreed, -p.heat))
    tried = [Candidate(p.quad, p.heat, p.agreed) for p in proposals if is_wrong(p.quad)][:_TRIED_PER_VIEW]
    if tried:
        Examiner(_latest, scene.marking).look(Pyramid(picture), tried)
    return [each.quad for each in tried if own_evidence(each) > _HALF_FOOLED_LOGIT and is_wrong(each.quad)]


def with_hard_tiles_marked(scene: Scene) -> Scene:
    tiles = [truth for truth in scene.truths if truth.kind is Kind.TILE]
    if not tiles:
        return scene
    pyramid, seen = Pyramid(scene.picture()), [Candidate(truth.quad, PLAIN_HEAT) for truth in tiles]
    Examiner(_latest, scene.marking).look(pyramid, seen)
    hard = [each.verdicts[0] < _EASY_LOGIT for each in seen]
    any_tiles = TileSet("any", (Tile(99, 99),), scene.marking, repeats=True)
    for n, face in enumerate(read_faces(_latest, pyramid, seen, any_tiles)):
        hard[n] |= face.chances[tiles[n].faces or (9, 9)] < _EASY_CHANCE
    marked = [replace(truth, hard=bool(each)) for truth, each in zip(tiles, hard, strict=True)]
    return replace(scene, truths=marked + [truth for truth in scene.truths if truth.kind is not Kind.TILE])


@cache
def _latest(name: str) -> Net:
    trained = WORK / f"{name}.onnx"
    return Net(trained if trained.exists() else MODELS / trained.name, threads=1)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for shard in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        mined = []
        for n, scene in enumerate(load_shard(shard)):
            found = decoys_in(scene, theme_of(shard), n)
            mined.append(with_hard_tiles_marked(replace(scene, mined=(*scene.mined, *found))))
        save_shard(shard, mined)

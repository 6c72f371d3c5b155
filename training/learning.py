"""Measure what learning a table's own set gains: `python -m training.learning [GAMES]`.

Each game deals one set over several harsh pictures. After each, a person corrects every misread tile and
confirms every unsure one. The first picture is not scored, since nothing has been learnt by then.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from referee.values import Marking, Sighting, Tile, tile_set
from training import owned
from training.evaluate import FIRST_SEED, Tally, score
from training.scenes import Kind, Scene, shoot
from training.trials import Conditions, face_up, moulded, shuffled, stage_for
from vision.reader import Examples, Reader
from vision.reader.quads import half_centres
from vision.reader.selection import same_place

_SETS = (
    ("double-twelve", None),
    ("double-nine", moulded),
    ("double-fifteen", owned.with_room_for_many_pips),
    ("double-twelve", owned.with_coloured_numerals),
)
_HARSH = Conditions(harshness=1, half_pixels=(24, 44))
_PICTURES = 5


def _pictures(seed: int) -> Iterator[Scene]:
    rng, (name, restyle) = np.random.default_rng(seed), _SETS[seed % len(_SETS)]
    stage = stage_for(rng, Marking.PIPS, _HARSH, restyle=restyle)
    stock = shuffled(rng, tile_set(name), stage.style)
    while stock:
        laid = face_up(rng, stage, stock)
        stock = stock[len(laid) :]
        yield shoot(rng, stage, laid)


def _teach(reader: Reader, scene: Scene, sightings: tuple[Sighting, ...]) -> None:
    sure, corrected = [], []
    for truth in scene.truths:
        for seen in sightings:
            if truth.kind is Kind.TILE and truth.faces and same_place(truth.quad, np.array(seen.outline)):
                if seen.unsure or seen.tile != Tile.of(truth.faces):
                    first = np.linalg.norm(half_centres(truth.quad) - seen.centres[0], axis=1).argmin()
                    corrected.append(replace(seen, faces=(truth.faces[first], truth.faces[1 - first])))
                else:
                    sure.append(seen)
    reader.learn(scene.picture(), sure)
    reader.learn(scene.picture(), corrected, corrected=True)


def compare(seeds: range) -> tuple[Tally, Tally]:
    """The same pictures, read without examples and with them."""
    without, learnt = Tally(), Tally()
    for seed in seeds:
        chosen = tile_set(_SETS[seed % len(_SETS)][0])
        reader = Reader(chosen, 1, Examples())
        for n, scene in enumerate(islice(_pictures(seed), _PICTURES)):
            sightings = reader.read(scene.picture()).sightings
            if n:
                score(learnt, scene.truths, sightings)
                score(without, scene.truths, Reader(chosen, 1).read(scene.picture()).sightings)
            _teach(reader, scene, sightings)
    return without, learnt


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 60
    print("without examples: {}\nwith examples: {}".format(*compare(range(FIRST_SEED, FIRST_SEED + games))))

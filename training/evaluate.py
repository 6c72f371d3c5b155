"""Score the reader on renders of typefaces, dot arrangements and tables that training never drew.

`python -m training.evaluate [TRIAL...]`
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from referee.values import Marking, Sighting, Tile, TileSet, tile_set
from training import clutter, materials
from training.scenes import Kind, Scene, Truth, photo_surface, random_tiles, shoot
from vision.drawing.annotation import annotate
from vision.drawing.camera import Camera
from vision.drawing.paint import lightness, log_uniform, pick
from vision.drawing.patterns import HELD_OUT_ARRANGEMENTS
from vision.drawing.stage import Laid, Lamp, Posture, Stage, in_perspective
from vision.drawing.styles import SetStyle, random_style
from vision.reader import Reader
from vision.reader.selection import overlapping, same_place

_FIRST_SEED = 5_000_000
"""Seeds from here up are for measuring. Develop on lower ones."""
_LEAST_CONTRAST = 45
_ANY_NUMBERS = TileSet(
    "numerals", tuple(Tile(a, b) for a in range(1, 100) for b in range(1, a + 1)), Marking.NUMERALS, True
)


@dataclass(frozen=True)
class Conditions:
    harshness: float = 0
    half_pixels: tuple[float, float] = (32, 80)
    tilt_degrees: tuple[float, float] = (0, 40)


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    """Misread or invented."""
    missed: int = 0
    wrong_flagged: int = 0
    right_flagged: int = 0
    readings: list[tuple[Sighting, bool]] = field(default_factory=list)
    """Each with whether it is right."""

    def count(self, sighting: Sighting, right: bool) -> None:
        self.right, self.wrong = self.right + right, self.wrong + (not right)
        self.right_flagged += right and sighting.unsure
        self.wrong_flagged += not right and sighting.unsure
        self.readings.append((sighting, right))

    def __str__(self) -> str:
        total = self.right + self.wrong + self.missed
        return (
            f"{self.right}/{total} right ({100 * self.right / max(total, 1):.2f}%), {self.missed} missed, "
            f"{self.wrong} misread or invented of which {self.wrong_flagged} flagged, "
            f"{self.right_flagged} flagged needlessly"
        )


def _ordinary(style: SetStyle) -> bool:
    """Whether a maker would sell it: plain marks, and a divider that is not like the crack between tiles."""
    inks = (*style.pips.colours, style.divider.colour)
    clear = min(abs(lightness(ink) - lightness(style.body)) for ink in inks) > _LEAST_CONTRAST
    return clear and 0 < style.divider.length < 1


def _stage(
    rng: Generator, marking: Marking, conditions: Conditions, halves_across: int = 11, things: float = 0.5
) -> Stage:
    styles = (random_style(rng, marking, pick(rng, materials.typefaces(held_out=True))) for _ in count())
    style = next(each for each in styles if conditions.harshness or _ordinary(each))
    style = replace(style, dots=replace(style.dots, arrangements=HELD_OUT_ARRANGEMENTS))
    half = log_uniform(rng, *conditions.half_pixels)
    side = int(half * halves_across)
    camera = Camera(
        (side, side), half, log_uniform(rng, 14, 50), rng.uniform(*conditions.tilt_degrees), style.thickness
    )
    surface = photo_surface(rng, pick(rng, materials.photos(held_out=True)), side)
    for _ in range(rng.poisson(things)):
        clutter.strew(rng, surface, half)
    return Stage(style, camera, Lamp.random(rng), in_perspective(surface, camera, rng.uniform(0, 6.3)))


def _dealt_from(
    chosen: TileSet, wild_share: float = 0
) -> Callable[[Generator, Conditions], tuple[Scene, TileSet]]:
    def trial(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
        stage = _stage(rng, chosen.marking, conditions)
        stock = [chosen.tiles[n].faces for n in rng.permutation(len(chosen.tiles))]
        if stage.style.pips.empty_dimples:  # such sets have room for no more than nine pips
            stock = [faces for faces in stock if not faces or max(faces) < 10]
        laid = []
        for tile, faces in zip(random_tiles(rng, stage.style, 4), stock, strict=False):
            laid.append(
                replace(tile, faces=pick(rng, [None, (9, 9)]) if rng.random() < wild_share else faces)
            )
        return shoot(rng, stage, laid, harshness=conditions.harshness), chosen

    return trial


def _clutter(rng: Generator, conditions: Conditions) -> tuple[Scene, TileSet]:
    stage = _stage(rng, Marking.PIPS, conditions, halves_across=14, things=5)
    backs: list[Laid] = [
        replace(tile, posture=Posture.FACE_DOWN) for tile in random_tiles(rng, stage.style, 5)[:4]
    ]
    with_dice, with_hand = rng.random() < 0.6, rng.random() < 0.3
    return shoot(rng, stage, backs, with_dice, with_hand, conditions.harshness), tile_set("double-twelve")


TRIALS = {
    "pips": _dealt_from(tile_set("double-twelve")),
    "mathable": _dealt_from(tile_set("mathable")),
    "numerals": _dealt_from(_ANY_NUMBERS),
    "dots": _dealt_from(tile_set("gone-dotty")),
    "wilds": _dealt_from(tile_set("wild"), wild_share=0.6),
    "clutter": _clutter,
}


def _score(tally: Tally, truths: list[Truth], sightings: tuple[Sighting, ...]) -> bool:
    """Add one picture to the tally, and say whether it was read whole."""
    before = tally.wrong + tally.missed
    unseen = [truth for truth in truths if truth.kind is Kind.TILE]
    excused = [truth.quad for truth in truths if truth.kind is Kind.DOUBTFUL]
    for sighting in sightings:
        outline = np.array(sighting.outline)
        if truth := next((each for each in unseen if same_place(each.quad, outline)), None):
            unseen = [each for each in unseen if each is not truth]
            tally.count(sighting, sighting.tile == Tile.of(truth.faces))
        elif not overlapping([outline], excused).any():
            tally.count(sighting, False)
    tally.missed += len(unseen)
    return tally.wrong + tally.missed == before


def run(
    name: str,
    seeds: range,
    conditions: Conditions,
    failures: Path | None = None,
    reader_for: Callable[[TileSet], Reader] = Reader,
) -> Tally:
    tally = Tally()
    for seed in seeds:
        scene, chosen = TRIALS[name](np.random.default_rng([seed, list(TRIALS).index(name)]), conditions)
        sightings = reader_for(chosen).read(scene.picture()).sightings
        if not _score(tally, scene.truths, sightings) and failures:
            failures.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(
                str(failures / f"{name}-{seed}.jpg"),
                np.hstack([scene.picture(), annotate(scene.picture(), sightings)]),
            )
    return tally


def _calibration(tallies: list[Tally]) -> list[str]:
    pairs = [(seen.confidence, right) for tally in tallies for seen, right in tally.readings]
    confidence, right = np.array(pairs).reshape(-1, 2).T
    bands = [
        (confidence >= low) & (confidence < high)
        for low, high in ((0, 0.7), (0.7, 0.95), (0.95, 0.99), (0.99, 2))
    ]
    return [
        f"mean confidence {confidence[band].mean():.4f}: {right[band].mean():.4f} of {band.sum()} right"
        for band in bands
        if band.any()
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", help=", ".join(TRIALS))
    parser.add_argument("--harsh", action="store_true", help="Add faint sets, glare, blur and bad light.")
    span = {"type": float, "nargs": 2, "metavar": ("LEAST", "MOST")}
    parser.add_argument("--half-pixels", default=Conditions.half_pixels, **span)
    parser.add_argument("--tilt-degrees", default=Conditions.tilt_degrees, **span)
    parser.add_argument("--first-seed", type=int, default=_FIRST_SEED)
    parser.add_argument("--pictures", type=int, default=200)
    parser.add_argument(
        "--failures", type=Path, help="Save each picture that was not read whole in this folder."
    )
    asked = parser.parse_args()
    results = []
    for trial_name in asked.trials or TRIALS:
        results.append(
            run(
                trial_name,
                range(asked.first_seed, asked.first_seed + asked.pictures),
                Conditions(float(asked.harsh), tuple(asked.half_pixels), tuple(asked.tilt_degrees)),
                asked.failures,
            )
        )
        print(f"{trial_name}: {results[-1]}", flush=True)
    print("\n".join(_calibration(results)))

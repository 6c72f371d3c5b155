"""Score the reader on renders of typefaces, dot arrangements and tables that training never drew.

`python -m training.evaluate [TRIAL...]`
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from referee.values import Sighting, Tile, TileSet
from training.scenes import Kind, Truth
from training.trials import TRIALS, Conditions
from vision.drawing.annotation import annotate
from vision.reader import Reader
from vision.reader.selection import overlapping, same_place

FIRST_SEED = 5_000_000
"""Seeds from here up are for measuring. Develop on lower ones."""


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    """Misread or invented."""
    missed: int = 0
    wrong_flagged: int = 0
    right_flagged: int = 0
    held: int = 0
    held_right: int = 0
    """Read right, and as not lying."""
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
            + f", {self.held_right} of {self.held} held tiles read"
            * bool(self.held)
        )


def _reads(sighting: Sighting, truth: Truth) -> bool:
    return sighting.tile == Tile.of(truth.faces) and same_place(truth.quad, np.array(sighting.outline))


def score(tally: Tally, truths: list[Truth], sightings: tuple[Sighting, ...]) -> bool:
    """Add one picture to the tally, and say whether it was read whole."""
    before = tally.wrong + tally.missed
    unseen = [truth for truth in truths if truth.kind is Kind.TILE]
    excused = [truth.quad for truth in truths if truth.kind is Kind.DOUBTFUL]
    marked = [truth for truth in truths if truth.kind is Kind.MARKED]
    for truth in truths:
        if truth.kind is Kind.HELD:
            tally.held += 1
            tally.held_right += any(not each.lying and _reads(each, truth) for each in sightings)
    for sighting in (each for each in sightings if each.lying):
        outline = np.array(sighting.outline)
        if truth := next((each for each in unseen if same_place(each.quad, outline)), None):
            unseen = [each for each in unseen if each is not truth]
            tally.count(sighting, sighting.tile == Tile.of(truth.faces))
        elif truth := next((each for each in marked if same_place(each.quad, outline)), None):
            if not sighting.unsure:  # with pips under a marker, only a sure reading is held to account
                tally.count(sighting, _reads(sighting, truth))
        elif not overlapping([outline], excused).any():
            tally.count(sighting, False)
    tally.missed += len(unseen)
    return tally.wrong + tally.missed == before


_ON_ONE_THREAD = partial(Reader, threads=1)


def run(
    name: str,
    seeds: range,
    conditions: Conditions,
    failures: Path | None = None,
    reader_for: Callable[[TileSet], Reader] = _ON_ONE_THREAD,
) -> Tally:
    tally = Tally()
    for seed in seeds:
        scene, chosen = TRIALS[name](np.random.default_rng([seed, list(TRIALS).index(name)]), conditions)
        sightings = reader_for(chosen).read(scene.picture()).sightings
        if not score(tally, scene.truths, sightings) and failures:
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
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--pictures", type=int, default=200)
    parser.add_argument(
        "--failures", type=Path, help="Save each picture that was not read whole in this folder."
    )
    asked = parser.parse_args()
    results = []
    cv2.setNumThreads(1)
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

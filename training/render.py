"""Render the training scenes: `python -m training.render FIRST LAST`. Each shard has its own seed."""

import argparse
import pickle
from pathlib import Path

import cv2
import numpy as np

from training.scenes import Scene, Theme, training_scene

WORK = Path(__file__).parent / "work"
MASTERS = Path(__file__).parent / "exact"
"""The shipped nets as they were before quantising."""
SCENES_PER_SHARD = 500
SHARES = {
    Theme.ANY: 10,
    Theme.DOTS: 11,
    Theme.JOINS: 11,
    Theme.NUMERALS: 9,
    Theme.NUMBERS: 7,
    Theme.CAMOUFLAGE: 6,
    Theme.PLAY: 6,
    Theme.CLUTTER: 6,
    Theme.DIMPLES: 4,
    Theme.LARGE: 4,
    Theme.BACKS: 4,
    Theme.PACKED: 2,
    Theme.BLANKS: 2,
}
"""How many shards of each theme there are in one round of them."""
_ROUND = [theme for theme, count in SHARES.items() for _ in range(count)]


def theme_of(shard: int) -> Theme:
    return _ROUND[shard % len(_ROUND)]


def save_shard(number: int, scenes: list[Scene]) -> None:
    part = WORK / f"scenes-{number:04}.part"
    part.write_bytes(pickle.dumps(scenes))
    part.replace(part.with_suffix(".pickle"))


def load_shard(number: int) -> list[Scene]:
    scenes: list[Scene] = pickle.loads((WORK / f"scenes-{number:04}.pickle").read_bytes())
    return scenes


def load_scenes() -> list[Scene]:
    numbers = sorted(int(path.stem.removeprefix("scenes-")) for path in WORK.glob("scenes-*.pickle"))
    if not numbers:
        raise SystemExit("There are no scenes yet: run training.render first.")
    return [scene for number in numbers for scene in load_shard(number)]


def render_shard(number: int, theme: Theme, harshness: float) -> list[Scene]:
    rngs = (np.random.default_rng([number, n]) for n in range(SCENES_PER_SHARD))
    return [training_scene(rng, theme, harshness) for rng in rngs]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--themes", nargs="+", choices=Theme.__members__, help="These, in turn.")
    parser.add_argument("--harshness", type=float, default=1, help="Scales the chance of each mishap.")
    asked = parser.parse_args()
    cv2.setNumThreads(1)
    WORK.mkdir(exist_ok=True)
    for shard in range(asked.first, asked.last + 1):
        theme = Theme[asked.themes[shard % len(asked.themes)]] if asked.themes else theme_of(shard)
        save_shard(shard, render_shard(shard, theme, asked.harshness))

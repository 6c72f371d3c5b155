"""Render the training scenes: `python -m training.render FIRST LAST`. Each shard has its own seed."""

import pickle
import sys
from pathlib import Path

import cv2
import numpy as np

from training.scenes import Scene, Theme, training_scene

WORK = Path(__file__).parent / "work"
MASTERS = Path(__file__).parent / "exact"
"""The shipped nets as they were before quantising."""
SCENES_PER_SHARD = 500
_THEMES = {
    **dict.fromkeys([*range(85, 95), *range(130, 150), *range(276, 280)], Theme.CLUTTER),
    **dict.fromkeys(range(150, 156), Theme.BLANKS),
    **dict.fromkeys([*range(156, 162), *range(176, 180)], Theme.DIMPLES),
    **dict.fromkeys([*range(162, 176), *range(272, 276)], Theme.PACKED),
    **dict.fromkeys(range(256, 266), Theme.NUMBERS),
    **dict.fromkeys(range(266, 272), Theme.NUMERALS),
}
_MIXED_FROM = 200
_MIX = (
    *(
        Theme.ANY,
        Theme.NUMERALS,
        Theme.DIMPLES,
        Theme.PLAY,
        Theme.LARGE,
        Theme.BACKS,
        Theme.ANY,
        Theme.PACKED,
    ),
    *(
        Theme.PLAY,
        Theme.CLUTTER,
        Theme.ANY,
        Theme.NUMERALS,
        Theme.BLANKS,
        Theme.DIMPLES,
        Theme.LARGE,
        Theme.ANY,
    ),
)


def theme_of(shard: int) -> Theme:
    return _THEMES.get(shard, _MIX[(shard - _MIXED_FROM) % len(_MIX)] if shard >= _MIXED_FROM else Theme.ANY)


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


if __name__ == "__main__":
    cv2.setNumThreads(1)
    WORK.mkdir(exist_ok=True)
    for shard in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        save_shard(
            shard,
            [
                training_scene(np.random.default_rng([shard, n]), theme_of(shard))
                for n in range(SCENES_PER_SHARD)
            ],
        )

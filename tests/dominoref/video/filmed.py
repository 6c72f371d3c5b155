"""A short game of All Fives on video, with a player's rack in the picture."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.vision.sources.clips import write_video
from tests.vision.tracker.rehearsal import BOTTOM, TOP, Rehearsal, tile

GAME = ("--variant", "all-fives", "--players", "Ana, Ben")
LINE = [tile("6-3", -3), tile("3-4", -1), tile("4-1", 1)]
"""The second scores 10."""
WAITING_SECONDS = 6


@cache
def filmed_game():
    """The MP4, and the second at which each hand had gone."""
    scene, pictures, gone = Rehearsal(), [], []
    scene.tracker.see = lambda frame: pictures.append(frame.picture)
    scene.effect = _with_rack
    scene.wait(1)
    for count, shoulder in enumerate((BOTTOM, TOP, BOTTOM), 1):
        gone.append(scene.play(LINE[:count], shoulder))
        scene.wait(1)
        if count == 2:
            pictures += pictures[-1:] * 15 * WAITING_SECONDS
    gone[-1] += WAITING_SECONDS
    with TemporaryDirectory() as folder:
        path = write_video(Path(folder, "game.mp4"), pictures, rate=15, options={"movflags": "faststart"})
        return path.read_bytes(), gone


def game_file(folder, name="game.mp4"):
    (folder / name).write_bytes(filmed_game()[0])
    return folder / name


def _with_rack(picture):
    """Red and blue stripes, each as wide as a pip, two tiles' widths from the layout."""
    picture[330:354, 330:426] = np.where(np.arange(96)[:, None] // 6 % 2, (0, 0, 255), (255, 0, 0))
    return picture


def shows_the_rack(picture):
    blue, green, red = (picture[..., channel].astype(int) for channel in range(3))
    return ((red > 200) & (green < 50) & (blue < 60)).sum() > 50

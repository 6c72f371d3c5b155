"""`dominoref referee` on a video, against only decoding it with OpenCV. Both are whole processes.

DOMINOREF_BENCHMARK_VIDEO names a video of a two-player game of `block`. Without it, one is simulated.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.footage import FULL_HD, VARIANT, staged_game

RUNS = 3
_DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


def _seconds(*arguments: str | Path) -> float:
    """Of processor time."""
    before = os.times()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def measure(runs: int = RUNS) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        if named := os.environ.get("DOMINOREF_BENCHMARK_VIDEO"):
            video = Path(named)
        else:
            staged_game(FULL_HD)[1].write(video := Path(folder, "simulated.mp4"))
        referee = ("-m", "dominoref", "referee", video, "--variant", VARIANT, "--json", "--data-dir", folder)
        pairs = [(_seconds("-c", _DECODE, video), _seconds(*referee)) for _ in range(runs)]
    decoding, refereeing = map(median, zip(*pairs, strict=True))
    return [
        Figure(f"Decoding {video.name}", decoding, "s"),
        Figure(f"Refereeing {video.name}", refereeing, "s"),
        Figure("Refereeing against only decoding", refereeing / decoding, "×", at_most=4),
    ]

"""The trained nets, loaded once for the whole process."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from referee.values import InputError
from vision.drawing.paint import Array

MODELS = Path(__file__).parent.parent / "models"
READER_NAMES = ("finder", "tiles", "spots", "numerals")
LARGE_NAMES = ("spots-large", "numerals-large")
"""Each is asked only about what its small namesake doubts."""
DOTS_NAME = "tiles-dots"
"""The tile net for sets of dot cards. In any other set, a plain card with a dot or two on it is a back."""
NAMES = (*READER_NAMES, *LARGE_NAMES, DOTS_NAME, "arms")
VALUES = 19
"""The nets count from 0 to 18 pips, so that a set larger than any that we know is not taken for one."""
_MOST_THREADS = 4
_RUNTIME_ADVICE = (
    "On Windows it needs the Microsoft Visual C++ Redistributable: "
    "`winget install Microsoft.VCRedist.2015+.x64`. Elsewhere, install dominoref again."
)


class Net:
    def __init__(self, path: Path, threads: int) -> None:
        # onnxruntime reports to its makers unless told not to, and reads this as it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
        except ImportError as error:
            raise InputError(f"onnxruntime does not load ({error}). {_RUNTIME_ADVICE}") from error

        onnxruntime.disable_telemetry_events()
        if not path.is_file():
            raise InputError(f"The model {path} is missing: install dominoref again.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Spinning threads would burn a core on an idle table, and the arena never gives memory back.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        self._session: Any = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: Array, at_once: int = 16) -> list[Array]:
        """Each of the net's outputs, for a stack of pictures."""
        runs = [
            self._session.run(None, {"pictures": pictures[start : start + at_once]})
            for start in range(0, len(pictures), at_once)
        ]
        return [np.concatenate(output) for output in zip(*runs, strict=True)]


Nets = Callable[[str], Net]


@cache
def net(name: str, threads: int | None = None) -> Net:
    return Net(MODELS / f"{name}.onnx", threads or min(os.cpu_count() or 1, _MOST_THREADS))


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))

"""Move each master halfway to its refined net: `python -m training.average`.

A refined net has forgotten a little of the earlier scenes, and the mean of the two reads better than either.
"""

from pathlib import Path

import onnx
from onnx import numpy_helper

from training.render import MASTERS, WORK
from vision.reader.nets import READER_NAMES


def average(master: Path, refined: Path) -> None:
    model = onnx.load(refined)
    for old, new in zip(onnx.load(master).graph.initializer, model.graph.initializer, strict=True):
        mean = (numpy_helper.to_array(old) + numpy_helper.to_array(new)) / 2
        new.CopyFrom(numpy_helper.from_array(mean, new.name))
    onnx.save(model, master)


if __name__ == "__main__":
    for name in READER_NAMES:
        average(MASTERS / f"{name}.onnx", WORK / f"{name}.onnx")

"""Make the shipped nets from the masters, with 8-bit convolutions: `python -m training.quantise [NET...]`."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from training.render import MASTERS
from training.train import LESSONS, batches
from vision.drawing.paint import Array
from vision.reader.nets import MODELS, NAMES

_BATCHES = 12


class _Examples(CalibrationDataReader):
    def __init__(self, pictures: Iterator[Array]) -> None:
        self._pictures = pictures

    def get_next(self) -> dict[str, Array] | None:
        return next(({"pictures": each} for each in self._pictures), None)


def _hidden_layers(path: Path) -> list[str]:
    """The convolutions and their joins. The layers that answer stay exact: confidence rests on them."""
    nodes = onnx.load(path).graph.node
    inner = (
        "/trunk/",
        "/fine/",
        "/coarse/",
        "/wide/",
        "/back/",
        "/merge/",
        "/whole/whole.0/",
        "/halves/halves.0/",
    )
    joins = ("/Add", "/Add_1", "/Add_2", "/Resize", "/Resize_1") if path.stem in ("finder", "spots") else ()
    return [
        node.name
        for node in nodes
        if node.op_type in ("Conv", "Relu", "Add", "Resize")
        and (node.name.startswith(inner) or node.name in joins)
    ]


def quantise(name: str, master: Path, shipped: Path) -> None:
    _, lesson, size = LESSONS[name]
    examples = islice(batches(np.random.default_rng(0), lesson, size), _BATCHES)
    quantize_static(
        master,
        shipped,
        _Examples(batch[0].numpy() for batch in examples),
        nodes_to_quantize=_hidden_layers(master),
        per_channel=True,
        reduce_range=True,  # 7-bit weights, or the sums overflow on processors without VNNI
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
        extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.2},
    )


if __name__ == "__main__":
    for each in sys.argv[1:] or NAMES:
        quantise(each, MASTERS / f"{each}.onnx", MODELS / f"{each}.onnx")

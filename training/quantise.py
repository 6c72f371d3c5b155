"""Make the shipped nets from the masters, with 8-bit convolutions: `python -m training.quantise [NET...]`."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
from onnx.utils import Extractor
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from training.nets import LEVEL_STEP, MIDDLE_LEVEL
from training.render import MASTERS
from training.train import LESSONS, batches
from vision.drawing.paint import Array
from vision.reader.nets import DOTS_NAME, LARGE_NAMES, MODELS, READER_NAMES

_BATCHES = 12
_FINDER_LEVELS = "/Mul_output_0"
_AS_BYTES = {"scale": np.array(LEVEL_STEP, np.float32), "zero_point": np.array(MIDDLE_LEVEL, np.uint8)}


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
    enlarged = {node.output[0] for node in nodes if node.op_type == "Resize"}
    return [
        node.name
        for node in nodes
        if node.op_type in ("Conv", "Relu", "Add", "Resize")
        and (node.name.startswith(inner) or enlarged & {*node.input, *node.output})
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
        extra_options={
            "CalibMovingAverage": True,
            "CalibMovingAverageConstant": 0.2,
            "TensorQuantOverrides": {_FINDER_LEVELS: [_AS_BYTES]} if name == "finder" else {},
        },
    )
    if name == "finder":
        _take_bytes_as_they_are(shipped)


def _take_bytes_as_they_are(path: Path) -> None:
    """The finder would turn its bytes into fractions, only to round those to the same bytes again."""
    model = onnx.load(path)
    nodes = model.graph.node
    (rounding,) = (node for node in nodes if node.input[:1] == [_FINDER_LEVELS])
    (reading,) = (node for node in nodes if node.input[:1] == rounding.output[:1])
    reading.input[0] = "/Transpose_output_0"
    onnx.save(
        Extractor(onnx.shape_inference.infer_shapes(model)).extract_model(["pictures"], ["halves"]), path
    )


if __name__ == "__main__":
    for each in sys.argv[1:] or (*READER_NAMES, *LARGE_NAMES, DOTS_NAME):
        quantise(each, MASTERS / f"{each}.onnx", MODELS / f"{each}.onnx")

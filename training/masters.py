"""Reads a master ONNX file back into its net, so that training can go on without a checkpoint."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_WEIGHTED = ("Conv", "MatMul", "Gemm", "BatchNormalization")
_NORMS = (nn.BatchNorm1d, nn.BatchNorm2d)
_USUAL_WEIGHT = 0.06
"""About where training leaves the weights before a batch norm. The optimiser's steps are sized for it."""


@torch.no_grad()
def restore(net: nn.Module, path: Path, pictures: Tensor) -> None:
    """Export folds each batch norm into the layer before it. These pictures serve to part them again."""
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    nodes = [
        (node.op_type, [values[name] for name in node.input[1:]])
        for node in graph.node
        if node.op_type in _WEIGHTED
    ]
    gain = shift = torch.zeros(0)

    def load_layer(layer: nn.Module, _: tuple[Tensor]) -> None:
        nonlocal gain, shift
        kind, (weights, *rest) = nodes.pop(0)
        weights = weights.T if kind == "MatMul" else weights
        if layer.bias is not None:
            layer.weight.copy_(weights)
            layer.bias.copy_(rest[0])
            return
        size = weights.flatten(1).square().mean(1).sqrt() / _USUAL_WEIGHT + 1e-12
        layer.weight.copy_(weights / size.view(-1, *[1] * (weights.ndim - 1)))
        if rest:
            gain, shift = size, rest[0]
        else:
            scale, bias, mean, variance = nodes.pop(0)[1]
            scale = scale / (variance + 1e-5).sqrt()
            gain, shift = size * scale, bias - mean * scale

    def load_norm(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), 1)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.bias.copy_(shift + gain * mean)

    hooks = [
        module.register_forward_pre_hook(load_norm if isinstance(module, _NORMS) else load_layer)
        for module in net.modules()
        if isinstance(module, (nn.Conv2d, nn.Linear, *_NORMS))
    ]
    net.eval()(pictures)
    net.train()
    for hook in hooks:
        hook.remove()

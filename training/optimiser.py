"""Muon for the hidden weights, which gets far in few steps, and AdamW for the rest."""

from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_WEIGHT_DECAY = 0.06
_LONGEST_GRADIENT = 5


@cache
def has_bfloat16(device: torch.device) -> bool:
    return device.type == "cuda" or "bf16" in Path("/proc/cpuinfo").read_text()


class Muon(torch.optim.Optimizer):
    """Steps along the momentum made orthogonal. PyTorch's own needs bfloat16, which many CPUs lack."""

    def __init__(self, weights: list[Tensor], rate: Tensor) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        kept = 1 - group["lr"] * _WEIGHT_DECAY
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            way = weights.grad.lerp(momentum, _MOMENTUM).reshape(len(weights), -1)
            way = (way / (way.norm() + 1e-7)).to(torch.bfloat16 if has_bfloat16(way.device) else way.dtype)
            for _ in range(5):  # Newton-Schulz, with Muon's published coefficients
                gram = way @ way.T
                way = way.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), way, beta=3.4445)
            stride = -0.2 * max(way.shape) ** 0.5
            weights.mul_(kept).addcmul_(way.view(weights.shape).float(), group["lr"], value=stride)


class Optimiser:
    def __init__(self, net: nn.Module) -> None:
        self._free = list(net.parameters())
        self.rate = self._free[0].new_zeros(())
        """A tensor, so that a step that was recorded for a graphics card follows it."""
        hidden = [p for p in self._free if p.ndim in (2, 4) and len(p) >= 32 and p.shape[1] >= 16]
        rest = [p for p in self._free if not any(p is weights for weights in hidden)]
        adam = torch.optim.AdamW(rest, self.rate, weight_decay=0.0, capturable=self.rate.is_cuda)
        self.parts = [Muon(hidden, self.rate), adam]

    def step(self) -> None:
        nn.utils.clip_grad_norm_(self._free, _LONGEST_GRADIENT)
        for part in self.parts:
            part.param_groups[0]["lr"] = self.rate  # loading a checkpoint puts a copy there
            part.step()

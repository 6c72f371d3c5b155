"""The latest samples, kept where the net trains. Those that it doubts are drawn most."""

from collections.abc import Sequence

import torch
from torch import Tensor

_PLAIN_WEIGHT, _NEW_WEIGHT = 0.12, 0.6
_FULL_DOUBT = 0.2
_HALVING_DRAWS = 10
"""A sample that is drawn too often is learnt by heart."""


class Pool:
    """Doubt goes by the picture alone. By the loss, the net would learn that a doubt means a mistake."""

    def __init__(self, like: Sequence[Tensor], most_bytes: float, device: torch.device) -> None:
        self._room = int(most_bytes / sum(part[0].nbytes for part in like))
        self._parts = [part.new_empty((self._room, *part.shape[1:]), device=device) for part in like]
        self._weights, self._draws = torch.zeros(2, self._room, device=device)
        self.added = 0

    def add(self, parts: Sequence[Tensor]) -> None:
        """In place of the oldest, once it is full."""
        device = self._weights.device
        places = torch.arange(self.added, self.added + len(parts[0]), device=device) % self._room
        for kept, part in zip(self._parts, parts, strict=True):
            kept[places] = part.to(device)
        self._weights.index_fill_(0, places, _NEW_WEIGHT)
        self._draws.index_fill_(0, places, 0)
        self.added += len(places)

    def draw(self, count: int) -> tuple[Tensor, list[Tensor]]:
        """Their places, and their parts."""
        ends = self._weights[: self.added].cumsum(0)
        places = torch.searchsorted(ends, torch.rand(count, device=ends.device) * ends[-1])
        places = places.clamp(max=len(ends) - 1)
        return places, [part[places] for part in self._parts]

    def note(self, places: Tensor, doubts: Tensor) -> None:
        self._draws[places] += 1
        weights = _PLAIN_WEIGHT + (doubts / _FULL_DOUBT).clamp(0, 1)
        self._weights[places] = weights / (1 + self._draws[places] / _HALVING_DRAWS)

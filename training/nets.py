"""The reader's nets, which take pictures as rows, columns and BGR in bytes, and the tracker's one."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.reader.nets import VALUES
from vision.reader.spots import EVEN_HEAT, HEAT_STEP
from vision.tracker.hands import CUES, DIRECTIONS, LOOK_SECONDS, RINGS

MIDDLE_LEVEL, LEVEL_STEP = 128, 1 / 64
_FACE = slice(10, -10)
"""Of a half's crop."""


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_conv(channels, channels), _conv(channels, channels)[:2])
        nn.init.constant_(self.body[1][1].weight, 0.3)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.body(features))


def _stage(inputs: int, outputs: int, depth: int) -> nn.Sequential:
    """Halves the size."""
    return nn.Sequential(_conv(inputs, outputs, 2), *(_Residual(outputs) for _ in range(depth)))


def _standardised(crops: Tensor) -> Tensor:
    """Dim, pale and tinted crops all look alike after this."""
    _, _, columns, channels = crops.shape
    rows = crops.float().flatten(2)  # sums along whole rows are far quicker than along one pixel's channels
    means = rows.mean(1).reshape(-1, columns, channels).mean(1)
    centred = rows - means.repeat(1, columns)[:, None]
    spread = (centred * centred).mean((1, 2), keepdim=True).sqrt()
    return (centred * (1 / (spread + 3))).reshape(-1, *crops.shape[1:]).permute(0, 3, 1, 2)


def _face_contrasts(crops: Tensor) -> Tensor:
    """Brightness and two hues, each against its spread on the face: the table's would drown faint dots."""
    blue, green, red = crops.float().unbind(3)
    levels = torch.stack([(blue + green + red) / 3, blue - (green + red) / 2, red - green], 1)
    levels = levels - levels[..., _FACE, _FACE].mean((2, 3), keepdim=True)
    return 3 * torch.tanh(levels / (4 * levels[..., _FACE, _FACE].abs().mean((2, 3), keepdim=True) + 8))


class Finder(nn.Module):
    """For each 4×4 cell: whether a half's centre is in it, where, and its tile's two axes."""

    outputs = ("halves",)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 32, 2), _conv(32, 32), _conv(32, 64, 2), _Residual(64)
        )
        self.coarse = nn.Sequential(_conv(64, 96, 2), _Residual(96), _Residual(96), _conv(96, 64, kernel=1))
        self.merge = nn.Sequential(_conv(64, 64), _conv(64, 96, kernel=1))
        self.head = nn.Conv2d(96, 7 * 4, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        nn.init.constant_(self.head.bias[:4], -4)

    def forward(self, pictures: Tensor) -> tuple[Tensor]:
        fine = self.fine((pictures.permute(0, 3, 1, 2).float() - MIDDLE_LEVEL) * LEVEL_STEP)
        merged = self.merge(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0))
        return (functional.pixel_shuffle(self.head(merged).float(), 2),)


class TileNet(nn.Module):
    """From a tile's crop: whether it is one, its true corners, and the pips on each half.

    A value is judged both by its pattern and by the sum of a map of the pips' density.
    """

    outputs = ("verdicts", "corners", "depth", "pips", "density")

    def __init__(self, fine: int = 48, coarse: int = 96, depth: int = 1) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _conv(3, 32, 2, 4),
            *_stage(32, fine, depth),
            *_stage(fine, coarse, depth + 1),
        )
        self.density = nn.Conv2d(coarse, 4, 1)
        self.halves = nn.Sequential(
            _conv(coarse, 32, kernel=1), nn.Conv2d(32, 128, 7, 5, bias=False), nn.BatchNorm2d(128), nn.ReLU()
        )
        self.values = nn.Conv2d(128, VALUES + 1, 1)
        self.whole = nn.Sequential(
            _conv(coarse, 64, 2),
            nn.Flatten(),
            nn.Linear(64 * 24, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
        )
        self.answers = nn.Linear(128, 4 + 8 + 2)
        for head in (self.density, self.values, self.answers):
            nn.init.normal_(head.weight, std=0.003)
            nn.init.zeros_(head.bias)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        features = self.trunk(_standardised(crops))
        halves, whole = self.halves(features), self.whole(features)
        with torch.autocast(crops.device.type, enabled=False):
            density = functional.pixel_shuffle(self.density(features.float()), 2)[:, 0] * 0.1
            values = self.values(halves.float())[:, :, 0].transpose(1, 2)
            answers = self.answers(whole.float())
            counts = density.sum(1).reshape(-1, 2, density.shape[2] // 2).sum(2, keepdim=True)
            misfit = (counts - torch.arange(VALUES, device=crops.device)).abs()
            pips = values[..., :VALUES] - misfit * functional.softplus(values[..., -1:] - 1)
        return answers[:, :4], answers[:, 4:12] * 0.1, answers[:, 12:] * 0.2, pips, density


class Spotter(nn.Module):
    """From one half: for each 2×2 cell, whether the centre of one of its pips or dots is there."""

    outputs = ("spots",)

    def __init__(
        self, inputs: int = 3, outer: int = 16, middle: int = 32, inner: int = 48, depth: int = 1
    ) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(inputs, outer, 2, 4), _conv(outer, middle))
        self.coarse = _stage(middle, inner, depth)
        self.wide = _stage(inner, inner, depth)
        self.back = _conv(inner, middle)
        self.merge = _conv(middle, outer)
        self.head = nn.Conv2d(outer, 1, 3, padding=1)
        nn.init.constant_(self.head.bias, -3)

    def features(self, levels: Tensor) -> tuple[Tensor, Tensor]:
        """Those of each 2×2 cell, and of each 8×8 one."""
        fine = self.fine(levels)
        coarse = self.coarse(fine)
        wide = self.wide(coarse)
        coarse = self.back(coarse + functional.interpolate(wide, scale_factor=2.0))
        return self.merge(fine + functional.interpolate(coarse, scale_factor=2.0)), wide

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        return (self.head(self.features(_standardised(crops))[0])[:, 0].float(),)


class LargeSpotter(Spotter):
    """Also whether a peak at each cell is no dot, one or two, and whether none, one or two dots have no peak.

    A peak's height cannot say: blur lowers that of a certain dot, and runs two dots into one.
    """

    outputs = ("spots", "dots", "hidden")

    def __init__(self) -> None:
        super().__init__(6, 48, 48, 96, depth=2)
        self.tally = _conv(48, 32)
        self.dots = nn.Conv2d(32, 3, 1)
        self.hidden = nn.Conv2d(96, 3, 1)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        merged, wide = self.features(torch.cat([_standardised(crops), _face_contrasts(crops)], 1))
        spots = self.head(merged).float()
        by_height = (torch.sigmoid(spots) - EVEN_HEAT) / HEAT_STEP
        dots = torch.cat([0 * by_height, by_height, by_height], 1) + self.dots(self.tally(merged)).float()
        return spots[:, 0], dots, self.hidden(wide).float().logsumexp((2, 3))


class NumeralNet(nn.Module):
    """From one half: whether its number is upright, and if so its tens and units."""

    outputs = ("upright", "digits")

    def __init__(self, channels: tuple[int, int, int, int] = (16, 32, 64, 96)) -> None:
        super().__init__()
        first, second, third, last = channels
        self.trunk = nn.Sequential(
            *(_conv(3, first, 2, 4), _conv(first, second, 2), _Residual(second)),
            *(_conv(second, third, 2), _Residual(third)),
            *(
                _conv(third, last, 2),
                nn.Flatten(),
                nn.Linear(last * 9, 192, bias=False),
                nn.BatchNorm1d(192),
                nn.ReLU(),
            ),
        )
        self.answers = nn.Linear(192, 21)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        answers = self.answers(self.trunk(_standardised(crops))).float()
        return answers[:, 0], answers[:, 1:].reshape(-1, 2, 10)


class _Around(nn.Module):
    """A convolution whose last axis goes round a circle. It keeps that axis's length, but for its stride."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: tuple[int, int],
        stride: int = 1,
        rim: int = 1,
        spacing: int = 1,
    ) -> None:
        super().__init__()
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, (rim, 0), (1, spacing), bias=False)
        self.body = nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))
        self.reach = spacing

    def forward(self, features: Tensor) -> Tensor:
        return self.body(torch.cat([features[..., -self.reach :], features, features[..., : self.reach]], 3))


class ArmNet(nn.Module):
    """From the changes round a new tile: in which direction the shoulder of whoever laid it is.

    Each look is first seen alone, then scored against the others. A direction's scores add up over time.
    """

    outputs = ("directions",)

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            _Around(CUES, 16, (4, 4), 2), _Around(16, 32, (3, 3)), _Around(32, 32, (RINGS // 2, 3), rim=0)
        )
        self.when = nn.Parameter(0.1 * torch.randn(32, len(LOOK_SECONDS), 1))
        self.steps = nn.ModuleList(_Around(32, 32, (3, 3), spacing=spacing) for spacing in (1, 2, 1))
        self.context = nn.ModuleList(nn.Conv2d(32, 32, 1) for _ in range(2))
        self.head = nn.Conv2d(32, 2, 1)

    def forward(self, cues: Tensor) -> tuple[Tensor]:
        levels = cues.flatten(0, 1).float()
        looks = self.look((levels / (levels.abs() + 10)).contiguous(memory_format=torch.channels_last))
        features = looks.reshape(-1, len(LOOK_SECONDS), 32, DIRECTIONS // 2).transpose(1, 2) + self.when
        features = features + self.steps[0](features)
        for step, context, axis in zip(self.steps[1:], self.context, (3, 2), strict=True):
            features = features + step(features + context(features.amax(axis, keepdim=True)))
        return (self.head(features).float().logsumexp(2).transpose(1, 2).flatten(1),)

"""An unbounded grid, a half to a cell, on which a half must solve an equation."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import ClassVar, Self

from referee.messages import Message
from referee.rules.actions import Cell, Cells, Play
from referee.rules.fouls import Foul, InvalidActionError, Reason, foul
from referee.rules.layouts.layout import Layout
from referee.rules.outcomes import Equation, Placed
from referee.values import Tile

_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_ORIGIN: Cells = ((0, 0), (1, 0))


def _results(far: int, near: int) -> Iterator[tuple[int, str, int, int]]:
    larger, smaller = max(far, near), min(far, near)
    yield far, "+", near, far + near
    yield larger, "−", smaller, larger - smaller
    yield far, "×", near, far * near
    if smaller and larger % smaller == 0:
        yield larger, "÷", smaller, larger // smaller
    elif larger and not smaller:
        yield 0, "÷", larger, 0


def _equations_at(cell: Cell, values: Mapping[Cell, int]) -> Iterator[Equation]:
    """Every equation that some half could solve in this cell."""
    x, y = cell
    for dx, dy in _STEPS:
        near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if near in values and far in values:
            for left, operator, right, result in _results(values[far], values[near]):
                yield Equation(left, operator, right, result, (cell, near, far))


def _solved(halves: Mapping[Cell, int], values: Mapping[Cell, int]) -> tuple[Equation, ...]:
    return tuple(
        equation
        for cell, value in halves.items()
        for equation in _equations_at(cell, values)
        if equation.result == value
    )


def _neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _STEPS]


@dataclass(frozen=True)
class Grid(Layout):
    kind: ClassVar[str] = "grid"
    values: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    solved: tuple[Equation, ...] = ()

    @property
    def equations(self) -> tuple[Equation, ...]:
        return self.solved

    @property
    def prospects(self) -> Hashable:
        return frozenset(self.values.items())

    def check(self, play: Play) -> None:
        if play.contact or play.train is not None:
            raise InvalidActionError("This game is on a grid: give each half's cell, as in 40-8 at 0,0 1,0.")
        if play.cells and play.cells[1] not in _neighbours(play.cells[0]):
            (x1, y1), (x2, y2) = play.cells
            raise InvalidActionError(
                f"A tile cannot lie on {x1},{y1} and {x2},{y2}, which are not side by side."
            )

    def ways(self, play: Play) -> Sequence[Self] | Foul:
        if not self.tiles:
            return self.forced(play)
        if play.cells is None:
            placings = [self.forced(each)[0] for each in self.plays_for(play.seat, play.tile)]
            return placings or foul(Reason.NO_EQUATION, tile=str(play.tile))
        if any(cell in self.values for cell in play.cells):
            return foul(Reason.CELL_TAKEN)
        if not any(beside in self.values for cell in play.cells for beside in _neighbours(cell)):
            return foul(Reason.NOT_TOUCHING)
        (after,) = self.forced(play)
        if after.solved:
            return [after]
        if own := _solved(dict(zip(play.cells, play.faces or (), strict=False)), after.values):
            return foul(Reason.OWN_HALF, equation=str(own[0]))
        halves = zip(play.cells, play.faces or (), strict=False)
        if lines := [line for cell, half in halves for line in self._lines(cell, half)]:
            return foul(Reason.NO_EQUATION, "lines", lines=lines)
        return foul(Reason.NO_EQUATION, "no-line", tile=str(play.tile))

    def _lines(self, cell: Cell, half: int) -> Iterator[Message]:
        """What each two numbers in line with a cell could have made."""
        for (_, near, far), equations in groupby(_equations_at(cell, self.values), key=attrgetter("cells")):
            results = sorted({each.result for each in equations})
            numbers = {"far": self.values[far], "near": self.values[near]}
            yield Message("foul.no-equation.line", {**numbers, "results": results, "value": half})

    def forced(self, play: Play) -> Sequence[Self]:
        if self.tiles and play.cells is None:
            raise InvalidActionError(f"Give the cells that {play.tile} lies on, as in 40-8 at 0,0 1,0.")
        cells = play.cells or _ORIGIN
        halves = dict(zip(cells, play.faces or (), strict=False))
        tiles = (*self.tiles, Placed(len(self.tiles) + 1, play.seat, play.faces, cells=cells))
        solved = _solved(halves, self.values)
        return [replace(self, tiles=tiles, values={**self.values, **halves}, solved=solved)]

    def plays_for(self, seat: int | None, tile: Tile) -> Iterator[Play]:
        if not self.tiles:
            yield Play(seat, tile.faces, cells=_ORIGIN)
        highs = [(cell, beside) for cell in self._wanted.get(tile.high, ()) for beside in self._room(cell)]
        lows = [(beside, cell) for cell in self._wanted.get(tile.low, ()) for beside in self._room(cell)]
        for cells in sorted({min(c, c[::-1]) if tile.is_double else c for c in highs + lows}):
            yield Play(seat, tile.faces, cells=cells)

    def fits(self, tile: Tile) -> bool:
        return tile.high in self._wanted or tile.low in self._wanted

    @cached_property
    def _wanted(self) -> Mapping[int, set[Cell]]:
        """For each value, the free cells in which it would solve an equation with room for its other half."""
        wanted: dict[int, set[Cell]] = {}
        for (x, y), near in self.values.items():
            for dx, dy in _STEPS:
                cell, far = (x + dx, y + dy), self.values.get((x - dx, y - dy))
                if far is not None and cell not in self.values and self._room(cell):
                    for *_, result in _results(far, near):
                        wanted.setdefault(result, set()).add(cell)
        return wanted

    def _room(self, cell: Cell) -> list[Cell]:
        return [beside for beside in _neighbours(cell) if beside not in self.values]

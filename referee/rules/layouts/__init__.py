"""The shapes that laid tiles make: a line with its arms, trains or feet, a branching layout, and a grid."""

from referee.rules.layouts.branching import Branching
from referee.rules.layouts.grid import Grid
from referee.rules.layouts.joining import Joining
from referee.rules.layouts.layout import MAX_LAID_TILES, End, Layout
from referee.rules.layouts.line import Line

__all__ = ["MAX_LAID_TILES", "Branching", "End", "Grid", "Joining", "Layout", "Line"]

from dataclasses import dataclass

from referee.rules import Drawing, Number, option
from referee.variants.block import Block


@dataclass(frozen=True, kw_only=True)
class Draw(Block):
    """Block, but a player with no match draws until able to play."""

    name = "draw"
    drawing = Drawing.UNTIL_ABLE

    reserve: int = option(Number(0, 20), 0)

    def never_drawn(self) -> int:
        return self.reserve

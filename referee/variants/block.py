from dataclasses import dataclass

from referee.rules import AnyPipSet, Drawing, PipMatch


@dataclass(frozen=True, kw_only=True)
class Block(PipMatch, AnyPipSet):
    """Nobody draws. Whoever goes out, or is lightest in a block, takes the others' pips."""

    name = "block"
    listed_under = "family"
    players = range(2, 9)
    drawing = Drawing.NEVER

"""What Cross and Sebastopol share."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.rules import End, PipMatch, Placed

ARMS = 4


@dataclass(frozen=True, kw_only=True)
class FourArms(PipMatch):
    """The leading double takes four tiles before any arm may grow. Other doubles do not branch."""

    listed_under = "family"
    drawn_as = "cross"

    def ends_of_lead(self, placed: Placed) -> Sequence[End]:
        if not placed.tile.is_double:
            return super().ends_of_lead(placed)
        return [End(placed.number, placed.far, due=True)] * ARMS

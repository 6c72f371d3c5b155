"""How tiles join: which halves match, and which ends a tile opens. These answers make a plain line."""

from collections.abc import Sequence

from referee.rules.fouls import Foul
from referee.rules.layouts.layout import End
from referee.rules.outcomes import Placed
from referee.values import Tile


class Joining:
    def half_wanted(self, value: int) -> int:
        """The half that goes on an end which shows this value."""
        return value

    def fits_any_end(self, tile: Tile) -> bool:
        return False

    def mismatch(self, half: int, end: End) -> Foul | None:
        """A `no-match` in other words, where halves that join are not alike."""
        return None

    def ends_of_lead(self, placed: Placed) -> Sequence[End]:
        # One of the two lies beyond any wild that was allowed to lead.
        return [End(1, placed.near), End(placed.number, placed.far)]

    def ends_opened(self, placed: Placed, covered: End | None) -> Sequence[End]:
        """`covered` is None for a tile that was allowed to stay where there was no open end."""
        return [End(placed.number, placed.far)]

    def stays_due(self, value: int, laid: Sequence[Placed]) -> bool:
        """Whether an open double of this number still has to be played on."""
        return True


PLAIN_JOINING = Joining()

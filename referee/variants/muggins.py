from dataclasses import dataclass

from referee.rules import YesNo, option
from referee.variants.all_fives import AllFives


@dataclass(frozen=True, kw_only=True)
class Muggins(AllFives):
    """All Fives with no spinner, where an opponent takes a count that its player did not call."""

    name = "muggins"

    spinner: bool = option(YesNo(), False)

    claims: bool = True

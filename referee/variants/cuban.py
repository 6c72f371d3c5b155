from dataclasses import dataclass

from referee.values import SETS, TileSet
from referee.variants.partners import Partners


@dataclass(frozen=True, kw_only=True)
class Cuban(Partners):
    """Teams with a double-nine set. Going out, or the lightest single hand, takes the opponents' pips."""

    name = "cuban"

    target: int = 100
    count: str = "opponents"
    first_lead: str = "any"
    next_lead: str = "winning-team"
    block: str = "lightest-hand"
    opening_pass_void: bool = True

    def standard_set(self) -> TileSet:
        return SETS["double-nine"]

    def usual_deal(self, players: int) -> int:
        return 10

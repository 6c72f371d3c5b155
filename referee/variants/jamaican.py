from dataclasses import dataclass

from referee.variants.partners import Partners


@dataclass(frozen=True, kw_only=True)
class Jamaican(Partners):
    """Six-love: win six rounds before the other side wins one. Without teams it is cut-throat."""

    name = "jamaican"

    direction: str = "anticlockwise"
    target: int = 6
    scoring: str = "six-love"
    next_lead: str = "winning-team"
    tie_lead: str = "double-six"
    block: str = "lightest-hand"
    tie: str = "carry"
    opening_pass_void: bool = True

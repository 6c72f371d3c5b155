from dataclasses import dataclass

from referee.variants.partners import Partners


@dataclass(frozen=True, kw_only=True)
class Venezuelan(Partners):
    """Partners to 100 on the opponents' pips. The lead goes round the table."""

    name = "venezuelan"

    direction: str = "anticlockwise"
    target: int = 100
    count: str = "opponents"
    next_lead: str = "rotate"
    opening_pass_void: bool = True

from dataclasses import dataclass

from referee.variants.partners import Partners


@dataclass(frozen=True, kw_only=True)
class Federation(Partners):
    """Tournament partners: to 200 or for an hour. The first lead is drawn for, and then goes round."""

    name = "federation"

    direction: str = "anticlockwise"
    first_lead: str = "any"
    next_lead: str = "rotate"
    time_limit: int | None = 60
    opening_pass_void: bool = True

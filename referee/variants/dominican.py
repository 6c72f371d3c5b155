from dataclasses import dataclass

from referee.variants.partners import Partners


@dataclass(frozen=True, kw_only=True)
class Dominican(Partners):
    """Partners to 200 with bonuses of 25. A block is between the blocker and the next player."""

    name = "dominican"

    direction: str = "anticlockwise"
    block: str = "blocker-vs-next"
    tie: str = "leader"
    capicua: int | str = 25
    pase_corrido: int = 25
    opening_pass: int = 25
    opening_pass_void: bool = True

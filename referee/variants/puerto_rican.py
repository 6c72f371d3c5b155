from dataclasses import dataclass

from referee.variants.partners import Partners


@dataclass(frozen=True, kw_only=True)
class PuertoRican(Partners):
    """Partners to 500, with prizes for the first four rounds, a capicúa and a chuchazo."""

    name = "puerto-rican"

    direction: str = "anticlockwise"
    target: int = 500
    capicua: int | str = 100
    chuchazo: int = 100
    round_bonuses: tuple[int, ...] = (100, 75, 50, 25)
    opening_pass_void: bool = True

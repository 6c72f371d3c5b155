"""Who sits at the table, and what each is dealt."""

from collections.abc import Sequence

from referee.rules.notation import quoted, short_line
from referee.rules.round import Opening, Round
from referee.rules.settings import Drawing
from referee.rules.variant import Variant
from referee.values import InputError

MAX_NAME_CHARACTERS = 100

_ANY_OPENING = Opening()


def seat_names(variant: Variant, players: int | Sequence[str] | None) -> tuple[str, ...]:
    if isinstance(players, str):
        raise InputError(f"Give the players as a number or a list of names, not as {quoted(players)}.")
    allowed = variant.seats_allowed()
    count = allowed[0] if players is None else players if isinstance(players, int) else len(players)
    if count not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        if allowed.step > 1:
            span = f"{', '.join(map(str, allowed[:-1]))} or {allowed[-1]}"
        teams = (
            f" with teams={'yes' if variant.has_teams() else 'no'}" if "teams" in variant.options() else ""
        )
        hint = ": put commas between the names" if isinstance(players, Sequence) and count == 1 else ""
        raise InputError(f"The variant {variant.name}{teams} is for {span} players, not {count}{hint}.")
    names = players if isinstance(players, Sequence) else ("",) * count
    return tuple(short_line(name, "A player's name", MAX_NAME_CHARACTERS) for name in names)


def dealt_round(variant: Variant, number: int, opening: Opening = _ANY_OPENING) -> Round:
    players = variant.seat_count
    each = variant.dealt(players)
    left = variant.pack() - each * players
    if each < 1 or left < variant.starts_from_stock:
        raise InputError(
            f"There are not enough tiles to deal {max(each, 1)} each to {players} players: "
            f"{max(variant.pack(), 0)} are in play. Set the option 'deal' to fewer."
        )
    has_stock = variant.drawing is not Drawing.NEVER or variant.starts_from_stock
    stock = max(left - variant.never_drawn(), 0) if has_stock else 0
    held, hands = (each,) * players, (None,) * players
    turn = opening.leader if opening.binding else None
    return Round(number, variant.empty_layout(), held, stock, hands, opening, turn)

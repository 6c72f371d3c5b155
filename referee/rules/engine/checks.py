"""What a ruling gives, and the checks that come before any seat's action."""

from typing import NamedTuple

from referee.rules.actions import SeatAction
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.outcomes import Outcome, Ruling
from referee.rules.standing import Standing
from referee.values import Tile


class Ruled(NamedTuple):
    game: Standing
    ruling: Ruling
    outcomes: tuple[Outcome, ...] = ()


def refusal(game: Standing, action: SeatAction, objection: Foul | None) -> Ruled | None:
    """The ruling for a foul, once `overruled` has had its say; None if the action stands."""
    if action.overruled:
        objection = None if objection else foul(Reason.OVERRULED)
    return Ruled(game, Ruling(action, objection.message, objection.reason)) if objection else None


def turn_objection(game: Standing, seat: int | None) -> Foul | None:
    if game.winners is not None:
        return foul(Reason.GAME_OVER)
    if game.round.ending or game.round.result:
        return foul(Reason.ROUND_OVER)
    if seat and game.round.gone_out and not game.variant.owes_turns(game.handed_to(seat)):
        return foul(Reason.ROUND_OVER)
    if seat and game.round.turn and not game.may_act(seat):
        return foul(Reason.OUT_OF_TURN, player=game.who(seat), turn=game.who(game.round.turn))
    return None


def tile_objection(game: Standing, tile: Tile) -> Foul | None:
    variant = game.variant
    copies = variant.supply.get(tile)
    if not copies and tile in variant.left_out():
        return foul(Reason.NOT_IN_SET, "left-out", tile=str(tile), players=len(game.seats))
    if not copies:
        return foul(Reason.MISSING_TILE if tile in variant.missing else Reason.NOT_IN_SET, tile=str(tile))
    if not variant.any_pack and game.layout.holds(tile) >= copies:
        return foul(Reason.ALREADY_PLAYED, "wild" if tile.wild and copies == 2 else "plain", tile=str(tile))
    return None

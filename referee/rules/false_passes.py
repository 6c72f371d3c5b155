"""Find out, from the tiles that a seat turns up later, that it passed or drew while able to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from referee.messages import Message
from referee.rules.outcomes import FalsePass
from referee.rules.round import Claim
from referee.values import Tile

if TYPE_CHECKING:
    from referee.rules.game import Game


def claims_after_turn(game: "Game", seat: int, *, drew: bool, claiming: bool) -> tuple[Claim, ...]:
    """The round's claims after a pass or a draw. Declining a turn that is optional claims nothing."""
    if not (game.variant.false_pass and game.counts_known):
        return ()
    claims = list(claims_after_draws(game, seat, int(drew)))
    if claiming and game.layout.tiles:
        # A later claim about the same layout is the stronger, with fewer draws to excuse it.
        claims = [c for c in claims if c.seat != seat or c.layout is not game.layout]
        claims.append(Claim(seat, game.layout, game.stock, drawn=int(drew)))
    return tuple(claims)


def claims_after_draws(game: "Game", seat: int, tiles: int) -> tuple[Claim, ...]:
    return tuple(replace(c, drawn=c.drawn + tiles) if c.seat == seat else c for c in game.round.claims)


def claims_after_tiles(
    game: "Game", seat: int, tiles: Sequence[Tile]
) -> tuple[tuple[Claim, ...], tuple[FalsePass, ...]]:
    """The claims that still stand once the seat has laid or shown these tiles, and any accusation."""
    standing, proofs = [], []
    for claim in game.round.claims:
        if claim.seat == seat:
            fitting = [
                tile for tile in tiles if game.variant.obliged_to_play(tile, claim.layout, claim.stock)
            ]
            if claim.fitted + len(fitting) > claim.drawn:
                proofs.append(len(claim.layout.tiles))
                continue
            claim = replace(claim, fitted=claim.fitted + len(fitting)) if fitting else claim
        standing.append(claim)
    if not proofs:
        return tuple(standing), ()
    message = Message("false-pass", {"player": game.who(seat), "tiles": proofs[0]})
    return tuple(standing), (FalsePass(seat, message),)

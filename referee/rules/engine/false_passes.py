"""Find out, from the tiles that a seat turns up later, that it passed or drew while able to play."""

from collections.abc import Sequence
from dataclasses import replace

from referee.messages import Message
from referee.rules.layouts import Layout
from referee.rules.outcomes import FalsePass
from referee.rules.round import Claim
from referee.rules.standing import Standing
from referee.values import Tile


def claims_after_turn(game: Standing, seat: int, *, drew: bool, claiming: bool) -> tuple[Claim, ...]:
    """The round's claims after a pass or a draw. Declining a turn that is optional claims nothing."""
    if not (game.variant.false_pass and game.counts_known):
        return ()
    claims = list(claims_after_draws(game, seat, int(drew)))
    if claiming and game.layout.tiles:
        # A later claim about the same layout is the stronger, with fewer draws to excuse it.
        layout = game.layout_for(seat)
        claims = [c for c in claims if c.seat != seat or not _offers_the_same(c.layout, layout)]
        claims.append(Claim(seat, layout, game.stock, drawn=int(drew)))
    return tuple(claims)


def _offers_the_same(one: Layout, other: Layout) -> bool:
    return len(one.tiles) == len(other.tiles) and one.open_ends == other.open_ends


def claims_after_draws(game: Standing, seat: int, tiles: int) -> tuple[Claim, ...]:
    return tuple(replace(c, drawn=c.drawn + tiles) if c.seat == seat else c for c in game.round.claims)


def claims_after_tiles(
    game: Standing, seat: int, tiles: Sequence[Tile]
) -> tuple[tuple[Claim, ...], tuple[FalsePass, ...]]:
    """The claims that still stand once the seat has laid or shown these tiles, and any accusation."""
    standing: list[Claim] = []
    proofs: list[Claim] = []
    for claim in game.round.claims:
        if claim.seat == seat:
            fitting = [
                tile for tile in tiles if game.variant.obliged_to_play(tile, claim.layout, claim.stock)
            ]
            claim = replace(claim, fitted=(*claim.fitted, *fitting)) if fitting else claim
        (proofs if len(claim.fitted) > claim.drawn else standing).append(claim)
    if not proofs:
        return tuple(standing), ()
    fitted, laid = proofs[0].fitted, len(proofs[0].layout.tiles)
    message = Message.joined(
        Message("false-pass", {"player": game.who(seat), "tiles": laid}),
        Message("would-have-fitted", {"tiles": [str(tile) for tile in fitted]}),
    )
    return tuple(standing), (FalsePass(seat, message, fitted),)

"""Rule on a tile being laid."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from referee.messages import Message
from referee.rules.actions import Play
from referee.rules.false_passes import claims_after_tiles
from referee.rules.fouls import AmbiguousPlayError, Foul, InvalidActionError, Reason, foul
from referee.rules.layouts import MAX_LAID_TILES, Layout
from referee.rules.outcomes import Ruling
from referee.rules.round import Ending
from referee.rules.scoring import ended, reopened
from referee.rules.step import Step, refusal, tile_objection, turn_objection, with_round, with_seat

if TYPE_CHECKING:
    from referee.rules.game import Game


def rule_on_play(game: "Game", play: Play) -> Step:
    if play.found:
        play = replace(play, seat=None, overruled=False)
    early = _objection_wherever_laid(game, play)
    if play.overruled or play.found or not early:
        game.layout.check(play)
    ways = game.layout.ways(play)
    allowed = early or _allowed(game, ways)
    objection = allowed if isinstance(allowed, Foul) else None
    if not play.found and (refused := refusal(game, play, objection)):
        return refused
    if len(game.layout.tiles) >= MAX_LAID_TILES:
        raise InvalidActionError(f"A round cannot have more than {MAX_LAID_TILES} tiles on the table.")
    if isinstance(allowed, Foul):
        game = reopened(game)
        allowed = game.layout.forced(play) if isinstance(ways, Foul) else ways
    after = _chosen(game, play, allowed)
    return _found(game, play, after) if play.found else _laid(game, play, after)


def _allowed(game: "Game", ways: Sequence[Layout] | Foul) -> Sequence[Layout] | Foul:
    if isinstance(ways, Foul):
        return ways
    objections = [game.variant.objection(game, way) for way in ways]
    allowed = [way for way, objection in zip(ways, objections, strict=True) if objection is None]
    return allowed or next(filter(None, objections))


def _objection_wherever_laid(game: "Game", play: Play) -> Foul | None:
    if untimely := turn_objection(game, play.seat):
        return untimely
    if game.leads_from_stock != (play.seat is None):
        return foul(Reason.STOCK_LEADS if game.leads_from_stock else Reason.NOT_FROM_STOCK)
    return tile_objection(game, play.tile)


def _chosen(game: "Game", play: Play, ways: Sequence[Layout]) -> Layout:
    """The one layout that the play means, or any of several that come to the same thing."""
    if len(ways) == 1:
        return ways[0]
    variant = game.variant
    last_tile = game.counts_known and play.seat is not None and game.held[play.seat - 1] == 1

    def consequences(way: Layout) -> Hashable:
        if last_tile:
            return variant.points_for(game, way)
        return way.prospects, tuple(sorted(way.count_terms)) if variant.scores_the_count else ()

    if len({consequences(way) for way in ways}) > 1 and not play.found:
        examples = " or ".join(_spelled(way) for way in ways[:2])
        raise AmbiguousPlayError(f"It matters where {play.tile} goes, so say which place: {examples}.")
    return ways[0].or_else(ways[1:])


def _spelled(way: Layout) -> str:
    placed = way.tiles[-1]
    if placed.contact:
        return f"on @{placed.contact.tile}/{placed.contact.value}"
    return "at " + " ".join(f"{x},{y}" for x, y in placed.cells or ())


def _found(game: "Game", play: Play, after: Layout) -> Step:
    held, stock = game.held, game.stock
    if game.leads_from_stock:
        stock = max(stock - 1, 0)
    else:
        # Nobody saw who laid it. Sharing such tiles out evenly is the best guess at the counts.
        fullest = held.index(max(held)) + 1
        held = with_seat(held, fullest, max(max(held) - 1, 0))
    game = with_round(
        game, layout=after, held=held, stock=stock, joined=True, claims=(), passed=frozenset(), emptied=None
    )
    verdict = Message("ruling.found", {"tile": str(play.tile)})
    return Step(game, Ruling(play, verdict, placed=after.tiles[-1], count_terms=game.count_terms))


def _laid(game: "Game", play: Play, after: Layout) -> Step:
    seat, variant, placed = play.seat, game.variant, after.tiles[-1]
    if seat is None:
        game = with_round(game, layout=after, stock=max(game.stock - 1, 0), passed=frozenset(), emptied=None)
        return Step(game, Ruling(play, Message("ruling.start", {"tile": str(play.tile)}), placed=placed))

    left = max(game.held[seat - 1] - 1, 0)
    goes_out = not left and game.counts_known
    points, again = variant.points_for(game, after), variant.plays_again(after) and not goes_out
    ruling = Ruling(
        play,
        Message("ruling.play", {"player": game.who(seat), "tile": str(play.tile)}),
        points=points,
        working=variant.working(game, after),
        placed=placed,
        count_terms=after.count_terms if variant.scores_the_count else (),
        equations=after.equations,
        again=again,
    )
    # An overruled tile may have been misread, and so proves nothing about an earlier pass.
    claims, accusations = claims_after_tiles(game, seat, () if play.overruled else (play.tile,))
    ends = game.layout.open_ends
    bonus = variant.bonus_for_play(game, after)
    game = game.with_points(bonus.seat, bonus.points) if bonus else game
    game = with_round(
        game.with_points(seat, points),
        layout=after,
        held=with_seat(game.held, seat, left),
        turn=seat if again else game.seat_after(seat),
        extra_turn=again,
        drew=False,
        passed=frozenset(),
        claims=claims,
        emptied=None if left or goes_out else seat,
        fitted_both_ends=len(ends) == 2
        and not play.tile.is_double
        and all(end.value in play.tile for end in ends),
    )
    game, results = ended(game, Ending(seat)) if goes_out else (game, ())
    return Step(game, ruling, accusations + ((bonus,) if bonus else ()) + results)

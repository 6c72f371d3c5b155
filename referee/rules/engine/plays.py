"""Rule on a tile being laid."""

from dataclasses import replace

from referee.messages import Message
from referee.rules.actions import Play
from referee.rules.engine.checks import Ruled, refusal, tile_objection, turn_objection
from referee.rules.engine.false_passes import claims_after_tiles
from referee.rules.engine.penalties import ended_by_penalty, penalised
from referee.rules.engine.placing import allowed_ways, chosen_way
from referee.rules.engine.scoring import ended, ended_if_out, reopened
from referee.rules.fouls import Foul, InvalidActionError, Reason, foul
from referee.rules.layouts import MAX_LAID_TILES, Layout
from referee.rules.outcomes import Bonus, Ruling
from referee.rules.round import Ending, with_seat
from referee.rules.standing import Standing
from referee.rules.variant import Turn


def rule_on_play(game: Standing, play: Play) -> Ruled:
    if play.found:
        play = replace(play, seat=None, overruled=False)
    _check_claim(game, play)
    early = _objection_wherever_laid(game, play)
    if play.overruled or play.found or not early:
        game.layout.check(play)
    moving = game.handed_to(play.seat) if play.seat else game
    ways = game.layout.ways(play)
    allowed = early or allowed_ways(moving, play, ways)
    objection = allowed if isinstance(allowed, Foul) else None
    if not play.found and (refused := refusal(game, play, objection)):
        return refused
    if len(game.layout.tiles) >= MAX_LAID_TILES:
        raise InvalidActionError(f"A round cannot have more than {MAX_LAID_TILES} tiles on the table.")
    if isinstance(allowed, Foul):
        moving = reopened(moving)
        allowed = game.layout.forced(play) if isinstance(ways, Foul) else ways
    after = chosen_way(moving, play, allowed)
    if play.found:
        return _found(moving, play, after)
    return _turned_up(moving, play, after) if play.seat is None else _laid(moving, play, play.seat, after)


def _check_claim(game: Standing, play: Play) -> None:
    if play.muggins is None and not play.unclaimed:
        return
    if not game.variant.counts_must_be_called():
        raise InvalidActionError("Counts need no calling in this game: only the option 'claims' makes it so.")
    if play.muggins is not None:
        game.check_seat(play.muggins)
        if play.seat in game.team_of(play.muggins):
            raise InvalidActionError(f"Seat {play.muggins} cannot take a count from its own side.")


def _objection_wherever_laid(game: Standing, play: Play) -> Foul | None:
    if untimely := turn_objection(game, play.seat):
        return untimely
    if play.seat is None and not game.may_lead_from_stock:
        return foul(Reason.NOT_FROM_STOCK)
    if play.seat is not None and game.leads_from_stock:
        return foul(Reason.STOCK_LEADS)
    return tile_objection(game, play.tile)


def _with_layout(game: Standing, after: Layout) -> Standing:
    return game.with_round(
        layout=after, ends_before=game.layout.open_ends, passed=frozenset(), skipped=frozenset()
    )


def _found(game: Standing, play: Play, after: Layout) -> Ruled:
    held, stock = game.held, game.stock
    if game.may_lead_from_stock:
        stock = max(stock - 1, 0)
    else:
        # Nobody saw who laid it. Sharing such tiles out evenly is the best guess at the counts.
        fullest = held.index(max(held)) + 1
        held = with_seat(held, fullest, max(max(held) - 1, 0))
    had_turn = frozenset(game.seats) if game.layout.tiles else game.round.had_turn
    game = _with_layout(game, after).with_round(
        held=held, stock=stock, joined=True, claims=(), emptied=None, had_turn=had_turn
    )
    verdict = Message("ruling.found", {"tile": str(play.tile)})
    return Ruled(game, Ruling(play, verdict, placed=after.tiles[-1], count_terms=game.count_terms))


def _turned_up(game: Standing, play: Play, after: Layout) -> Ruled:
    variant, players = game.variant, len(game.seats)
    held, stock = game.held, max(game.stock - 1, 0)
    if game.may_lead_from_stock and variant.deals_all(players) and not variant.deal:
        # The usual deal takes every tile, so with this one kept out each seat had one fewer.
        held, stock = tuple(tiles - 1 for tiles in held), players - 1
    verdict = Message.joined(Message("ruling.start", {"tile": str(play.tile)}), variant.remark(game, after))
    game = _with_layout(game, after).with_round(held=held, stock=stock, emptied=None)
    return Ruled(game, Ruling(play, verdict, placed=after.tiles[-1]))


def _laid(game: Standing, play: Play, seat: int, after: Layout) -> Ruled:
    variant = game.variant
    after = variant.layout_after_play(after)
    left = max(game.held[seat - 1] - 1, 0)
    is_empty = not left and variant.goes_out(game, after)
    is_out = is_empty and game.counts_known
    turn = Turn.ENDS if is_out else variant.turn_after(game, after)
    ruling = _ruling(game, play, seat, after, again=turn is not Turn.ENDS)
    bonuses = tuple(filter(None, (_claimed(game, play, after), variant.bonus_for_play(game, after))))
    # An overruled tile may have been misread, and so proves nothing about an earlier pass.
    claims, accusations = claims_after_tiles(game, seat, () if play.overruled else (play.tile,))
    # A tile withdraws the guess that a seat is out, unless its player was owed the turn anyway.
    still_emptied = game.round.emptied if game.round.emptied != seat and variant.owes_turns(game) else None

    game = _with_turn(_with_layout(game, after), seat, play, turn).with_round(
        held=with_seat(game.held, seat, left),
        claims=claims,
        emptied=seat if is_empty and not is_out else still_emptied,
        gone_out=(*game.round.gone_out, seat) if is_out else game.round.gone_out,
    )
    game = game.with_points(seat, ruling.points)
    for bonus in bonuses:
        game = game.with_points(bonus.seat, bonus.points)
    game, penalties = penalised(game, play, "false-pass") if accusations else (game, ())
    if game.round.gone_out:
        game, results = ended_if_out(game)
    elif game.counts_known and variant.is_dead(game):
        game, results = ended(game, Ending(None))
    else:
        game, results = ended_by_penalty(game, seat) if penalties else (game, ())
    return Ruled(game, ruling, (*accusations, *penalties, *bonuses, *results))


def _ruling(game: Standing, play: Play, seat: int, after: Layout, again: bool) -> Ruling:
    variant, player = game.variant, game.who(seat)
    points = variant.points_for(game, after)
    is_overlooked = points > 0 and (play.unclaimed or play.muggins is not None)
    return Ruling(
        play,
        Message.joined(
            Message("ruling.play", {"player": player, "tile": str(play.tile)}),
            variant.remark(game, after),
            Message("ruling.not-called", {"points": points}) if is_overlooked else None,
        ),
        points=0 if is_overlooked else points,
        working=None if is_overlooked else variant.working(game, after),
        placed=after.tiles[-1],
        count_terms=after.count_terms if variant.scores_the_count else (),
        equations=after.equations,
        again=again,
    )


def _claimed(game: Standing, play: Play, after: Layout) -> Bonus | None:
    """The seat that spots an overlooked count scores as if it had laid the tile."""
    if play.muggins is None:
        return None
    theirs = replace(after, tiles=(*after.tiles[:-1], replace(after.tiles[-1], seat=play.muggins)))
    points = game.variant.points_for(game, theirs)
    message = Message("bonus.muggins", {"player": game.who(play.muggins), "points": points})
    return Bonus(play.muggins, points, message) if points else None


def _with_turn(game: Standing, seat: int, play: Play, turn: Turn) -> Standing:
    if turn is Turn.ENDS:
        return game.with_turn_ended(seat)
    return game.with_round(
        turn=seat,
        extra_turn=turn is Turn.MAY_GO_ON,
        drew=game.round.drew and not play.tile.is_double,  # A double earns a draw of its own.
        laid_in_turn=game.round.laid_in_turn + 1,
    )

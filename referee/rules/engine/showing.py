"""Rule on a hand that is turned up."""

from collections import Counter
from dataclasses import replace
from operator import add, sub

from referee.messages import Message
from referee.rules.actions import Shows
from referee.rules.engine.checks import Ruled, refusal, tile_objection
from referee.rules.engine.false_passes import claims_after_draws, claims_after_tiles
from referee.rules.engine.penalties import penalised
from referee.rules.engine.scoring import ended, scored_again, unscored
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.outcomes import Ruling
from referee.rules.round import Ending, with_seat
from referee.rules.settings import Drawing
from referee.rules.standing import Standing


def rule_on_hand(game: Standing, shows: Shows) -> Ruled:
    if shows.round in (None, game.round_number):
        return _rule_in_this_round(game, shows)
    earlier = next((each for each in game.incomplete_rounds if each.number == shows.round), None)
    if earlier is None:
        late = foul(Reason.ROUND_OVER, "complete", round=shows.round)
        return Ruled(game, Ruling(shows, late.message, late.reason))
    then, ruling, outcomes = _rule_in_this_round(replace(game, round=earlier), shows)
    if not ruling.legal:
        return Ruled(game, ruling)
    rounds = (then.round if each is earlier else each for each in game.incomplete_rounds)
    incomplete = tuple(each for each in rounds if each.missing)
    late_points = tuple(map(sub, then.scores, game.scores))
    gains = tuple(
        replace(line, points=tuple(map(add, line.points, late_points)))
        if line.number == earlier.number
        else line
        for line in game.earlier_gains
    )
    at_deal = tuple(map(add, game.scores_at_deal, late_points))
    after = replace(
        then, round=game.round, incomplete_rounds=incomplete, earlier_gains=gains, scores_at_deal=at_deal
    )
    return Ruled(after, ruling, outcomes)


def _rule_in_this_round(game: Standing, shows: Shows) -> Ruled:
    seat, tiles = shows.seat, shows.tiles
    if refused := refusal(game, shows, _objection(game, shows)):
        return refused
    values = {"player": game.who(seat), "tiles": [str(tile) for tile in tiles]}
    verdict = Message("ruling.shows" if tiles else "ruling.shows-nothing", values)
    if drawn := _forgotten_draws(game, shows):
        verdict = Message.joined(verdict, Message("ruling.forgotten-draws", {"tiles": drawn}))
        game = game.with_round(stock=game.stock - drawn, claims=claims_after_draws(game, seat, drawn))
    claims, accusations = claims_after_tiles(game, seat, () if shows.overruled else tiles)
    ending = _ending_shown(game, shows)
    if ending != game.round.ending:
        game = unscored(game)
    if shows.tiles and seat in game.round.gone_out:
        game = game.with_round(gone_out=tuple(each for each in game.round.gone_out if each != seat))
    game, penalties = penalised(game, shows, "false-pass") if accusations else (game, ())
    game = game.with_round(
        hands=with_seat(game.hands, seat, tiles),
        held=with_seat(game.held, seat, len(tiles)),
        short=_short_hands(game, shows),
        claims=claims,
    )
    game, results = scored_again(game) if game.result else ended(game, ending)
    return Ruled(game, Ruling(shows, verdict), accusations + penalties + results)


def _objection(game: Standing, shows: Shows) -> Foul | None:
    seat, before = shows.seat, game.hands[shows.seat - 1]
    player, held = game.who(seat), game.held[seat - 1]
    if before is not None and seat not in dict(game.round.short):
        return foul(Reason.ALREADY_SHOWN, "hand", player=player)
    unseen = Counter((*game.unseen, *(before or ())))
    for tile, copies in Counter(shows.tiles).items():
        if wrong_tile := tile_objection(game, tile):
            return wrong_tile
        if copies > unseen[tile] and not game.variant.any_pack:
            return foul(Reason.ALREADY_SHOWN, tile=str(tile))
    is_counted = game.counts_known or _is_surely_out(game, seat)
    if is_counted and len(shows.tiles) != held + _forgotten_draws(game, shows):
        return foul(Reason.WRONG_HAND_SIZE, player=player, held=held, shown=len(shows.tiles))
    return None


def _is_surely_out(game: Standing, seat: int) -> bool:
    ending = game.round.ending
    return seat in game.round.gone_out or (ending is not None and ending.out == seat and not ending.presumed)


def _forgotten_draws(game: Standing, shows: Shows) -> int:
    """Tiles beyond the count, if the stock had them to give: people forget to enter a draw."""
    extra = len(shows.tiles) - game.held[shows.seat - 1]
    could_draw = game.variant.drawing is not Drawing.NEVER and not _is_surely_out(game, shows.seat)
    return extra if game.counts_known and could_draw and 0 < extra <= game.stock else 0


def _short_hands(game: Standing, shows: Shows) -> tuple[tuple[int, int], ...]:
    """A hand with fewer tiles than its count is in doubt, until it is shown whole or shown the same again."""
    seat, short = shows.seat, dict(game.round.short)
    lacking = game.held[seat - 1] + short.pop(seat, 0) - len(shows.tiles)
    is_confirmed = shows.overruled or sorted(game.hands[seat - 1] or ()) == sorted(shows.tiles)
    has_no_count = game.round.joined and game.variant.drawing is not Drawing.NEVER
    if lacking > 0 and shows.tiles and not (is_confirmed or has_no_count):
        short[seat] = lacking
    return tuple(sorted(short.items()))


def _ending_shown(game: Standing, shows: Shows) -> Ending:
    """How the round ended, now that this hand is known."""
    out, emptied = game.round.first_out, game.round.emptied
    ending = game.round.ending or Ending(out or emptied, presumed=out is None and emptied is not None)
    if not shows.tiles and (ending.out is None or (ending.presumed and ending.out != shows.seat)):
        return Ending(shows.seat)
    return Ending(None) if shows.tiles and ending.out == shows.seat else ending

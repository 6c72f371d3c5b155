"""Rule on a turn in which no tile is laid: a draw, a pass or a skip."""

from referee.messages import Message
from referee.rules.actions import Draw, Pass, Skip
from referee.rules.engine.checks import Ruled, refusal, turn_objection
from referee.rules.engine.false_passes import claims_after_turn
from referee.rules.engine.scoring import ended_if_out
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.outcomes import Bonus, Ruling
from referee.rules.round import with_seat
from referee.rules.settings import Drawing
from referee.rules.standing import Standing


def rule_on_turn(game: Standing, action: Draw | Pass | Skip) -> Ruled:
    seat, moving = action.seat, game.handed_to(action.seat)
    if refused := refusal(game, action, turn_objection(game, seat) or _objection(moving, action)):
        return refused
    optional = moving.round.extra_turn
    verdict = Message(f"ruling.{action.kind}", {"player": game.who(seat)})
    if isinstance(action, Draw):
        return Ruled(
            _drawn(moving, seat, claiming=not (optional or action.overruled)), Ruling(action, verdict)
        )
    after, bonus = (moving, None) if optional or not game.layout.tiles else _passed(moving, action)
    if after.layout is not game.layout:
        verdict = Message.joined(verdict, Message("ruling.train-opens", {"player": game.who(seat)}))
    elif optional and moving.round.laid_in_turn and isinstance(action, Pass):
        verdict = Message("ruling.stops", {"player": game.who(seat)})
    after, results = ended_if_out(after.with_turn_ended(seat))
    return Ruled(after, Ruling(action, verdict), (bonus, *results) if bonus else results)


def _objection(game: Standing, action: Draw | Pass | Skip) -> Foul | None:
    draws = game.variant.drawing is not Drawing.NEVER
    if isinstance(action, Draw):
        if not draws:
            return foul(Reason.NO_DRAWING)
        if not game.stock:
            return foul(Reason.EMPTY_STOCK)
        if game.round.drew:
            return foul(Reason.ALREADY_DREW)
    excused = game.round.extra_turn or game.round.drew
    if isinstance(action, Pass) and draws and game.stock and game.counts_known and not excused:
        return foul(Reason.MUST_DRAW, stock=game.stock)
    return None


def _drawn(game: Standing, seat: int, claiming: bool) -> Standing:
    game = game.with_round(
        claims=claims_after_turn(game, seat, drew=True, claiming=claiming),
        held=with_seat(game.held, seat, game.held[seat - 1] + 1),
        stock=max(game.stock - 1, 0),
        emptied=None if game.round.emptied == seat else game.round.emptied,
    )
    drawing = game.variant.drawing
    if not game.layout.tiles:
        return game  # Anybody may draw while the lead is looked for.
    if drawing is Drawing.ONE and not game.variant.may_play_drawn():
        return game.with_turn_ended(seat)
    only_one = drawing in (Drawing.ONE, Drawing.ONE_THEN_PASS)
    return game.with_round(turn=seat, extra_turn=drawing is Drawing.ONE, drew=only_one)


def _passed(game: Standing, action: Pass | Skip) -> tuple[Standing, Bonus | None]:
    seat, variant, passed, skipped = action.seat, game.variant, game.round.passed, game.round.skipped
    is_pass = isinstance(action, Pass)
    earns = (is_pass or _skip_is_a_pass(game, action)) and seat not in game.round.unable
    bonus = variant.bonus_for_pass(game, seat) if earns else None
    layout = variant.layout_after_pass(game.layout, seat)
    if layout is not game.layout:
        passed = frozenset()  # Those who passed before have another end to try.
    # A pass after one draw brings a block no nearer while there is more to draw.
    if is_pass and not (variant.drawing is Drawing.ONE_THEN_PASS and game.stock):
        passed |= {seat}
    elif earns and not is_pass:
        skipped |= {seat}
    claims = claims_after_turn(game, seat, drew=False, claiming=is_pass and not action.overruled)
    game = game.with_round(layout=layout, claims=claims, passed=passed, skipped=skipped)
    return game.with_points(bonus.seat, bonus.points) if bonus else game, bonus


def _skip_is_a_pass(game: Standing, skip: Pass | Skip) -> bool:
    nobody_draws = game.variant.drawing is Drawing.NEVER and game.variant.deals_all(len(game.seats))
    return nobody_draws and isinstance(skip, Skip) and not skip.unsure

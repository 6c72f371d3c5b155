"""Rule on what is said as a round ends, and announce the end of the game."""

from dataclasses import replace

from referee.messages import Message
from referee.rules.actions import Adjust, Blocked, EndRound, NextRound, Out, TimeUp
from referee.rules.engine.checks import Ruled, refusal, turn_objection
from referee.rules.engine.scoring import (
    Scored,
    ended,
    scored_if_known,
    scored_regardless,
    unscored,
    with_ending,
)
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.outcomes import GameResult, Ruling
from referee.rules.round import Ending, with_seat
from referee.rules.seating import dealt_round
from referee.rules.standing import Phase, Standing

ROUNDS_REMEMBERED = 100
"""How many earlier rounds stay on the score sheet, and can still be finished by a late hand."""


def rule_on_out(game: Standing, out: Out) -> Ruled:
    if refused := refusal(game, out, _out_objection(game, out.seat)):
        return refused
    ruling = Ruling(out, Message("round.out", {"player": game.who(out.seat)}))
    game, results = _gone_out(game, out.seat)
    return Ruled(game, ruling, results)


def _out_objection(game: Standing, seat: int) -> Foul | None:
    ending, held = game.round.ending, game.held[seat - 1]
    if held and (game.counts_known or game.hands[seat - 1]):
        return foul(Reason.NOT_OUT, player=game.who(seat), held=held)
    if ending and (seat in game.round.seats_out or ending.presumed or not (ending.out or game.result)):
        return None
    return turn_objection(game, None)


def _gone_out(game: Standing, seat: int) -> Scored:
    ending = game.round.ending
    if ending and seat in game.round.gone_out:
        return game, ()
    if ending and ending.out == seat:
        return game.with_round(ending=Ending(seat)), ()
    if ending:
        return ended(unscored(game), Ending(seat))
    if game.round.turn == seat:
        game = game.with_turn_ended(seat)
    gone_out = tuple(dict.fromkeys((*game.round.gone_out, seat)))
    game = game.with_round(gone_out=gone_out, held=with_seat(game.held, seat, 0), emptied=None)
    return (game, ()) if game.turns_are_owed else ended(game, Ending(gone_out[0]))


def rule_on_call(game: Standing, call: Blocked | EndRound | NextRound) -> Ruled:
    """These are never fouls: one that comes too late changes nothing."""
    ruling = Ruling(call, Message(f"ruling.{call.kind}"))
    if game.winners is not None:
        return Ruled(game, ruling)
    if isinstance(call, Blocked):
        game, results = (
            (game, ()) if turn_objection(game, None) else ended(game, Ending(game.round.first_out))
        )
        return Ruled(game, ruling, results)
    if not (game.layout.tiles or game.round.ending):
        return Ruled(
            replace(game, round=dealt_round(game.variant, game.round_number, game.round.opening)), ruling
        )
    if game.phase is Phase.PLAYING and (game.round.gone_out or game.round.emptied or game.proposal):
        game = with_ending(game, Ending(game.round.first_out or game.round.emptied))
    game, results = scored_regardless(game)
    if isinstance(call, NextRound) and game.winners is None:
        incomplete = (*game.incomplete_rounds, game.round) if game.round.missing else game.incomplete_rounds
        game = replace(
            game,
            incomplete_rounds=incomplete[-ROUNDS_REMEMBERED:],
            earlier_gains=(*game.earlier_gains, game.gains)[-ROUNDS_REMEMBERED:],
            scores_at_deal=game.scores,
            round=dealt_round(game.variant, game.round_number + 1, game.variant.next_opening(game)),
            rounds_finished=game.rounds_finished + (game.round.ending is not None),
        )
    return Ruled(game, ruling, results)


def rule_on_time(game: Standing, call: TimeUp) -> Ruled:
    after = game if game.winners is not None else replace(game, time_is_up=True)
    return Ruled(after, Ruling(call, Message("ruling.time" if after.winners else "ruling.time-play-on")))


def rule_on_adjustment(game: Standing, adjust: Adjust) -> Ruled:
    values = {"player": game.who(adjust.seat), "points": f"{adjust.points:+}", "note": adjust.note}
    ruling = Ruling(adjust, Message("ruling.adjust-noted" if adjust.note else "ruling.adjust", values))
    game, results = scored_if_known(game.with_points(adjust.seat, adjust.points))
    return Ruled(game, ruling, results)


def with_game_result(before: Standing, step: Ruled) -> Ruled:
    """Add the game's result to the step that decided it, or changed it."""
    game = step.game
    if game.winners is None or _standing(game) == _standing(before):
        return step
    return step._replace(outcomes=(*step.outcomes, _game_result(game, game.winners)))


def _standing(game: Standing) -> object:
    return game.winners, game.scores, game.missing_hands


def result_of_stopping(game: Standing) -> GameResult:
    """When a game is ended early, whoever is ahead wins, unless all are level."""
    leaders = game.variant.seats_ahead(game)
    is_guess = game.variant.score_unit == "none" and not game.counts_known
    if len(leaders) == len(game.seats):
        return _game_result(game, ())
    return _game_result(game, leaders, Message("game.by-guessed-counts") if is_guess else None)


def _game_result(game: Standing, winners: tuple[int, ...], remark: Message | None = None) -> GameResult:
    names = [game.who(seat) for seat in winners]
    message = Message("game.won", {"players": names}) if names else Message("game.undecided")
    rounds = tuple(dict.fromkeys(number for number, _ in game.missing_hands))
    incomplete = Message("game.incomplete", {"rounds": rounds}) if rounds else None
    return GameResult(winners, game.scores, Message.joined(message, remark, incomplete), rounds)

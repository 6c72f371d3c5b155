"""Rule on what is said as a round ends, and announce the end of the game."""

from dataclasses import replace
from typing import TYPE_CHECKING

from referee.messages import Message
from referee.rules.actions import Adjust, Blocked, EndRound, NextRound, Out
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.outcomes import GameResult, Ruling
from referee.rules.round import Ending, Round
from referee.rules.scoring import Scored, ended, scored_if_known, scored_regardless, unscored
from referee.rules.seating import dealt_round
from referee.rules.step import Step, refusal, turn_objection, with_round

if TYPE_CHECKING:
    from referee.rules.game import Game

MAX_INCOMPLETE_ROUNDS = 100
"""How many earlier rounds can still be finished by a late hand."""


def rule_on_out(game: "Game", out: Out) -> Step:
    if refused := refusal(game, out, _out_objection(game, out.seat)):
        return refused
    ruling = Ruling(out, Message("round.out", {"player": game.who(out.seat)}))
    game, results = _gone_out(game, out.seat)
    return Step(game, ruling, results)


def _out_objection(game: "Game", seat: int) -> Foul | None:
    ending, held = game.round.ending, game.held[seat - 1]
    if held and (game.counts_known or game.hands[seat - 1]):
        return foul(Reason.NOT_OUT, player=game.who(seat), held=held)
    if ending and (ending.out == seat or ending.presumed or not (ending.out or game.result)):
        return None
    return turn_objection(game, None)


def _gone_out(game: "Game", seat: int) -> Scored:
    ending = game.round.ending
    if ending and ending.out == seat:
        return with_round(game, ending=Ending(seat)), ()
    return ended(unscored(game), Ending(seat))


def rule_on_call(game: "Game", call: Blocked | EndRound | NextRound) -> Step:
    """These are never fouls: one that comes too late changes nothing."""
    ruling = Ruling(call, Message(f"ruling.{call.kind}"))
    if game.winners is not None:
        return Step(game, ruling)
    if isinstance(call, Blocked):
        game, results = (game, ()) if turn_objection(game, None) else ended(game, Ending(None))
        return Step(game, ruling, results)
    if not (game.layout.tiles or game.round.ending):
        return Step(replace(game, round=_dealt_again(game, game.round_number, game.leader)), ruling)
    if proposal := game.proposal:
        game = with_round(game, ending=Ending(proposal.seat if isinstance(proposal, Out) else None))
    game, results = scored_regardless(game)
    if isinstance(call, NextRound) and game.winners is None:
        incomplete = (*game.incomplete_rounds, game.round) if game.round.missing else game.incomplete_rounds
        game = replace(
            game,
            incomplete_rounds=incomplete[-MAX_INCOMPLETE_ROUNDS:],
            round=_dealt_again(game, game.round_number + 1, game.variant.next_leader(game)),
            rounds_finished=game.rounds_finished + (game.round.ending is not None),
        )
    return Step(game, ruling, results)


def _dealt_again(game: "Game", number: int, leader: int | None) -> Round:
    return dealt_round(game.variant, len(game.names), number, leader)


def rule_on_adjustment(game: "Game", adjust: Adjust) -> Step:
    values = {"player": game.who(adjust.seat), "points": f"{adjust.points:+}", "note": adjust.note}
    ruling = Ruling(adjust, Message("ruling.adjust-noted" if adjust.note else "ruling.adjust", values))
    game, results = scored_if_known(game.with_points(adjust.seat, adjust.points))
    return Step(game, ruling, results)


def with_game_result(before: "Game", step: Step) -> Step:
    """Add the game's result to the step that decided it, or changed it."""
    game = step.game
    if game.winners is None or _standing(game) == _standing(before):
        return step
    return step._replace(outcomes=(*step.outcomes, _game_result(game, game.winners)))


def _standing(game: "Game") -> object:
    return game.winners, game.scores, game.missing_hands


def result_of_stopping(game: "Game") -> GameResult:
    """When a game is ended early, whoever is ahead wins, unless all are level."""
    leaders = game.variant.leaders(game)
    is_guess = game.variant.score_unit == "none" and not game.counts_known
    if len(leaders) == len(game.seats):
        return _game_result(game, ())
    return _game_result(game, leaders, Message("game.by-guessed-counts") if is_guess else None)


def _game_result(game: "Game", winners: tuple[int, ...], remark: Message | None = None) -> GameResult:
    names = [game.who(seat) for seat in winners]
    message = Message("game.won", {"players": names}) if names else Message("game.undecided")
    rounds = tuple(dict.fromkeys(number for number, _ in game.missing_hands))
    incomplete = Message("game.incomplete", {"rounds": rounds}) if rounds else None
    return GameResult(winners, game.scores, Message.joined(message, remark, incomplete), rounds)

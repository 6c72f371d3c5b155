"""Hand each kind of action to the part of the engine that rules on it."""

from referee.rules.actions import (
    Action,
    Adjust,
    Blocked,
    Draw,
    EndRound,
    NextRound,
    Out,
    Pass,
    Play,
    Shows,
    Skip,
    TimeUp,
)
from referee.rules.engine.checks import Ruled
from referee.rules.engine.endings import (
    rule_on_adjustment,
    rule_on_call,
    rule_on_out,
    rule_on_time,
    with_game_result,
)
from referee.rules.engine.penalties import penalised_foul
from referee.rules.engine.plays import rule_on_play
from referee.rules.engine.showing import rule_on_hand
from referee.rules.engine.turns import rule_on_turn
from referee.rules.standing import Standing


def rule_on(game: Standing, action: Action) -> Ruled:
    if (seat := getattr(action, "seat", None)) is not None:
        game.check_seat(seat)
    match action:
        case Play():
            ruled = rule_on_play(game, action)
        case Draw() | Pass() | Skip():
            ruled = rule_on_turn(game, action)
        case Out():
            ruled = rule_on_out(game, action)
        case Shows():
            ruled = rule_on_hand(game, action)
        case Blocked() | EndRound() | NextRound():
            ruled = rule_on_call(game, action)
        case TimeUp():
            ruled = rule_on_time(game, action)
        case Adjust():
            ruled = rule_on_adjustment(game, action)
    return with_game_result(game, penalised_foul(ruled))

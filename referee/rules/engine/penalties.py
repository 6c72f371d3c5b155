"""Charge a foul or a false pass, where the variant has a penalty for it."""

from dataclasses import replace

from referee.messages import Message
from referee.rules.actions import Draw, Pass, Play, Shows
from referee.rules.engine.checks import Ruled
from referee.rules.engine.scoring import Scored, ended
from referee.rules.outcomes import Bonus
from referee.rules.round import Ending
from referee.rules.standing import Phase, Standing


def penalised_foul(ruled: Ruled) -> Ruled:
    game, ruling, _ = ruled
    if ruling.reason is None or not isinstance(ruling.action, Play | Draw | Pass):
        return ruled
    game, penalties = penalised(game, ruling.action, ruling.reason)
    game, results = ended_by_penalty(game, ruling.seat) if penalties else (game, ())
    return Ruled(game, ruling, penalties + results)


def penalised(game: Standing, action: Play | Draw | Pass | Shows, offence: str) -> Scored:
    cost, seat = game.variant.penalty_for(offence), action.seat
    if not cost or action.waived or seat is None or game.forfeited_by:
        return game, ()
    opponents, player = game.opponents_of(seat), game.who(seat)
    if cost == "game":
        forfeit = Bonus(opponents[0], 0, Message("penalty.forfeit", {"player": player}), penalty=True)
        return replace(game, forfeited_by=seat), (forfeit,)
    bonuses = []
    for opponent in opponents:
        game = game.with_points(opponent, cost)
        names = [game.who(each) for each in game.team_of(opponent)]
        message = Message("penalty.points", {"player": player, "players": names, "points": cost})
        bonuses.append(Bonus(opponent, cost, message, penalty=True))
    return game, tuple(bonuses)


def ended_by_penalty(game: Standing, seat: int | None) -> Scored:
    if game.variant.round_ends_on_penalty() and game.phase is Phase.PLAYING:
        return ended(game, Ending(None, penalised=seat))
    return game, ()

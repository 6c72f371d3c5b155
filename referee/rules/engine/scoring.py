"""End a round and score it, or take that back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.messages import Message
from referee.rules.engine.unseen_hands import incomplete_hands, possible_hands
from referee.rules.outcomes import Outcome, RoundResult
from referee.rules.round import Award, Ending, Hand, with_seat
from referee.rules.standing import Standing

Scored = tuple[Standing, tuple[Outcome, ...]]


def ended(game: Standing, ending: Ending) -> Scored:
    return scored_if_known(with_ending(game, ending))


def ended_if_out(game: Standing) -> Scored:
    """End the round if a seat is out and nobody is owed a turn."""
    out = game.round.first_out
    if out is None or game.round.ending or game.variant.owes_turns(game):
        return game, ()
    return ended(game, Ending(out))


def with_ending(game: Standing, ending: Ending) -> Standing:
    held = with_seat(game.held, ending.out, 0) if ending.out else game.held
    return game.with_round(ending=ending, held=held, emptied=None)


def scored_if_known(game: Standing) -> Scored:
    """Score a round that has ended, unless a hand that counts is still hidden or the game is won."""
    return (game, ()) if game.round.ending is None or game.awaited_hands else scored_regardless(game)


def scored_regardless(game: Standing) -> Scored:
    return (game, ()) if game.result or game.winners is not None else _scored(game)


def scored_again(game: Standing) -> Scored:
    """More is known of a round that was scored. A result that stands is not announced twice."""
    again, results = _scored(unscored(game))
    before, after = game.result, again.result
    is_same = before and after and (before.winners, before.missing) == (after.winners, after.missing)
    return (game, ()) if is_same and again.scores == game.scores else (again, results)


def unscored(game: Standing) -> Standing:
    """The game as it was before this round's end was scored."""
    if award := game.round.award:
        game = _credited(game, award, -1)
    return game.with_round(award=None, result=None)


def reopened(game: Standing) -> Standing:
    """The round goes on after all."""
    if game.round.ending is None and game.result is None:
        return game
    return unscored(game).with_round(ending=None, hands=(None,) * len(game.names), short=(), gone_out=())


def _scored(game: Standing) -> Scored:
    """A score is whole if it is the same however the unseen tiles are shared among the incomplete hands."""
    if game.round.ending is None:
        return _awarded(game, Award())
    if offender := game.round.ending.penalised:
        opponents = game.opponents_of(offender)
        return _awarded(game, Award(opponents if len(opponents) == 1 else ()))
    out = game.round.ending.out
    counting = game.variant.hands_that_count(game, out)
    if not game.round.short and all(game.hands[seat - 1] is not None for seat in counting):
        return _awarded(game, game.variant.award(game, out))
    incomplete = incomplete_hands(game)
    awards = [game.variant.award(_holding(game, hands), out) for hands in possible_hands(game)]
    missing = tuple(seat for seat in incomplete if seat in counting)
    if len({_gist(game, award) for award in awards}) == 1:
        deduction = _deduction(game, incomplete) if missing else None
        return _awarded(game, replace(awards[0], working=_joined(deduction, *_common_working(awards))))
    return _awarded(game, _so_far(game, out, awards), missing or incomplete)


def _holding(game: Standing, hands: Sequence[Hand]) -> Standing:
    return game.with_round(hands=tuple(hands), held=tuple(map(len, hands)), short=())


def _gist(game: Standing, award: Award) -> object:
    return _winners(game, award), award.points, award.changes


def _winners(game: Standing, award: Award) -> tuple[int, ...]:
    return tuple(sorted({each for seat in award.winners for each in game.team_of(seat)}))


def _so_far(game: Standing, out: int | None, possible: Sequence[Award]) -> Award:
    """What the tiles that were shown cost their holders, or earn for winners who are sure."""
    winners = {_winners(game, award) for award in possible}
    seen = game.variant.award(_holding(game, [hand or () for hand in game.hands]), out)
    sure = possible[0].winners if len(winners) == 1 else ()
    if game.variant.lowest_wins:
        return replace(seen, winners=sure)
    return seen if winners == {_winners(game, seen)} and seen.points else Award(sure)


def _deduction(game: Standing, seats: Sequence[int]) -> Message | None:
    if not game.unseen_are_in_hands:
        return None
    names = [game.who(seat) for seat in seats]
    return Message("working.deduced", {"players": names, "tiles": [str(tile) for tile in game.unseen]})


def _common_working(awards: Sequence[Award]) -> list[Message]:
    """The sentences that hold however the unseen tiles are shared."""
    first, *others = [list(_sentences(award.working)) for award in awards]
    return [sentence for sentence in first if all(sentence in each for each in others)]


def _sentences(message: object) -> Iterator[Message]:
    if isinstance(message, Message):
        parts = message.values.get("parts")
        if message.code == "sentences" and isinstance(parts, tuple):
            yield from (sentence for part in parts for sentence in _sentences(part))
        else:
            yield message


def _joined(*parts: Message | None) -> Message | None:
    return Message.joined(*parts) if any(parts) else None


def _credited(game: Standing, award: Award, sign: int) -> Standing:
    if award.changes:
        scores = tuple(
            score + sign * change for score, change in zip(game.scores, award.changes, strict=True)
        )
        game = replace(game, scores=scores)
    for seat in award.winners:
        game = game.with_points(seat, sign * award.points)
    return game


def _awarded(game: Standing, award: Award, missing: tuple[int, ...] = ()) -> Scored:
    game = _credited(game, award, +1)
    winners = _winners(game, award)
    message = Message.joined(
        _how_it_ended(game), award.working, _gain(game, award, winners, missing), *_gaps(game, missing)
    )
    result = RoundResult(game.round_number, winners, game.scores, award.points, message, missing)
    return game.with_round(award=award, result=result), (result,)


def _how_it_ended(game: Standing) -> Message:
    ending = game.round.ending
    if ending is None:
        return Message("round.given-up")
    if ending.penalised:
        return Message("round.penalised")
    return Message("round.out", {"player": game.who(ending.out)}) if ending.out else Message("round.blocked")


def _gain(game: Standing, award: Award, winners: Sequence[int], missing: Sequence[int]) -> Message | None:
    names = [game.who(seat) for seat in winners]
    if award.points:
        code = "round.scored-so-far" if missing else "round.scored"
        return Message(code, {"players": names, "points": award.points})
    if winners:
        return Message("round.won", {"players": names})
    return None if missing else Message("round.no-score")


def _gaps(game: Standing, missing: Sequence[int]) -> Iterator[Message]:
    if missing:
        yield Message("round.incomplete")
    if hidden := [game.who(seat) for seat in missing if game.hands[seat - 1] is None]:
        yield Message("working.hands-hidden", {"players": hidden})
    for seat, tiles in game.round.short:
        if seat in missing:
            yield Message("working.hand-short", {"player": game.who(seat), "tiles": tiles})

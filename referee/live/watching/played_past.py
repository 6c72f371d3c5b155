"""Fouls that people let stand: the referee follows the table."""

from referee.geometry import touches
from referee.live.watching.board import Board
from referee.live.watching.moment import Moment
from referee.live.watching.questions import Questions
from referee.live.watching.scene import Seen
from referee.records.events import Entry
from referee.rules import Play


def follow_past_a_foul(moment: Moment, board: Board, new: list[Seen], questions: Questions) -> bool:
    """Let a foul stand, or put an undone tile back, once a new tile is laid on it."""
    for foul in moment.now.loose:
        lying = moment.links.seen.get(foul.id)
        if not (lying and isinstance(foul.action, Play) and (foul.is_foul or foul.undone)):
            continue
        if lying.sighting.hidden and moment.can_wait:
            continue  # It may have been put right.
        for seen in (each for each in new if touches(each.pose, lying.pose)):
            without = board.trial(seen) if board.poses else None
            past = board.with_tile(foul.action, lying.pose).trial(seen)
            if past and past.firm and not (without and (without.legal or (without.firm and not past.legal))):
                return _let_stand(moment, foul, questions)
    return False


def follow_the_turn(moment: Moment, seat: int, guessed: bool, questions: Questions) -> bool:
    """Let a foul stand once another player goes on elsewhere, or anybody does twice."""
    for foul in moment.now.fouls:
        lying = moment.links.seen.get(foul.id)
        another_seat = not (guessed or foul.seen.seat_guessed) and seat != foul.ruling.seat
        gone_on = another_seat or any(entry.id > foul.id for entry in moment.now.laid)
        if lying and not lying.sighting.hidden and not foul.overruled and gone_on:
            return _let_stand(moment, foul, questions)
    return False


def _let_stand(moment: Moment, foul: Entry, questions: Questions) -> bool:
    if foul.undone:
        moment.writer.undo(foul.id)
    else:
        moment.writer.overrule(foul.id)
        questions.does_it_stand(moment, foul)
    return True

"""Which way round the table plays, from the arms of its first plays."""

from referee.live.state import Choice, even_seats
from referee.live.watching.history import History
from referee.live.watching.moment import Moment
from referee.live.writer import Writer
from referee.messages import Message

FIRST_PLAYS_PER_SEAT = 3


def propose_direction(moment: Moment, history: History) -> None:
    """Number the seats anticlockwise if play goes that way, unless somebody has said where people sit."""
    writer, game = moment.writer, moment.game
    if writer.state.seats_are_placed or game.variant.direction != "clockwise" or game.round_number > 1:
        return

    def renumber(writer: Writer, anticlockwise: bool) -> None:
        writer.place_seats(even_seats(len(game.seats), anticlockwise))
        history.mirror()
        history.mend(writer)

    if len(moment.now.laid) <= FIRST_PLAYS_PER_SEAT * len(game.seats) and history.runs_the_other_way(
        moment.now
    ):
        renumber(writer, anticlockwise=True)
        if moment.can_ask:
            choices = [
                Choice(Message("watching.anticlockwise")),
                Choice(Message("watching.clockwise"), lambda writer: renumber(writer, anticlockwise=False)),
            ]
            writer.ask("direction", Message("watching.direction"), choices)

"""Which way round the table plays, from the arms of its first plays."""

from referee.live.state import Choice, even_seats
from referee.live.watching.history import PLAYS_KEPT, History
from referee.live.watching.moment import Moment
from referee.live.writer import Writer
from referee.messages import Message
from referee.values import Point

FIRST_PLAYS_PER_SEAT = 3
ANTICLOCKWISE_ODDS = 12.0
CLOCKWISE_AGAIN_ODDS = 0.5
"""Two early passes look just like play going the other way, so that is given up easily."""


class Direction:
    def __init__(self, history: History) -> None:
        self._history = history
        self._proposed: tuple[Point, ...] = ()
        """The seats as they were numbered anticlockwise, until a person has had a say."""
        self._question = 0

    def follow(self, moment: Moment) -> None:
        """Number the seats the way that play goes, unless somebody has said where people sit."""
        writer, game, laid = moment.writer, moment.game, len(moment.now.laid)
        if game.variant.direction != "clockwise" or game.round_number > 1:
            return
        is_proposed = laid < PLAYS_KEPT and writer.state.seats == self._proposed
        is_early = laid <= FIRST_PLAYS_PER_SEAT * len(game.seats) and not writer.state.seats_are_placed
        if is_early and self._history.odds_of_the_other_way(moment.now) > ANTICLOCKWISE_ODDS:
            self._propose(moment)
        elif is_proposed and self._history.odds_of_the_other_way(moment.now) > CLOCKWISE_AGAIN_ODDS:
            writer.withdraw_question(self._question)
            self._renumber(writer, ())

    def _propose(self, moment: Moment) -> None:
        count = len(moment.game.seats)
        self._renumber(moment.writer, even_seats(count, anticlockwise=True))
        self._proposed = moment.writer.state.seats
        if moment.can_ask:
            choices = [
                Choice(Message("watching.anticlockwise"), self._confirm),
                Choice(Message("watching.clockwise"), lambda w: self._renumber(w, even_seats(count, False))),
            ]
            self._question = moment.writer.ask("direction", Message("watching.direction"), choices)

    def _confirm(self, _: Writer) -> None:
        self._proposed = ()

    def _renumber(self, writer: Writer, seats: tuple[Point, ...]) -> None:
        self._proposed = ()
        writer.place_seats(seats)
        self._history.mirror()
        self._history.mend(writer)

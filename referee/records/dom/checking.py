"""Rule on every action of a record."""

from collections.abc import Iterator
from contextlib import nullcontext

from referee.records.dom.reading import at_line
from referee.records.dom.record import Closing, Record
from referee.rules import Blocked, Game, Step, result_of_stopping


def check_record(record: Record) -> Iterator[Step]:
    """One step per action. Raises `InputError` at an action that is impossible or ambiguous."""
    for number, step in enumerate(written_steps(record), 1):
        yield _closed(step, record.closing) if number == len(record.actions) else step


def written_steps(record: Record) -> Iterator[Step]:
    """The same, leaving out whatever follows from the record's ending where it does."""
    game = record.new_game()
    for index, action in enumerate(record.actions):
        with at_line(record.name, record.lines[index]) if record.lines else nullcontext():
            step = game.apply(action)
        game = step.game
        yield step


def implies_block(game: Game) -> bool:
    """A record may stop mid-round, but where it just stops with nobody able to play, the round is blocked."""
    return game.counts_known and game.proposal == Blocked()


def _closed(last: Step, closing: Closing | None) -> Step:
    game, ruling, outcomes = last
    if closing is None and implies_block(game):
        settled = game.apply(Blocked())
        return Step(settled.game, ruling, outcomes + settled.outcomes)
    if closing is Closing.STOPPED and game.winners is None:
        return Step(game, ruling, (*outcomes, result_of_stopping(game)))
    return last

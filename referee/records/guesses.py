"""Which points rest on a seat or an order that the camera had to guess."""

from itertools import takewhile

from referee.records.events import Entry
from referee.records.scoresheet import Position
from referee.rules import Blocked, Out, Shows


def guesses_behind(before: Position, entry: Entry) -> tuple[int, ...]:
    """The guessed moves on which this one's points, or the round's result that it brings, depend."""
    if entry.round_result:
        evidence = _evidence_of_the_end(before, entry)
    elif entry.scores == before.scores:
        return ()
    else:
        # A bonus for a pass goes to whoever laid the last tile.
        is_bonus = any(outcome.kind == "bonus" for outcome in entry.outcomes)
        evidence = [entry, *(before.laid[-1:] if is_bonus else ())]
    return tuple(sorted({each.id for each in evidence if each.is_guessed}))


def _evidence_of_the_end(before: Position, entry: Entry) -> list[Entry]:
    """What was said and shown, and those plays that it leaves the result to."""
    if entry.is_laid:
        return [*before.laid, entry]  # The seat went out by the count of its tiles.
    since = takewhile(lambda each: not each.is_laid and each.round == before.round, before.entries_back())
    ending = [each for each in (entry, *since) if each.counts and each.ruling.legal]
    shown = {each.action.seat: each.action.tiles for each in ending if isinstance(each.action, Shows)}
    hidden_hands = len(before.scores) - len(shown)
    said_out = [each for each in ending if isinstance(each.action, Out)]
    is_block = not said_out and any(isinstance(each.action, Blocked) for each in ending)
    if not hidden_hands or any(not each.from_camera for each in said_out):
        return ending
    if is_block:
        return [*ending, *before.laid]
    return ending if hidden_hands == 1 and all(shown.values()) else [*ending, *before.laid[-1:]]


def is_in_doubt(winners: tuple[int, ...], position: Position) -> bool:
    """Whether a winner's score rests on a guess, or a rival is within the guessed points of the others."""
    doubtful, scores = position.guessed_points, position.scores
    if not winners or doubtful.keys() & set(winners):
        return bool(doubtful)
    sides = position.start.teams or tuple((seat,) for seat in range(1, len(scores) + 1))
    rivals = [side[0] for side in sides if side[0] not in winners]
    at_stake = sum(doubtful.get(rival, 0) for rival in rivals)
    return any(
        0 < at_stake - doubtful.get(rival, 0) >= abs(scores[winners[0] - 1] - scores[rival - 1])
        for rival in rivals
    )

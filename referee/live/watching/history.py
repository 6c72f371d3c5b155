"""Who most likely made each of a round's plays, by the hands' evidence and the turn order together.

Every way of giving the plays to the seats is a hypothesis. The forward-backward method weighs them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log

from referee.live.writer import Writer
from referee.records.corrections import revised
from referee.records.events import Entry
from referee.records.rehearing import fouls_in_round
from referee.rules import Game

SKIP_ODDS = 0.25
LEAST_TURN_ODDS = 0.04
"""When one seat cannot play, its neighbours often cannot either."""
OTHER_LEADER_ODDS = 0.3
SURE_CHANCE = 0.9
BETTER_GUESS_ODDS = 1.5
PLAYS_KEPT = 24
OTHER_WAY_ODDS = 12.0

Chances = Sequence[float]


@dataclass(frozen=True)
class _Step:
    move: int
    hand: Chances
    """How well each seat's arm would explain what was seen."""
    turn: Chances
    """The odds of each seat, counted on from whoever played before. For the first step, from seat 1."""


class History:
    def __init__(self) -> None:
        self._steps: list[_Step] = []

    def likeliest_seat(self, writer: Writer, hand: Chances) -> tuple[int, bool]:
        """For the next play, and whether that is a guess. `record` must follow once it is logged."""
        entries = self._entries(writer)
        before = entries[-1].ruling.seat or 1 if entries else 1
        self._steps.append(_Step(0, hand, _turn_odds(writer.game, before)))
        return _verdict(_weighed(self._known(entries))[0][-1], writer.game.presumed_seat)

    def record(self, entry: Entry) -> None:
        self._steps[-1] = replace(self._steps[-1], move=entry.id)

    def forget(self) -> None:
        """The play that was asked about is not being logged after all."""
        self._steps.pop()

    def mend(self, writer: Writer) -> None:
        """Change the seats that later plays have settled, and say which are still guesses."""
        entries = self._entries(writer)
        for entry, chances in zip(entries, _weighed(self._known(entries))[0], strict=True):
            seat, guessed = _verdict(chances, entry.ruling.seat or 1)
            guessed |= entry.seen.order_guessed
            if seat != entry.ruling.seat and makes_a_foul(writer, entry, seat):
                seat, guessed = entry.ruling.seat or seat, True
            if (seat, guessed) != (entry.ruling.seat, entry.seen.seat_guessed) and not entry.taken_back:
                writer.revise(entry.id, seat=seat, seat_guessed=guessed)
        if len(self._steps) > PLAYS_KEPT:
            seats = range(1, len(writer.game.seats) + 1)
            self._steps = self._steps[1:]
            self._steps[0] = replace(self._steps[0], turn=[float(s == entries[1].ruling.seat) for s in seats])

    def runs_the_other_way(self) -> bool:
        """Whether the plays would follow each other far better with the seats numbered the other way."""
        return len(self._steps) > 2 and _weighed(_mirrored(self._steps))[1] > _weighed(self._steps)[1] + log(
            OTHER_WAY_ODDS
        )

    def mirror(self) -> None:
        self._steps = _mirrored(self._steps)

    def _entries(self, writer: Writer) -> list[Entry]:
        """The steps' entries. If the log's latest plays are not those, a tap or a new round came between."""
        entries: list[Entry] = []
        for entry in writer.now.entries_back():
            if len(entries) == len(self._steps) or entry.round != writer.now.round:
                break
            if entry.ruling.tile and entry.ruling.seat:
                entries.insert(0, entry)
        if [(each.id, each.counts) for each in entries] != [(step.move, True) for step in self._steps]:
            self._steps, entries = [], []
        return entries

    def _known(self, entries: Sequence[Entry]) -> list[_Step]:
        """The steps, with a person's word in place of the camera's."""
        told = {each.id: each.ruling.seat for each in entries if each.corrected or each.confirmed}
        return [
            replace(step, hand=[float(n == told[step.move]) + 1e-9 for n in range(1, len(step.hand) + 1)])
            if step.move in told
            else step
            for step in self._steps
        ]


def makes_a_foul(writer: Writer, entry: Entry, seat: int) -> bool:
    """Nobody is called for a foul on second thoughts about a seat."""
    return fouls_in_round(writer.sheet, revised(entry, seat, None, {})) > fouls_in_round(writer.sheet, entry)


def _turn_odds(game: Game, before: int) -> list[float]:
    seats = [(before - 1 + step) % len(game.seats) + 1 for step in range(len(game.seats))]
    if game.turn is None:
        return [1.0 if game.leader in (None, seat) else OTHER_LEADER_ODDS for seat in seats]
    return [max(SKIP_ODDS ** len(game.skips_before(seat)), LEAST_TURN_ODDS) for seat in seats]


def _weighed(steps: Sequence[_Step]) -> tuple[list[list[float]], float]:
    """Each seat's chance at each step, and the logarithm of how well the steps are explained at all."""
    if not steps:
        return [], 0.0
    seats, fit = range(len(steps[0].hand)), 0.0
    forward = [[float(seat == 0) for seat in seats]]
    for step in steps:
        odds = [step.hand[s] * sum(forward[-1][b] * step.turn[s - b] for b in seats) for s in seats]
        forward.append(_shares(odds))
        fit += log(sum(odds))
    chances, later = [], [1.0 for _ in seats]
    for step, earlier in zip(reversed(steps), reversed(forward), strict=False):
        chances.append(_shares([one * other for one, other in zip(earlier, later, strict=True)]))
        later = _shares([sum(step.turn[s - b] * step.hand[s] * later[s] for s in seats) for b in seats])
    return chances[::-1], fit


def _shares(odds: list[float]) -> list[float]:
    total = sum(odds)
    return [each / total for each in odds]


def _verdict(chances: Chances, presumed: int) -> tuple[int, bool]:
    """The seat, and whether it is a guess. The presumed one does not give way to a guess hardly better."""
    best = max(chances)
    seat = presumed if best < BETTER_GUESS_ODDS * chances[presumed - 1] else list(chances).index(best) + 1
    return seat, chances[seat - 1] < SURE_CHANCE


def _mirrored(steps: Sequence[_Step]) -> list[_Step]:
    return [replace(step, hand=[step.hand[-seat] for seat in range(len(step.hand))]) for step in steps]

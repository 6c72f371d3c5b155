"""Who most likely made each of a round's plays, by the arms, the turn order and what each hand can hold."""

from collections.abc import Mapping, Sequence
from math import exp

from referee.live.watching.hypotheses import Chances, Holding, State, Step, Turn, Weighing, weigh
from referee.live.writer import Writer
from referee.records.corrections import revised
from referee.records.events import Entry
from referee.records.rehearing import before_skips, fouls_in_round
from referee.records.scoresheet import Position
from referee.rules import Drawing, Game
from referee.values import Tile

OTHER_LEADER_ODDS = 0.3
SKIP_ODDS, OPEN_DOUBLE_SKIP_ODDS = 0.25, 0.5
MISCOUNT_ODDS = 0.1
SURE_CHANCE = 0.9
BETTER_GUESS_ODDS = 1.5
PLAYS_KEPT = 32

_Played = tuple[Position, Entry]


class History:
    def __init__(self) -> None:
        self._arms: dict[int, Chances] = {}
        """By move."""
        self._turns: dict[tuple[int, int, Tile | None], Turn] = {}
        """By move, the move before it, and its tile."""

    def likeliest_seat(self, now: Position, arm: Chances, laid: Tile | None) -> tuple[int, bool]:
        """For the next play, and whether that is a guess."""
        plays = self._plays(now)
        step = Step(_turn(now.game, plays[-1][1] if plays else None, laid), arm)
        weighing = weigh(_start(plays[0][0] if plays else now), [*self._steps(plays), step])
        return _verdict(weighing.chances[-1], now.game.presumed_seat)

    def record(self, entry: Entry, arm: Chances) -> None:
        self._arms[entry.id] = arm

    def settle(self, entry: Entry, seat: int) -> None:
        """Something better than an arm says whose it was."""
        if arm := self._arms.get(entry.id):
            self._arms[entry.id] = _only(seat, arm)

    def forget(self) -> None:
        self._arms, self._turns = {}, {}

    def mend(self, writer: Writer, left: Mapping[int, int] | None = None) -> None:
        """Change the seats that later plays have settled, and say which are still guesses.

        At the end of a round, these seats are seen to have so many tiles `left`. Whoever played last has none
        unless they show some.
        """
        plays = self._plays(writer.now)
        for (_, entry), chances in zip(plays, self._weighed(plays, left).chances, strict=True):
            seat, guessed = _verdict(chances, entry.ruling.seat or 1)
            guessed |= entry.seen.order_guessed
            if seat != entry.ruling.seat and makes_a_foul(writer, entry, seat):
                seat, guessed = entry.ruling.seat or seat, True
            if (seat, guessed) != (entry.ruling.seat, entry.seen.seat_guessed):
                writer.revise(entry.id, seat=seat, seat_guessed=guessed)

    def fit(self, now: Position) -> float:
        """The logarithm of how well the arms explain the plays, in the order that they have here."""
        return self._weighed(self._plays(now), None).fit

    def odds_of_the_other_way(self, now: Position) -> float:
        """How much better the plays would follow each other with the seats numbered the other way."""
        if len(plays := self._plays(now)) <= 2:
            return 0.0
        mirrored = [Step(turn, _mirrored(arm)) for turn, arm in self._steps(plays)]
        return exp(weigh(_start(plays[0][0]), mirrored).fit - self.fit(now))

    def mirror(self) -> None:
        self._arms = {move: _mirrored(arm) for move, arm in self._arms.items()}

    def _plays(self, now: Position) -> list[_Played]:
        """The round's latest that were watched, each with the position before it."""
        plays: list[_Played] = []
        for position in now.back():
            entry = position.entry
            if not (entry and position.before) or entry.round != now.round or len(plays) == PLAYS_KEPT:
                break
            if entry.counts and entry.ruling.tile and entry.ruling.seat:
                if entry.id not in self._arms:
                    break
                plays.append((before_skips(position.before), entry))
        return plays[::-1]

    def _steps(self, plays: Sequence[_Played]) -> list[Step]:
        """A person's word takes the place of the camera's."""
        steps, last = [], None
        for position, entry in plays:
            laid = entry.ruling.tile if entry.is_laid else None
            if (key := (entry.id, last.id if last else 0, laid)) not in self._turns:
                self._turns[key] = _turn(position.game, last, laid)
            arm, last = self._arms[entry.id], entry
            if entry.corrected or entry.confirmed:
                arm = _only(entry.ruling.seat, arm)
            steps.append(Step(self._turns[key], arm))
        return steps

    def _weighed(self, plays: Sequence[_Played], left: Mapping[int, int] | None) -> Weighing:
        def ending(state: State) -> float:
            known = {} if left is None else {state.last + 1: 0, **left}
            counts = enumerate((each.held for each in state.holdings), start=1)
            return float(MISCOUNT_ODDS ** sum(known.get(seat, count) != count for seat, count in counts))

        return weigh(_start(plays[0][0]) if plays else State(), self._steps(plays), ending)


def makes_a_foul(writer: Writer, entry: Entry, seat: int) -> bool:
    """Nobody is called for a foul on second thoughts about a seat."""
    return fouls_in_round(writer.sheet, revised(entry, seat, None, {})) > fouls_in_round(writer.sheet, entry)


def _start(position: Position) -> State:
    game = position.game
    return State(0, tuple(map(Holding, game.held)) if _hands_are_counted(game) else ())


def _hands_are_counted(game: Game) -> bool:
    return game.variant.drawing is Drawing.NEVER and not (game.variant.any_pack or game.round.joined)


def _turn(game: Game, last: Entry | None, laid: Tile | None) -> Turn:
    before = (last and last.ruling.seat) or 1
    seats = [(before - 1 + step) % len(game.seats) + 1 for step in range(len(game.seats))]
    odds = [1.0 if game.turn or game.leader in (None, seat) else OTHER_LEADER_ODDS for seat in seats]
    unplayed = frozenset(game.unplayed if _hands_are_counted(game) else ())
    layout = game.layout.with_only(game.due_ends() or game.layout.open_ends) if game.layout.tiles else None
    fitting = frozenset(filter(layout.fits, unplayed)) if layout else unplayed
    skips = [len(game.skips_before(seat)) for seat in seats]
    return Turn(odds, skips, OPEN_DOUBLE_SKIP_ODDS if game.due_ends() else SKIP_ODDS, laid, fitting, unplayed)


def _verdict(chances: Chances, presumed: int) -> tuple[int, bool]:
    """The seat, and whether it is a guess. The presumed one does not give way to a guess hardly better."""
    best = max(chances)
    seat = presumed if best < BETTER_GUESS_ODDS * chances[presumed - 1] else list(chances).index(best) + 1
    return seat, chances[seat - 1] < SURE_CHANCE


def _only(seat: int | None, arm: Chances) -> Chances:
    return [float(each == seat) + 1e-9 for each in range(1, len(arm) + 1)]


def _mirrored(arm: Chances) -> Chances:
    return [arm[-seat] for seat in range(len(arm))]

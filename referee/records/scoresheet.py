"""A game as a fold over its events. It is immutable, and adding a move takes the same time at any length."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from typing import NamedTuple

from referee.messages import refusal
from referee.records import fingerprints
from referee.records.errors import NotFoundError
from referee.records.events import (
    Amended,
    Amendment,
    Correction,
    Entry,
    Event,
    Located,
    Moved,
    Renamed,
    Started,
    Stopped,
    Watched,
)
from referee.records.history import GameState, GameSummary
from referee.records.rewording import renaming, reworded_entry, reworded_stop
from referee.rules import Game
from referee.rules.actions import Draw, NextRound, Pass, Play, Shows, Skip
from referee.rules.outcomes import Bonus, GameResult
from referee.variants import make_variant

MAX_LOOSE_TILES = 32
"""How many fouled or struck-out tiles are remembered as still lying on the table."""
MAX_UNDONE_CORRECTIONS = 20


class Tally(NamedTuple):
    plays: int = 0
    scoring_moves: int = 0
    fouls: int = 0
    penalties: int = 0
    forfeited: bool = False


@dataclass(eq=False, repr=False)
class Position:
    """The game after one entry, linked to the position before it."""

    start: Started
    scores: tuple[int, ...]
    tallies: tuple[Tally, ...]
    entry: Entry | None = None
    before: "Position | None" = None
    length: int = 0
    round: int = 1
    laid: tuple[Entry, ...] = ()
    """This round's layout, so that `laid[n - 1]` is what the rules call tile n."""
    loose: tuple[Entry, ...] = ()
    """This round's other plays that may still lie on the table: fouls, and tiles that were struck out."""
    result: GameResult | None = None
    known_game: Game | None = field(default=None, repr=False)
    guessed_points: Mapping[int, int] = field(default_factory=dict)
    """For each seat whose score rests on a guess, how many of its points do."""
    unconfirmed_win: Entry | None = None
    """The move that would have won the game, if the scores did not rest on guesses."""
    fingerprint: int = fingerprints.NO_MOVES

    @property
    def game(self) -> Game:
        """Worked out by today's rules, and only on demand: a replay never asks."""
        unknown: list[Position] = []
        position = self
        while position.known_game is None and position.before:
            unknown.append(position)
            position = position.before
        start = self.start
        game = position.known_game or Game.new(make_variant(start.variant, start.options), start.players)
        position.known_game = game
        for position in reversed(unknown):
            if position.entry and position.entry.counts:
                if position.entry.unconfirmed_win:
                    game = replace(game, win_deferred=True)
                game = game.apply(position.entry.action).game
            position.known_game = game
        return game

    @property
    def fouls(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.loose if entry.is_foul)

    def rests_on_a_guess(self, seat: int) -> bool:
        """Whether the seat's score does. In a game with no points, whether its win does."""
        return seat in self.guessed_points

    def guessed_moves(self) -> list[Entry]:
        """Those that the scores rest on, in the order of play."""
        entries = self.entries() if self.guessed_points else []
        moves = {move for entry in entries if entry.counts for move in entry.rests_on}
        return [entry for entry in entries if entry.id in moves]

    def then(self, entry: Entry, game: Game | None = None) -> "Position":
        laid, loose = self.laid, self.loose
        if entry.counts:
            # Nobody says that a foul entered by tap was mended: the next move does.
            loose = loose and tuple(each for each in loose if each.pose)
            if isinstance(entry.action, NextRound) and not entry.decided:
                laid, loose = (), ()
        if entry.is_laid:
            laid += (entry,)
        elif isinstance(entry.action, Play) and not entry.taken_back and (entry.pose or entry.counts):
            loose = (*loose, entry)[-MAX_LOOSE_TILES:]
        if not entry.counts:
            return replace(self, entry=entry, before=self, length=self.length + 1, loose=loose)
        return Position(
            self.start,
            entry.scores,
            _tallied(self.tallies, entry),
            entry,
            self,
            self.length + 1,
            entry.round,
            laid,
            loose,
            (entry.game_result or self.result) if entry.decided else None,
            game,
            self._guessed_points_with(entry) if entry.rests_on else self.guessed_points,
            entry if entry.unconfirmed_win else self.unconfirmed_win,
            fingerprints.with_move(self.fingerprint, entry.ruling.kind, entry.ruling.seat, entry.faces),
        )

    def _guessed_points_with(self, entry: Entry) -> Mapping[int, int]:
        winners = entry.round_result.winners if entry.round_result else ()
        gains = enumerate((abs(new - old) for new, old in zip(entry.scores, self.scores, strict=True)), 1)
        known = self.guessed_points
        return {**known, **{seat: known.get(seat, 0) + n for seat, n in gains if n or seat in winners}}

    def back(self) -> Iterator["Position"]:
        """This position and all before it, the latest first."""
        position: Position | None = self
        while position:
            yield position
            position = position.before

    def entries_back(self) -> Iterator[Entry]:
        return (position.entry for position in self.back() if position.entry)

    def entries(self, since: int = 0) -> list[Entry]:
        """In the order of play, leaving out the first `since`."""
        return list(islice(self.entries_back(), self.length - since))[::-1]

    def find(self, move: int) -> tuple["Position", Entry]:
        """A move, and the position in which it was made."""
        for position in self.back():
            if position.before and position.entry and position.entry.id == move:
                return position.before, position.entry
        raise refusal("no-move", NotFoundError, move=move)


def _tallied(tallies: tuple[Tally, ...], entry: Entry) -> tuple[Tally, ...]:
    seat = entry.ruling.seat
    if seat is None or not isinstance(entry.action, Play | Draw | Pass | Shows):
        return tallies
    old = tallies[seat - 1]
    penalties = [each for each in entry.outcomes if isinstance(each, Bonus) and each.penalty]
    new = Tally(
        old.plays + entry.is_laid,
        old.scoring_moves + entry.is_rewarded,
        old.fouls + (entry.is_foul and not isinstance(entry.action, Shows)),
        old.penalties + bool(penalties),
        old.forfeited or bool(penalties and not penalties[0].points),
    )
    return (*tallies[: seat - 1], new, *tallies[seat:])


@dataclass(frozen=True)
class Scoresheet:
    now: Position
    next_id: int = 1
    stopped: Stopped | None = None
    corrections: tuple[Correction, ...] = ()
    """Those that Undo can still take back, the latest last."""

    @staticmethod
    def begin(start: Started) -> "Scoresheet":
        seats = len(start.players)
        return Scoresheet(Position(start, (0,) * seats, (Tally(),) * seats))

    @property
    def start(self) -> Started:
        return self.now.start

    @property
    def result(self) -> GameResult | None:
        return self.stopped.result if self.stopped else self.now.result

    @property
    def state(self) -> GameState:
        if self.stopped:
            return self.stopped.state
        return "finished" if self.result else "playing"

    @property
    def latest(self) -> Correction | Stopped | Entry | None:
        """What Undo takes back, which is whichever came last: a person's correction, the end, or a move."""
        made = (each for each in self.now.entries_back() if each.counts and not each.taken_back)
        move = next((each for each in made if not isinstance(each.action, Skip)), None)
        for correction in self.corrections[-1:]:
            is_since_the_move = move is None or move.id < correction.next_id
            if is_since_the_move and (correction.while_stopped or not self.stopped):
                return correction
        return self.stopped or move

    @property
    def summary(self) -> GameSummary:
        start, now = self.start, self.now
        winners = self.result.winners if self.result else ()
        return GameSummary(
            start.game,
            start.when,
            start.variant,
            start.players,
            now.scores,
            winners,
            self.state,
            now.round,
            now.length,
            tuple(sorted(now.guessed_points)),
            bool(self.result and self.result.incomplete),
            start.event,
            sum(each.plays for each in now.tallies),
        )

    def after(self, event: Event) -> "Scoresheet":
        match event:
            case Moved(entry):
                return self._with(self.now, [entry])
            case Amended():
                kept = next(islice(self.now.back(), self.now.length - event.kept, None))
                return replace(
                    self._with(kept, event.entries, event.games), corrections=self._undoable(event)
                )
            case Renamed(players):
                return self._renamed(players)
            case Located():
                return replace(self, now=_located(self.now, event))
            case Stopped(state):
                return replace(self, stopped=None if state == "playing" else event)
            case Watched(entries):
                opening = Scoresheet.begin(self.start.with_draws_untold()).now
                return replace(self._with(opening, entries), corrections=())
            case Started():
                return Scoresheet.begin(event)

    def _undoable(self, event: Amended) -> tuple[Correction, ...]:
        if event.correction:
            return (*self.corrections, event.correction)[-MAX_UNDONE_CORRECTIONS:]
        return self.corrections[:-1] if event.how is Amendment.REVERT else self.corrections

    def _renamed(self, players: tuple[str, ...]) -> "Scoresheet":
        reword = renaming(self.start.players, players)
        opening = Scoresheet.begin(replace(self.start, players=players)).now
        sheet = self._with(opening, (reworded_entry(entry, reword) for entry in self.now.entries()))
        corrections = (
            replace(each, entries=tuple(reworded_entry(entry, reword) for entry in each.entries))
            for each in self.corrections
        )
        return replace(sheet, stopped=reworded_stop(self.stopped, reword), corrections=tuple(corrections))

    def _with(
        self, position: Position, entries: Iterable[Entry], games: Iterable[Game | None] = ()
    ) -> "Scoresheet":
        next_id = self.next_id
        for entry, game in zip_longest(entries, games):
            position, next_id = position.then(entry, game), max(next_id, entry.id + 1)
        return replace(self, now=position, next_id=next_id)


def _located(now: Position, event: Located) -> Position:
    poses = dict(event.poses)
    later: list[tuple[Entry, Game | None]] = []
    position = now
    while poses and position.before and (entry := position.entry):
        if entry.id in poses:
            entry = replace(entry, seen=replace(entry.seen, pose=poses.pop(entry.id)))
        later.append((entry, position.known_game))
        position = position.before
    for entry, game in reversed(later):
        position = position.then(entry, game)
    return position

"""A round that is over, seen again with the hands face up. It holds only what the record determines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from referee.messages import refusal
from referee.records.errors import NotFoundError
from referee.records.events import Entry
from referee.records.holdings import Window, latest_draws
from referee.records.scoresheet import Position, Scoresheet
from referee.rules import Draw, Drawing, Game, Layout, Pass, Play, Shows, Skip, Variant
from referee.values import Tile


@dataclass(frozen=True)
class HandView:
    seat: int
    tiles: tuple[str, ...]
    """Those that it surely held."""
    others: int | None
    """How many more it held. Null where draws went untold, so that nobody knows."""
    lacks: tuple[int, ...]
    """The numbers that the table knew it to lack, from its passes and draws."""


@dataclass(frozen=True)
class BetterPlay:
    tile: str
    points: int


@dataclass(frozen=True)
class MoveInHindsight:
    move: int
    hands: tuple[HandView, ...]
    """After the move."""
    open_ends: tuple[int, ...]
    """At a pass, a skip or a draw: the ends that the seat could have played on."""
    better: BetterPlay | None
    """The highest score that was there to be had with a tile surely held, if it beats the move's."""


@dataclass(frozen=True)
class Hindsight:
    round: int
    guessed: bool
    """A seat or a tile in the round is a guess, so the hands may be wrong."""
    moves: tuple[MoveInHindsight, ...]


class _Step(NamedTuple):
    before: Game
    entry: Entry
    after: Game

    def is_by(self, seat: int, *kinds: type) -> bool:
        entry = self.entry
        return (
            entry.counts
            and entry.ruling.legal
            and entry.ruling.seat == seat
            and isinstance(entry.action, kinds)
        )

    def refused(self, seat: int) -> Layout | None:
        """The ends that the seat declared, by this move, that it could not follow."""
        game, action = self.before.handed_to(seat), self.entry.action
        is_sure_skip = isinstance(action, Skip) and not action.unsure and _nobody_draws(game)
        declares = self.is_by(seat, Pass, Draw) or (is_sure_skip and self.is_by(seat, Skip))
        is_binding = game.variant.false_pass and not (game.round.extra_turn or self.entry.overruled)
        return game.layout_for(seat) if declares and is_binding and game.layout.tiles else None

    def would_oblige(self, tile: Tile, refused: Layout) -> bool:
        return self.before.variant.obliged_to_play(tile, refused, self.before.stock)


class _Held(NamedTuple):
    tile: Tile
    since: int
    """The step after which it was surely in the hand: -1 for one that was dealt."""
    until: int
    """The step at which it was laid."""


def finished_rounds(sheet: Scoresheet) -> list[int]:
    """The round in play is left out, since its players must not learn each other's hands."""
    numbers = list(dict.fromkeys(entry.round for entry in sheet.now.entries()))
    latest = (each for each in sheet.now.entries_back() if each.counts and each.round_result)
    is_over = sheet.state != "playing" or any(
        e.round_result and e.round_result.number == numbers[-1] for e in latest
    )
    return numbers if is_over else numbers[:-1]


def hindsight_of(sheet: Scoresheet, number: int) -> Hindsight:
    if number not in finished_rounds(sheet):
        raise refusal("round-not-over", NotFoundError, round=number)
    return next(rounds_in_hindsight(sheet, [number]))


def rounds_in_hindsight(sheet: Scoresheet, numbers: Sequence[int]) -> Iterator[Hindsight]:
    """It goes by today's rules, so it raises InputError if the game's variant is not installed."""
    entries = (each for each in sheet.now.entries() if each.counts and each.ruling.legal)
    shown = [each.action for each in entries if isinstance(each.action, Shows) and each.action.round]
    for number, group in groupby(list(sheet.now.back())[-2::-1], key=lambda position: position.round):
        if number in numbers:
            yield _round(
                number, list(group), {each.seat: each.tiles for each in shown if each.round == number}
            )


def _round(number: int, positions: list[Position], shown_later: dict[int, tuple[Tile, ...]]) -> Hindsight:
    steps = [
        _Step(each.before.game, each.entry, each.game) for each in positions if each.before and each.entry
    ]
    seats = steps[-1].after.seats
    hands = [_Hand(steps, seat, shown_later.get(seat)) for seat in seats]
    lacks = [list(_lacks(steps, seat)) for seat in seats]
    moves = []
    for index, step in enumerate(steps):
        seat = step.entry.ruling.seat or 0
        views = (
            HandView(each, tuple(map(str, hand.tiles(index))), hand.others(index), lacking[index])
            for each, hand, lacking in zip(seats, hands, lacks, strict=True)
        )
        ends = step.before.ends_for(seat) if step.is_by(seat, Pass, Skip, Draw) else ()
        better = (
            _better(step, seat, hands[seat - 1].tiles(index - 1)) if step.is_by(seat, Play) and seat else None
        )
        moves.append(MoveInHindsight(step.entry.id, tuple(views), tuple(end.value for end in ends), better))
    guessed = any(
        step.entry.counts and (step.entry.seen.seat_guessed or step.entry.seen.unsure) for step in steps
    )
    return Hindsight(number, guessed, tuple(moves))


def _nobody_draws(game: Game) -> bool:
    return game.variant.drawing is Drawing.NEVER or game.variant.deals_all(len(game.seats))


class _Hand:
    """One seat's tiles through a round."""

    def __init__(self, steps: list[_Step], seat: int, shown_later: tuple[Tile, ...] | None) -> None:
        self._steps, self._seat = steps, seat
        game = steps[-1].after
        left, self._is_whole = (shown_later, True) if shown_later is not None else _left_with(game, seat)
        laid = [(step.entry.ruling.tile, index) for index, step in enumerate(steps) if step.is_by(seat, Play)]
        tiles = [*((tile, index) for tile, index in laid if tile), *((tile, len(steps)) for tile in left)]
        draws = [index for index, step in enumerate(steps) if step.is_by(seat, Draw)]
        dealt = game.variant.dealt(len(game.seats))
        adds_up = len(tiles) == dealt + len(draws) and self._is_whole and not game.round.joined
        was_counted = game.counts_known and len(tiles) <= dealt + len(draws)
        self._is_counted = adds_up or was_counted or _nobody_draws(game)
        if self._is_counted:
            self._held = self._through_draws(tiles, draws, len(tiles) if _nobody_draws(game) else dealt)
        else:
            # Any of its turns may have brought any tile, and so may the unseen turns that end a round.
            turns = (index for index, step in enumerate(steps) if step.is_by(seat, Play, Draw, Pass, Skip))
            last_turn = max(turns, default=len(steps) - 1)
            if not _ended_with_the_last_tile(game):
                last_turn = next(
                    (i for i, step in enumerate(steps) if step.after.round.ending), len(steps) - 1
                )
            self._held = [_Held(tile, last_turn, until) for tile, until in tiles]

    def tiles(self, index: int) -> list[Tile]:
        """After that step."""
        return sorted((each.tile for each in self._held if each.since <= index < each.until), reverse=True)

    def others(self, index: int) -> int | None:
        if not self._is_counted:
            is_settled = all(
                each.since <= index and not index < each.until < len(self._steps) for each in self._held
            )
            return 0 if self._is_whole and is_settled else None
        if self._is_whole:
            drawn_later = sum(step.is_by(self._seat, Draw) for step in self._steps[index + 1 :])
            return sum(index < each.until for each in self._held) - drawn_later - len(self.tiles(index))
        return max(0, self._steps[index].after.held[self._seat - 1] - len(self.tiles(index)))

    def _through_draws(self, tiles: list[tuple[Tile, int]], draws: list[int], dealt: int) -> list[_Held]:
        """A tile that would have fitted when the seat passed or drew came later, unless that was false."""
        refusals = [
            (index, ends) for index, step in enumerate(self._steps) if (ends := step.refused(self._seat))
        ]

        def draws_before(index: int) -> int:
            return sum(each < index for each in draws)

        def first_draw(tile: Tile, until: int) -> int:
            fitted = (
                at for at, ends in refusals[::-1] if at < until and self._steps[at].would_oblige(tile, ends)
            )
            return next((draws_before(at) + 1 for at in fitted), 0)

        honest = [Window(first_draw(tile, until), draws_before(until)) for tile, until in tiles]
        loose = [Window(0, last) for _, last in honest]
        latest = latest_draws(honest, dealt) or latest_draws(loose, dealt) or [last for _, last in loose]
        return [
            _Held(tile, (-1, *draws)[draw], until) for (tile, until), draw in zip(tiles, latest, strict=True)
        ]


def _ended_with_the_last_tile(game: Game) -> bool:
    """Its player went out, and nobody was still owed a first turn."""
    last = game.round.last_seat
    return last in game.round.seats_out and game.round.had_turn | {last} >= set(game.seats)


def _left_with(game: Game, seat: int) -> tuple[tuple[Tile, ...], bool]:
    """What is known of a hand at the round's end, and whether that is all of it."""
    if (shown := game.hands[seat - 1]) is not None:
        return shown, seat not in dict(game.round.short)
    if game.hidden_hands == (seat,) and game.unseen_are_in_hands and not game.round.short:
        return game.unseen, True
    is_presumed = game.round.ending is not None and game.round.ending.presumed
    return (), seat in game.round.seats_out and not is_presumed


def _lacks(steps: list[_Step], seat: int) -> Iterator[tuple[int, ...]]:
    """After each step. A draw may bring anything, unless it is the tile that is then played."""
    known: set[int] = set()
    before_draw: set[int] = set()
    for step in steps:
        refused, tile = step.refused(seat), step.entry.ruling.tile
        numbers = _numbers_refused(step, refused) if refused else set()
        may_draw_untold = not (step.before.counts_known or _nobody_draws(step.before))
        if step.is_by(seat, Draw):
            known, before_draw = set(), known | numbers
        elif step.is_by(seat, Pass, Skip):
            known, before_draw = (set() if may_draw_untold else known) | numbers, set()
        elif step.is_by(seat, Play) and tile:
            if any(number in tile for number in before_draw):
                known = before_draw
            else:
                known = set() if may_draw_untold else {number for number in known if number not in tile}
            before_draw = set()
        yield tuple(sorted(known))


def _numbers_refused(step: _Step, refused: Layout) -> set[int]:
    """Those of which any tile would have had to be played."""
    supply = [tile for tile in step.before.variant.supply if not tile.wild]
    spared = {
        number for tile in supply if not step.would_oblige(tile, refused) for number in (tile.high, tile.low)
    }
    return {number for tile in supply for number in (tile.high, tile.low)} - spared


def _better(step: _Step, seat: int, hand: list[Tile]) -> BetterPlay | None:
    if type(step.before.variant).points_for is Variant.points_for:
        return None  # No play scores, so trying them all would be wasted.
    scores = (
        (place.points, tile)
        for tile in dict.fromkeys(filter(None, [step.entry.ruling.tile, *hand]))
        for place in step.before.places(tile, seat)
    )
    points, tile = max(scores, default=(0, None))
    return BetterPlay(str(tile), points) if points > step.entry.ruling.points else None

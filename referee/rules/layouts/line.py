"""The line of play: two open ends, or as many as its spinner, trains or feet have opened."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from referee.rules.actions import MEXICAN, Contact, Play, Train
from referee.rules.fouls import Foul, Reason, foul
from referee.rules.layouts.layout import End
from referee.rules.layouts.matching import Matching
from referee.rules.outcomes import Placed


@dataclass(frozen=True)
class Line(Matching):
    kind: ClassVar[str] = "line"
    spurs: int = 0
    """How many more arms the round's first double opens once its sides are covered: 2 makes it a spinner."""
    spinner: int | None = None
    ends: tuple[End, ...] = ()
    """Every uncovered end, including spurs that are still shut."""

    @cached_property
    def open_ends(self) -> tuple[End, ...]:
        bare = {end.tile for end in self.ends if not end.spur}
        return tuple(end for end in self.ends if not (end.spur and end.tile in bare))

    @cached_property
    def count_terms(self) -> tuple[int, ...]:
        # A lone double has two equal ends, and counts once.
        tips = dict.fromkeys((end.tile, end.value) for end in self.ends if not end.spur)
        return tuple(2 * value if self.tiles[tile - 1].tile.is_double else value for tile, value in tips)

    @property
    def prospects(self) -> Hashable:
        # Doubles fall due in the order in which they were laid, so a due end keeps its tile.
        return tuple(
            sorted(
                (
                    max(end.values),
                    min(end.values),
                    end.spur,
                    end.tile == self.spinner,
                    str(end.train),
                    end.due and end.tile,
                )
                for end in self.ends
            )
        )

    def aim_of(self, play: Play) -> End | Foul | None:
        named = self._named(play.contact) if play.contact else ()
        if not (play.contact and named):
            return None
        target = named[-1]
        if ends := self._meant(play, self._ends_at(Contact(target.number), named)):
            return ends[0]
        if target.number == 1 and any(end.train for end in self.ends):
            train = self._train_meant(play)
            return foul(Reason.TRAIN_STARTED, "mexican" if train == MEXICAN else "plain", train=train)
        tip = next((end for end in self.ends if end.train == target.train), End(0, 0))
        return End(target.number, target.far, train=tip.train, open=tip.open)

    def with_only(self, ends: Sequence[End]) -> Self:
        return self if len(ends) == len(self.open_ends) else replace(self, ends=tuple(ends))

    def with_train(self, train: Train, *, open: bool) -> Self:
        ends = tuple(replace(end, open=open) if end.train == train else end for end in self.ends)
        return self if ends == self.ends else replace(self, ends=ends)

    def or_else(self, others: Sequence[Self]) -> Self:
        readings = [set(other.ends) for other in others]
        rivals = set().union(*readings) - set(self.ends)

        def with_aliases(end: End) -> End:
            # An end that every reading has was no part of the choice.
            if all(end in ends for ends in readings):
                return end
            alike = (end.value, end.train, end.due)
            homes = (
                each.aliases | {each.tile} for each in rivals if (each.value, each.train, each.due) == alike
            )
            return replace(end, aliases=end.aliases.union(*homes))

        return replace(self, ends=tuple(map(with_aliases, self.ends)))

    def _with(self, placed: Placed, end: End | None) -> Self:
        if placed.faces is None:
            added = [End(placed.number, end.value)] if end else []
        elif self.ends:
            added = list(self.joining.ends_opened(placed, end))
        else:
            added = list(self.joining.ends_of_lead(placed))
        spinner = self.spinner
        if self.spurs and spinner is None and placed.tile.is_double:
            spinner = placed.number
            added += [End(placed.number, placed.tile.high, spur=True)] * self.spurs
        # The new end takes its arm's place, so that the sum's terms keep their order from move to move.
        at = self.ends.index(end) if end else len(self.ends)
        ends = (*self.ends[:at], *added, *self.ends[at + 1 :])
        tiles = (*self.tiles, placed)
        for value in {each.value for each in ends if each.due and each.value in placed.tile}:
            if not self.joining.stays_due(value, tiles):
                ends = tuple(replace(each, due=False) if each.value == value else each for each in ends)
        return replace(self, tiles=tiles, ends=ends, spinner=spinner)

    def _meant(self, play: Play, ends: Sequence[End]) -> Sequence[End]:
        if play.train is not None and play.contact is None:
            return [end for end in ends if end.train == play.train]
        train = self._train_meant(play)
        if play.contact is None and train not in self._unstarted:
            return ends
        return [end for end in ends if end.tile != 1 or end.train in (None, train)]

    @cached_property
    def _unstarted(self) -> tuple[Train, ...]:
        return tuple(end.train for end in self.ends if end.tile == 1 and end.train is not None)

    def _train_meant(self, play: Play) -> Train:
        """Which train a tile on the engine starts."""
        if play.train is not None:
            return play.train
        if play.seat is None:
            return next(iter(self._unstarted), MEXICAN)
        return play.seat if play.seat in self._unstarted else MEXICAN

    def _ends_at(self, contact: Contact, named: Sequence[Placed], *, even_shut: bool = False) -> list[End]:
        ends = super()._ends_at(contact, named)
        if contact.end and named and named[-1].number == self.spinner:
            return [end for end in dict.fromkeys(self.ends if even_shut else ends) if end.spur]
        return ends

    def _misfit(self, play: Play, target: Placed, ends: Sequence[End]) -> Foul:
        if not ends and any(end.tile == target.number and end not in self.open_ends for end in self.ends):
            return foul(Reason.SPINNER_SIDES_FIRST, tile=str(target.tile))
        return super()._misfit(play, target, ends)

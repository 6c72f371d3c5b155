"""What the layouts share in which a half joins the half that it matches."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from referee.rules.actions import Contact, Play
from referee.rules.fouls import Foul, InvalidActionError, Reason, foul
from referee.rules.layouts.joining import PLAIN_JOINING, Joining
from referee.rules.layouts.layout import End, Layout
from referee.rules.outcomes import Placed
from referee.values import Faces, Tile

_MOST_WAYS_COMPARED = 64  # More ends than any game has; overruled fouls can add hundreds.

Join = tuple[Faces, End]
"""A tile's faces with the touching half first, and the end that it goes on."""


@dataclass(frozen=True)
class Matching(Layout):
    joining: Joining = field(default=PLAIN_JOINING, compare=False, repr=False, kw_only=True)

    @abstractmethod
    def _with(self, placed: Placed, end: End | None) -> Self:
        """Add a tile on an end; with None, as the lead or at a place that was not open."""

    def ways(self, play: Play) -> Sequence[Self] | Foul:
        if self._takes_anything and (self.tiles or play.contact is None):
            return self.forced(play)
        if play.contact is None:
            joined = self._lay_each(play, list(self._joins(play.tile, self._meant(play, self.open_ends))))
            return joined or foul(Reason.NO_MATCH, "anywhere", tile=str(play.tile), ends=self._values_shown)
        named = self._named(play.contact)
        if not named:
            wording = "number" if isinstance(play.contact.tile, int) else "plain"
            return foul(Reason.NOT_ON_TABLE, wording, tile=str(play.contact.tile))
        ends = self._meant(play, self._ends_at(play.contact, named))
        fitting = [(play.faces, end) for end in ends if self._matches(play.faces, end)]
        # A tile that fits any end is meant for the one that its touching half suits, if there is one.
        suited = [(faces, end) for faces, end in fitting if faces and faces[0] in self._wanted(end)]
        return self._lay_each(play, suited or fitting) or self._misfit(play, named[-1], ends)

    def forced(self, play: Play) -> Sequence[Self]:
        if play.contact is None:
            anywhere = [(play.faces, end) for end in self._meant(play, self.open_ends)]
            return self._lay_each(play, anywhere) or [self._lay(play, play.faces, None)]
        named = self._named(play.contact)
        if ends := self._meant(play, self._ends_at(play.contact, named, even_shut=True)):
            # A tile laid the wrong way round was meant for the end that its other half matches.
            meant = ([end for end in ends if face in self._wanted(end)] for face in play.faces or ())
            return self._lay_each(play, [(play.faces, end) for end in next(filter(None, meant), ends)])
        contact = Contact(named[-1].number, play.contact.value) if named else None
        train = (named[-1].train if named else None) or play.train
        return [self._with(Placed(len(self.tiles) + 1, play.seat, play.faces, contact, train=train), None)]

    def plays_for(self, seat: int | None, tile: Tile) -> Iterator[Play]:
        if self._takes_anything:
            yield Play(seat, tile.faces, Contact(len(self.tiles)) if self.tiles else None)
        for faces, end in self._joins(tile, self.open_ends):
            yield self.play_on(seat, faces, end)

    def fits(self, tile: Tile) -> bool:
        wanted = self._halves_wanted
        return (
            self._takes_anything
            or tile.high in wanted
            or tile.low in wanted
            or self.joining.fits_any_end(tile)
        )

    def check(self, play: Play) -> None:
        if play.cells:
            raise InvalidActionError("This game has no grid: say which tile it goes on, as in 6-4 on 6-6.")
        if play.train is not None and self.tiles and all(end.train != play.train for end in self.open_ends):
            has_trains = any(end.train for end in self.open_ends)
            raise InvalidActionError(f"This game has no {f'train {play.train}' if has_trains else 'trains'}.")

    @property
    def _takes_anything(self) -> bool:
        """Nothing has a value yet: the table is empty, or a wild was allowed to lead."""
        return not self.open_ends

    @cached_property
    def _halves_wanted(self) -> frozenset[int]:
        return frozenset(half for end in self.open_ends for half in self._wanted(end))

    def _wanted(self, end: End) -> list[int]:
        return [self.joining.half_wanted(value) for value in end.values]

    def _matches(self, faces: Faces, end: End) -> bool:
        return faces is None or faces[0] in self._wanted(end) or self.joining.fits_any_end(Tile(*faces))

    def _meant(self, play: Play, ends: Sequence[End]) -> Sequence[End]:
        """Those of these ends that a play could mean, going by more than its contact."""
        return ends

    @property
    def _values_shown(self) -> Sequence[int]:
        return [value for end in self.open_ends for value in end.values]

    def _worth_trying(self, joins: Sequence[Join]) -> Sequence[Join]:
        return joins[:_MOST_WAYS_COMPARED]

    def _lay_each(self, play: Play, joins: Sequence[Join]) -> list[Self]:
        return [self._lay(play, faces, end) for faces, end in self._worth_trying(joins)]

    def _lay(self, play: Play, faces: Faces, end: End | None) -> Self:
        contact = Contact(end.tile, end.value, end.spur) if end else None
        return self._with(
            Placed(len(self.tiles) + 1, play.seat, faces, contact, train=end.train if end else None), end
        )

    def _joins(self, tile: Tile, ends: Sequence[End]) -> Iterator[Join]:
        ways_round = (
            [None] if tile.wild else list(dict.fromkeys([(tile.high, tile.low), (tile.low, tile.high)]))
        )
        for end in dict.fromkeys(ends):
            yield from ((faces, end) for faces in ways_round if self._matches(faces, end))

    def _named(self, contact: Contact) -> Sequence[Placed]:
        if isinstance(contact.tile, int):
            return [self.tiles[contact.tile - 1]] if 1 <= contact.tile <= len(self.tiles) else []
        faces = contact.tile.faces
        spellings = (faces, faces and faces[::-1])
        return [placed for placed in self.tiles if placed.faces in spellings]

    def _ends_at(self, contact: Contact, named: Sequence[Placed], *, even_shut: bool = False) -> list[End]:
        """The distinct open ends that a contact could mean."""
        numbers = {placed.number for placed in named}
        any_half = contact.value is None or all(placed.faces is None for placed in named)
        return [
            end
            for end in dict.fromkeys(self.open_ends)
            if (end.tile in numbers or end.aliases & numbers) and (any_half or contact.value in end.values)
        ]

    def _misfit(self, play: Play, target: Placed, ends: Sequence[End]) -> Foul:
        """Why a tile cannot go on the one that it was laid against."""
        touching, other = play.faces or (None, None)
        open_ends = self._values_shown
        if turned := next((end for end in ends if other in self._wanted(end)), None):
            if turned.value == other:
                return foul(Reason.WRONG_WAY_ROUND, value=touching, end=other)
            return foul(Reason.WRONG_WAY_ROUND, "unlike", value=other)
        half = play.contact.value if play.contact else None
        if half is not None and target.faces and half not in target.faces:
            return foul(Reason.NOT_ON_TABLE, "half", tile=str(target.tile), value=half)
        if not ends or (
            half is None and touching in [self.joining.half_wanted(v) for v in target.faces or ()]
        ):
            return foul(Reason.END_COVERED, tile=str(target.tile), ends=open_ends)
        if touching is not None and (own := self.joining.mismatch(touching, ends[0])):
            return own
        return foul(Reason.NO_MATCH, value=touching, end=[end.value for end in ends], ends=open_ends)

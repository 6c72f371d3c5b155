"""Sharing a class out among tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil
from random import Random

from referee.live.table import Table
from referee.messages import refusal
from referee.records.name_lists import read_people
from referee.records.names import distinct
from referee.records.requests import Request
from referee.rules import Game
from referee.rules.notation import short_line
from referee.rules.seating import MAX_NAME_CHARACTERS
from referee.variants import make_variant


@dataclass(frozen=True, kw_only=True)
class Lesson(Request):
    name: str
    """The class's, by which its games are found."""
    names: str
    """The pupils, as typed or pasted. A second Sam becomes "Sam (2)"."""
    variant: str
    options: dict[str, str | int | bool] = field(default_factory=dict)
    group_size: int = 4
    shuffle: bool = False
    """Otherwise neighbours in the list sit together."""

    def groups(self, most_tables: int, chance: Random) -> list[tuple[str, ...]]:
        """As even as can be. A group grows past its size only so that nobody is left with too few to play."""
        variant = make_variant(self.variant, self.options)
        if not self._event:
            raise refusal("unnamed-event")
        Game.new(variant, self.group_size)
        listed = [each.players[0] for each in read_people(self.names)]
        if len(listed) > most_tables * self.group_size:
            raise refusal("too-many-tables", most=most_tables)
        pupils = list(distinct(listed))
        if self.shuffle:
            chance.shuffle(pupils)
        tables = max(1, min(ceil(len(pupils) / self.group_size), len(pupils) // min(variant.players)))
        ends = [ceil(len(pupils) * table / tables) for table in range(tables + 1)]
        groups = [tuple(pupils[start:end]) for start, end in pairwise(ends)]
        for group in groups:
            Game.new(variant, group)  # So that no table starts unless all can.
        return groups

    def start_at(self, table: Table, pupils: Sequence[str]) -> None:
        with table.writing() as writer:
            writer.start(make_variant(self.variant, self.options), pupils, classroom=True, event=self._event)

    @property
    def _event(self) -> str:
        return short_line(self.name, "A class's name", MAX_NAME_CHARACTERS)

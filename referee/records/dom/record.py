"""A record as a value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from referee.rules import Action, Game, Variant

FORMAT_VERSION = 1
DESCRIPTIVE_TAGS = ("Date", "Event", "Site", "Result")


class Closing(StrEnum):
    """The last line of a record whose game was not played out."""

    STOPPED = "stopped"
    """It was ended early, and the highest score wins."""
    ABANDONED = "abandoned"
    ADJOURNED = "adjourned"
    """It is still under way, even if it seems that nobody can play."""


@dataclass(frozen=True)
class Record:
    variant: Variant
    players: Sequence[str]
    """Names by seat; "" for a player with none."""
    actions: Sequence[Action] = ()
    tags: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Any of `Date`, `Event`, `Site` and `Result`. No ruling depends on them."""
    closing: Closing | None = field(default=None, kw_only=True)
    name: str = field(default="The record", compare=False)
    """What errors call it."""
    lines: Sequence[int] = field(default=(), compare=False)
    """The line that each action was read from."""
    team_names: Sequence[str] = field(default=(), kw_only=True)
    """One for each team, or none; "" for a team with no name."""
    tag_lines: Mapping[str, int] = field(default_factory=dict, kw_only=True, compare=False)
    known_fouls: frozenset[int] = field(default=frozenset(), kw_only=True, compare=False)
    """The lines whose comment says that they are fouls."""

    def new_game(self) -> Game:
        return Game.new(self.variant, self.players)

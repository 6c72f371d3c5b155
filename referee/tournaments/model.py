"""A tournament as it is stored. It holds no result but a forfeit: the others are read from its games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from referee.messages import Message
from referee.records.requests import Request

Format = Literal["round-robin", "swiss", "knockout"]
Entering = Literal["pairs", "singles", "rotating"]
Side = tuple[int, ...]
"""The numbers of the entrants who play together: two where partners rotate, and otherwise one."""


@dataclass(frozen=True, kw_only=True)
class Conditions(Request):
    """What the desk chooses before the first round."""

    format: Format
    entering: Entering
    """Fixed pairs, single players one against one, or single players whose partners rotate."""
    variant: str
    options: dict[str, str | int | bool] = field(default_factory=dict)
    rounds: int | None = None
    """At most. By default a Swiss has enough to leave one entrant unbeaten, and the others play out."""
    minutes: int | None = None
    """On each round's clock. A variant that has a time limit gets this one."""
    grace_minutes: int = 10
    """How long an absent side is waited for."""
    cap: bool = True
    """In the efectividad, no score counts for more than the target."""
    head_to_head_first: bool = False
    """The games between those who are level on wins come before the efectividad."""
    lives: Literal[1, 2] = 1
    """How many losses put an entrant out of a knockout."""
    seeded: bool = False
    """A knockout's entrants are listed strongest first. Otherwise the draw is by lot."""


@dataclass(frozen=True)
class Entrant:
    number: int
    players: tuple[str, ...]
    lot: int
    """Drawn on entry. The lower wins the last tie-break."""
    team: str = ""
    withdrawn: bool = False
    slot: int = 0
    """Its place in a knockout's bracket."""

    @property
    def name(self) -> str:
        return self.team or " & ".join(self.players)


@dataclass(frozen=True)
class Venue:
    """The table at which a match is played."""

    id: str
    name: str = ""
    machine: str = ""
    """Empty for the desk's own."""
    on_paper: bool = False
    """It has no device, so its result is typed."""

    @property
    def key(self) -> str:
        return f"{self.machine}/{self.id}" if self.machine else self.id

    @property
    def label(self) -> Message:
        own = Message.literal(self.name) if self.name else Message("table.name", {"id": self.id})
        return (
            Message("tournament.elsewhere", {"machine": self.machine, "table": own}) if self.machine else own
        )


@dataclass(frozen=True)
class Match:
    sides: tuple[Side, Side]
    """The first has the odd seats."""
    game: str
    """The id that its game has, or will have."""
    venue: Venue
    absent: tuple[int, ...] = ()
    """The sides that forfeit it: 0, 1 or both."""

    @property
    def entrants(self) -> Side:
        return (*self.sides[0], *self.sides[1])


@dataclass(frozen=True)
class Round:
    matches: tuple[Match, ...]
    byes: tuple[int, ...]
    started: float
    """In seconds since 1970."""

    @property
    def entrants(self) -> Side:
        return (*(entrant for match in self.matches for entrant in match.entrants), *self.byes)


@dataclass(frozen=True)
class Scoring:
    """What standings need of the variant, so that they outlast a plug-in."""

    title: Message
    target: int | None
    lowest_wins: bool


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    created: str
    conditions: Conditions
    scoring: Scoring
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()

    @property
    def side_size(self) -> int:
        return 2 if self.conditions.entering == "rotating" else 1

    @property
    def byes_are_wins(self) -> bool:
        """In a round robin of fixed sides everybody plays as many games, so sitting out needs no amends."""
        return self.conditions.format != "round-robin" or self.side_size == 2

    @cached_property
    def by_number(self) -> dict[int, Entrant]:
        return {each.number: each for each in self.entrants}

    def matches(self) -> Iterator[Match]:
        return (match for each in self.rounds for match in each.matches)

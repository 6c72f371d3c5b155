"""What is settled before a game begins: the options, the tiles and the deal."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from referee.messages import Message, say
from referee.rules.layouts import MAX_LAID_TILES
from referee.rules.notation import keyword, letters, quoted
from referee.rules.options import (
    Choice,
    JsonValue,
    Number,
    Option,
    OptionError,
    Tiles,
    YesNo,
    from_catalogue,
    json_value,
    option,
    options_of,
    refused_option,
)
from referee.values import SETS, InputError, Marking, Tile, TileSet, did_you_mean

HIGHEST_HALF = {Marking.PIPS: 18, Marking.DOTS: 12, Marking.NUMERALS: 999}

_DESCRIBED: dict[type, tuple[Option, ...]] = {}


class Drawing(StrEnum):
    NEVER = "never"
    ONE = "one"
    """Draw one tile, and the turn ends."""
    ONE_THEN_PASS = "one-then-pass"
    """Draw one tile, and play it if it fits. Otherwise pass."""
    UNTIL_ABLE = "until-able"


@dataclass(frozen=True, kw_only=True)
class Settings:
    name: ClassVar[str]
    listed_under: ClassVar[str] = "other"
    """Its group on the setup page: family, trains, club, points, classroom or other."""
    drawn_as: ClassVar[str] = ""
    """trains, feet or cross, for a line that needs a drawing of its own."""
    players: ClassVar[range] = range(2, 5)
    in_teams: ClassVar[bool] = False
    drawing: ClassVar[Drawing] = Drawing.UNTIL_ABLE
    starts_from_stock: ClassVar[bool] = False
    may_start_from_stock: ClassVar[bool] = False
    """The first tile may be kept out of the deal, or come from a hand."""
    cuts_for_first: ClassVar[bool] = False
    scores_the_count: ClassVar[bool] = False
    score_unit: ClassVar[str] = "none"
    lowest_wins: ClassVar[bool] = False

    deal: int | None = option(Number(1, 50), None)
    direction: str = option(Choice(("clockwise", "anticlockwise")), "clockwise")
    open_hands: bool = option(YesNo(), False)
    missing: tuple[Tile, ...] = option(Tiles(), ())
    tiles: tuple[Tile, ...] = option(Tiles(), ())
    false_pass: bool = option(YesNo(), True)
    draws: str = option(Choice(("told", "untold")), "told")

    seat_count: int = field(default=0, compare=False, repr=False)
    """How many play. It is no option: `Game.new` fills it in."""

    # These are not annotated, so that each is an option only where a variant declares it.
    spinner = False
    if TYPE_CHECKING:

        @property
        def target(self) -> int | None: ...
    else:
        target = None

    # The seats, the tiles and the deal

    def has_teams(self) -> bool:
        return self.in_teams

    def seats_allowed(self) -> range:
        """How many may play, with these options."""
        return self.players

    def standard_set(self) -> TileSet:
        return SETS["double-six"]

    def left_out(self) -> tuple[Tile, ...]:
        """Tiles that this many players do without."""
        return ()

    def usual_deal(self, players: int) -> int:
        return 7 if players == 2 else 5

    def pack(self) -> int:
        """How many tiles are in play."""
        return len(self.tile_set.tiles) - len(self.missing) - len(self.left_out())

    def never_drawn(self) -> int:
        """How many tiles have to stay in the stock."""
        return 0

    # What follows from those

    def __post_init__(self) -> None:
        standard = self.standard_set()
        for tile, copies in Counter(self.tiles).items():
            if tile.wild and not standard.has_wild:
                raise refused_option("tiles", f"lists a wild, which {self.name} does not use.")
            if tile.high > (highest := HIGHEST_HALF[standard.marking]):
                raise refused_option("tiles", f"lists {tile}, but a half goes up to {highest} at most.")
            if copies > 1 and not (tile.wild or standard.repeats):
                raise refused_option("tiles", f"lists {tile} twice.")
        if len(self.tiles) > MAX_LAID_TILES:
            raise refused_option("tiles", f"lists more than {MAX_LAID_TILES} tiles.")
        in_set = Counter(self.tile_set.tiles)
        for tile, copies in Counter(self.missing).items():
            if not in_set[tile]:
                raise refused_option("missing", f"lists {tile}, which is not in the set.")
            if copies > in_set[tile] and not self.any_pack:
                raise refused_option("missing", f"lists {tile} more often than the set has it.")

    def refuse_changed(self, *names: str, because: str) -> None:
        """Refuse the first of these options that is not at its default, since it cannot apply."""
        for each in map(self._option_named, names):
            if json_value(getattr(self, each.attribute)) != each.default:
                raise refused_option(each.name, f"does not apply: {because}.")

    @cached_property
    def tile_set(self) -> TileSet:
        """What a camera may see, which includes the tiles that are thought to be lost."""
        standard = self.standard_set()
        return replace(standard, tiles=self.tiles) if self.tiles else standard

    @property
    def any_pack(self) -> bool:
        """Whether the tiles in play are unknown, so that any may be absent or come twice."""
        return self.tile_set.repeats and not self.tiles

    @cached_property
    def supply(self) -> Mapping[Tile, int]:
        """How many of each tile are in play."""
        return dict(Counter(self.tile_set.tiles) - Counter((*self.missing, *self.left_out())))

    def dealt(self, players: int) -> int:
        """The usual deal shrinks if a set that has lost tiles, or has its own list, cannot cover it."""
        if self.deal:
            return self.deal
        most = (self.pack() - self.starts_from_stock) // players
        usual = self.usual_deal(players)
        return min(usual, most) if self.missing or self.tiles else usual

    def deals_all(self, players: int) -> bool:
        return self.dealt(players) * players == self.pack()

    def surely_dealt(self, tile: Tile, players: int) -> bool:
        return tile in self.supply and self.deals_all(players)

    def options(self) -> dict[str, JsonValue]:
        """Every option's value, fit for JSON and for `with_options`."""
        return {each.name: json_value(getattr(self, each.attribute)) for each in self.describe_options()}

    @classmethod
    def with_options(cls, options: Mapping[str, object]) -> Self:
        """Build the variant from options as people type them."""
        values = cls.with_implied(cls.read_options(options.items()))
        for each in cls.describe_options():
            if each.required and each.name not in values:
                raise InputError(f"The variant {cls.name} needs the option '{each.name}'. {say(each.help)}")
        return cls(**{cls._option_named(name).attribute: value for name, value in values.items()})

    @classmethod
    def with_implied(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The options that were given, and any whose default follows from those."""
        return given

    @classmethod
    def read_options(cls, given: Iterable[tuple[str, object]], beside: Sequence[str] = ()) -> dict[str, Any]:
        """Values by their options' proper names. A misspelt name may also have meant one of `beside`."""
        values: dict[str, Any] = {}
        for name, text in given:
            known = cls._option_named(name, beside)
            value = known.read(text)
            if values.setdefault(known.name, value) != value:
                raise refused_option(known.name, "is given twice, with different values.")
        return values

    @classmethod
    def _option_named(cls, name: str, beside: Sequence[str] = ()) -> Option:
        known, wanted = {each.name: each for each in cls.describe_options()}, keyword(name)
        found = known.get(wanted) or {letters(each): known[each] for each in known}.get(letters(name))
        if found is None:
            hint = did_you_mean(wanted[:40], [*known, *beside])
            raise OptionError(f"The variant {cls.name} has no option called {quoted(name)}: {hint}", name)
        return found

    @classmethod
    def describe_options(cls) -> tuple[Option, ...]:
        if cls not in _DESCRIBED:
            _DESCRIBED[cls] = options_of(cls)
        return _DESCRIBED[cls]

    @classmethod
    def title(cls) -> Message:
        return from_catalogue(f"variant.{cls.name}.title", cls.name)

    @classmethod
    def summary(cls) -> Message:
        return from_catalogue(f"variant.{cls.name}.summary", " ".join((cls.__doc__ or "").split()))

    @classmethod
    def describe(cls, language: str = "en") -> dict[str, Any]:
        """All that a setup page shows, fit for JSON."""
        return {
            "name": cls.name,
            "title": say(cls.title(), language),
            "summary": say(cls.summary(), language),
            "group": cls.listed_under,
            "min_players": cls.players[0],
            "max_players": cls.players[-1],
            "teams": cls.in_teams,
            "score_unit": cls.score_unit,
            "options": [each.to_json(language) for each in cls.describe_options()],
        }

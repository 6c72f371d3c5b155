"""Whole games, from a seed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from dominoref.simulator.habits import Habits
from dominoref.simulator.room import NoRoomError, Room, extent_for
from dominoref.simulator.rounds import Round
from dominoref.simulator.script import Placement, RoundEnd, Script, Sitter
from dominoref.simulator.tabletop import Tabletop
from referee.rules import Game, NextRound, Phase, Variant
from referee.values import InputError, Marking, Tile
from referee.variants import make_variant, variant_class
from referee.variants.multiple import roll_base

TARGET_SHARE = 0.4
"""Games go to a lower target than usual, so that a run sees more tables for the same number of tiles."""
LEAST_TARGET = 40
ENOUGH_PLACEMENTS = 90
"""Unless the options are given, no round is dealt after so many."""
USUAL_PLAYERS, MOST_PLAYERS = 4, 8
BIG_PARTY_CHANCE = 0.35
HANDHELD_SWAY = 0.012
DOT_PACK_VALUES = 7


def write_script(
    name: str,
    seed: int,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    habits: Habits | None = None,
) -> Script:
    """A game of this variant. The seed chooses whatever is not given."""
    rng = Random(f"{name} {seed}")
    habits = habits or Habits.random(rng)
    variant = make_variant(name, _options(name, habits, rng) if options is None else options)
    players = players or _party(variant, rng)
    game = Game.new(variant, players)
    pack = _pack(variant, sum(game.held) + game.stock, rng)
    room = Room(extent_for(len(pack), variant), players, rng, variant.direction == "anticlockwise")
    stand_up = habits.hands_on_table and variant.tile_set.marking is not Marking.DOTS  # Cards are held.
    tabletop = Tabletop(room, replace(habits, open_hands=variant.open_hands, hands_on_table=stand_up), rng)
    if habits.loose_start:
        tabletop.lie_about([tile.faces for tile in pack])
    placements: list[Placement] = []
    rounds: list[RoundEnd] = []
    while game.phase is not Phase.GAME_OVER and (options or len(placements) < ENOUGH_PLACEMENTS):
        dealt = game.apply(NextRound()).game if game.phase is Phase.ROUND_OVER else game
        attempt = Round(dealt, pack, tabletop.fork(), placements, (room, habits, rng))
        try:
            rounds.append(attempt.play())
        except NoRoomError:
            continue
        game, tabletop, placements = attempt.game, attempt.tabletop, attempt.placements
    return Script(
        name=name,
        seed=seed,
        variant=variant,
        players=players,
        extent=room.extent,
        scenes=tuple(tabletop.scenes),
        visits=tuple(sorted(tabletop.visits, key=lambda visit: visit.began)),
        duration=tabletop.now,
        placements=tuple(placements),
        rounds=tuple(rounds),
        sitters=tuple(_sitter(room, tabletop.shoulders[seat], seat, habits, rng) for seat in game.seats),
        glints=tuple(tabletop.glints),
        gaps=tuple(tabletop.gaps),
        sway=HANDHELD_SWAY * habits.handheld,
        restless_light=habits.restless_light,
    )


def _sitter(room: Room, shoulder: complex, seat: int, habits: Habits, rng: Random) -> Sitter:
    place, rests = room.seats[seat], rng.random() < habits.resting
    return Sitter(place, shoulder, -room.outward(place), rests, rests and rng.random() < habits.holding)


def _party(variant: Variant, rng: Random) -> int:
    big = rng.random() < BIG_PARTY_CHANCE
    parties = []
    for count in variant.players:
        with suppress(InputError):  # The set may be too small to deal to so many.
            if count <= (MOST_PLAYERS if big else USUAL_PLAYERS):
                parties.append(len(Game.new(variant, count).seats))
    return rng.choice(parties)


def _options(name: str, habits: Habits, rng: Random) -> dict[str, object]:
    offered = {option.name: option for option in variant_class(name).describe_options()}
    options: dict[str, object] = {}
    if "set" in offered and rng.random() < 0.3:
        options["set"] = rng.choice(offered["set"].choices)
    if "first-engine" in offered:
        highest = max(make_variant(name, options).tile_set.tiles).high
        options |= {"first-engine": rng.randint(0, highest), "rounds": 1}
    if "centre-arms" in offered:
        options["centre-arms"] = rng.choice([4, 4, 6])
    if "base" in offered:
        options["base"] = max(2, sum(roll_base(str(options.get("set", offered["set"].default)), rng)))
    variant = make_variant(name, options)
    if variant.target:
        options["target"] = min(variant.target, max(LEAST_TARGET, round(variant.target * TARGET_SHARE)))
    # An open hand takes a row in front of its seat, and the hands of the larger sets do not fit in one.
    if habits.open_hands and len(variant.tile_set.tiles) <= 30:
        options["open-hands"] = True
    return options


def _pack(variant: Variant, size: int, rng: Random) -> list[Tile]:
    """The whole set, or for a home-printed pack a run of values, with a card or two repeated."""
    tiles = list(variant.tile_set.tiles)
    if not variant.tile_set.repeats:
        return tiles
    lowest = rng.randint(0, max(tile.high for tile in tiles) + 1 - DOT_PACK_VALUES)
    cards = [tile for tile in tiles if lowest <= tile.low and tile.high < lowest + DOT_PACK_VALUES]
    cards = rng.sample(cards, min(len(cards), size - rng.randint(0, 2)))
    return cards + rng.choices(cards, k=size - len(cards))

"""Rounds in which as much as possible of a large set goes down."""

from random import Random

from referee.rules import Game, Play, Skip
from referee.variants import make_variant


def full_round(name, players, seed=0, **options):
    """The variant and its actions. Hands are imaginary, and a seat that has no place is skipped."""
    variant = make_variant(name, {"draws": "untold", **options})
    game, chance, actions = Game.new(variant, players), Random(seed), []
    engine = max(game.unplayed)
    action, skips = Play(None, engine.faces), 0
    while skips <= 2 * players:
        game = game.apply(action).game
        actions.append(action)
        seat, tiles = game.presumed_seat, chance.sample(game.unplayed, len(game.unplayed))
        fitting = (tile for tile in tiles if game.layout_for(seat).fits(tile))
        tile = None if game.round.laid_in_turn > 3 and game.round.extra_turn else next(fitting, None)
        action = chance.choice(game.places(tile, seat)).play if tile else Skip(seat)
        skips = 0 if tile else skips + 1
    return variant, actions[: len(actions) - 2 * players]


def play_full_round(table, name, players, seed=0, **options):
    variant, actions = full_round(name, len(players), seed, **options)
    table.start(variant, players)
    with table.writing() as writer:
        for action in actions:
            assert writer.act(action).ruling.legal

"""Whatever is thrown at any variant gets a ruling in whole sentences, or an error that a person can mend."""

from dataclasses import replace
from random import Random

import pytest

from referee.records.dom import read_action, write_action
from referee.rules import (
    MEXICAN,
    Adjust,
    Blocked,
    Contact,
    Draw,
    EndRound,
    Game,
    NextRound,
    Out,
    Pass,
    Play,
    Shows,
    Skip,
    TimeUp,
)
from referee.values import InputError
from referee.variants import make_variant
from tests.referee.rules.scripts import assert_complete

ACTIONS = 400
RULES = [
    ("mexican-train", {"set": "double-nine", "deal": 3}),
    ("mexican-train", {"deal": 2, "doubles": "anywhere", "out-on-double": False, "engine": "any"}),
    ("chicken-foot", {"set": "double-six", "deal": 4, "short-foot": "blocks"}),
    ("matador", {"matador": "crosswise", "deal": 3}),
    ("bergen", {"claims": True, "deal": 3}),
    ("cross", {"deal": 3}),
    ("wild", {"deal": 3}),
    (
        "dominican",
        {"deal": 2, "false-pass-penalty": 30, "out-of-turn-penalty": 5, "penalty-ends-round": True},
    ),
    ("jamaican", {"teams": False, "key": 1, "wrong-tile-penalty": 1}),
    ("venezuelan", {"deal": 2, "time-up": "stop", "false-pass-penalty": "game"}),
]


def any_action(game, chance):
    seat = chance.choice([game.presumed_seat] * 3 + list(game.seats))
    tile, overruled = chance.choice(game.variant.tile_set.tiles), chance.random() < 0.3
    if chance.random() < 0.5:
        tiles = chance.sample(game.unplayed, min(len(game.unplayed), 30))
        if places := next(filter(None, (game.places(each, seat) for each in tiles)), None):
            return chance.choice(places).play
    contact = chance.choice([None, Contact(1), Contact(chance.randint(1, len(game.layout.tiles) + 1))])
    play = Play(seat, tile.faces, contact, overruled=overruled)
    size = min(max(game.held[seat - 1] + chance.choice([0, 0, -1, 1]), 0), len(game.unseen))
    hand = Shows(seat, tuple(chance.sample(game.unseen, size)), overruled=overruled)
    rare = [Out(seat, overruled=overruled), Blocked(), EndRound(), TimeUp(), Adjust(seat, -3), hand]
    rare += [replace(hand, round=chance.randint(1, game.round_number)), NextRound()]
    return chance.choice(
        [
            play,
            replace(play, train=chance.choice([1, 2, MEXICAN])),
            replace(play, muggins=game.seat_after(seat)),
            replace(play, seat=None, found=chance.random() < 0.5),
            *(kind(seat, overruled=overruled) for kind in (Draw, Pass, Skip)),
            chance.choice(rare),
            *([hand, NextRound()] * 3 if game.round.ending else []),
        ]
    )


@pytest.mark.parametrize("draws", ["told", "untold"])
@pytest.mark.parametrize(("name", "options"), RULES, ids=str)
def test_any_action(name, options, draws, seed=0):
    variant, chance = make_variant(name, options | {"draws": draws}), Random(seed)
    game = first = Game.new(variant, chance.choice(variant.seats_allowed()[:3]))
    for _ in range(ACTIONS):
        action = any_action(game, chance)
        assert read_action(write_action(action)) == action
        try:
            game, ruling, outcomes = game.apply(action)
        except InputError:
            continue
        for said in (ruling.message, game.lead_rule, *(outcome.message for outcome in outcomes)):
            assert_complete(said)
        lines = [each.points for each in (*game.earlier_gains, game.gains)]
        assert tuple(map(sum, zip(*lines, strict=True))) == game.scores
        assert min(*game.held, game.stock) >= 0
        game = first if game.winners is not None and chance.random() < 0.3 else game

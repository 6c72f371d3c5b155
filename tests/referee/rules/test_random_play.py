"""One test that every variant passes: whole games with real hidden hands, which the referee never sees."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from referee.records.dom import Record, check_record, read_record, write_record
from referee.rules import Contact, Draw, Drawing, EndRound, Game, NextRound, Pass, Phase, Play, Shows
from referee.values import InputError
from referee.variants import make_variant
from referee.variants.registry import BUILT_IN
from tests.referee.rules.scripts import assert_complete, essence

MOST_ACTIONS = 5_000
SEEDS_WITH_UNSEEN_TILES = 12
HOUSE_RULES = {
    "wild": [{}, {"set": "double-six"}],
    "multiple": [{"base": 4}, {"base": 7, "set": "double-twelve", "max-count": 28}],
    "gone-dotty": [{}, {"branches": False, "play-drawn": True, "end-when-used": True}],
    "mathable": [{}, {"false-pass": True, "repeat-operator": False}],
    "partners": [{}, {"capicua": 25, "pase-corrido": 25, "opening-pass": 10, "block": "blocker-vs-next"}],
    "draw": [{}, {"missing": "6-6 0-0", "count": "difference"}],
    "all-fives": [{}, {"teams": True}],
    "mexican-train": [
        {"rounds": 1},
        {"set": "double-nine", "first-engine": 2, "doubles": "anywhere", "out-on-double": False},
        {"set": "double-nine", "engine": "any", "rounds": 2, "first-turn": "single", "doubles": "free"},
    ],
    "chicken-foot": [
        {"rounds": 2},
        {"set": "double-six", "centre-arms": 6, "short-foot": "blocks", "target": 60},
    ],
    "matador": [{}, {"matador": "crosswise", "set": "double-nine"}],
    "jamaican": [{"target": 3, "key": 1, "one-all": True}, {"teams": False, "target": 3}],
    "cuban": [{}, {"scoring": "tens", "target": 10, "capicua": "double", "tie": "leader"}],
}


def _seat_counts(variant):
    """Those up to five that the usual deal can serve."""
    counts = []
    for count in range(2, 6):
        with suppress(InputError):
            counts.append(len(Game.new(variant, count).seats))
    return counts


class HonestTable:
    def __init__(self, variant, seed):
        self.chance = Random(seed)
        self.game = Game.new(variant, self.chance.choice(_seat_counts(variant)))
        self.games, self.steps = [self.game], []
        self.deal()

    def deal(self):
        variant = self.game.variant
        tiles = list(Counter(variant.supply).elements())
        self.chance.shuffle(tiles)
        self.stock = self.chance.choices(tiles, k=variant.pack()) if variant.any_pack else tiles
        self.pack = Counter(self.stock)
        self.hands = {seat: [self.stock.pop() for _ in range(self.game.held[0])] for seat in self.game.seats}

    def do(self, action):
        step = self.game.apply(action)
        self.game = step.game
        self.games.append(step.game)
        self.steps.append(step)
        return step.ruling

    def next_action(self):
        game = self.game
        if game.phase is Phase.ROUND_OVER:
            return NextRound()
        if game.phase is Phase.COUNTING:
            seat = self.chance.choice(game.awaited_hands)
            return Shows(seat, tuple(self.hands[seat]))
        if game.proposal:
            return game.proposal
        if game.variant.starts_from_stock and not game.layout.tiles:
            return game.places(self.stock.pop())[0].play
        seats = [game.turn or 1] if game.layout.tiles else game.seats
        places = [place for seat in seats for tile in self.hands[seat] for place in game.places(tile, seat)]
        if places:
            place = self.chance.choice(places)
            assert game.apply(place.play).ruling.points == place.points
            return place.play
        may_draw = game.stock and game.variant.drawing is not Drawing.NEVER and not game.round.drew
        if not (may_draw or game.layout.tiles):
            return NextRound()  # The lead lies among the tiles that are never drawn.
        return Draw(seats[0]) if may_draw else Pass(seats[0])

    def take_turn(self):
        action = self.next_action()
        assert self.do(action).legal, action
        match action:
            case Play(seat=int(seat)):
                self.hands[seat].remove(action.tile)
            case Draw():
                self.hands[action.seat].append(self.stock.pop())
            case NextRound():
                self.deal()

    def try_a_foul(self):
        """Any tile, by any seat, anywhere: whatever is not among the listed places must be a foul."""
        game, chance = self.game, self.chance
        tile, seat = chance.choice(game.variant.tile_set.tiles), chance.choice(game.seats)
        play = Play(seat, tile.faces and tuple(chance.sample(tile.faces, 2)))
        if not game.layout.tiles or tile.wild:
            return
        target = chance.choice(game.layout.tiles)
        if target.cells:
            x, y = target.cells[0][0] + chance.randint(-2, 2), target.cells[0][1] + chance.randint(-2, 2)
            play = replace(play, cells=((x, y), (x + 1, y)))
        else:
            play = replace(play, contact=Contact(target.number))
        tried = game.apply(play)
        if tried.ruling.legal:
            listed = [game.apply(place.play).game.layout.prospects for place in game.places(tile, seat)]
            assert tried.game.layout.prospects in listed
        else:
            assert not self.do(play).legal
            assert self.game is game

    def assert_tiles_are_conserved(self):
        game = self.game
        assert game.held == tuple(len(hand) for hand in self.hands.values())
        drawable = max(len(self.stock) - game.variant.never_drawn(), 0)
        assert game.stock == (0 if game.variant.drawing is Drawing.NEVER else drawable)
        laid = [placed.tile for placed in game.layout.tiles]
        assert (
            Counter(laid + self.stock + [tile for hand in self.hands.values() for tile in hand]) == self.pack
        )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "options"),
    [(name, options) for name in BUILT_IN for options in HOUSE_RULES.get(name, [{}])],
    ids=str,
)
def test_random_play(name, options, seed):
    table = HonestTable(make_variant(name, options), seed)
    while table.game.winners is None:
        assert len(table.steps) < MOST_ACTIONS, "the game never ends"
        table.try_a_foul()
        table.take_turn()
        table.assert_tiles_are_conserved()

    kinds = Counter(outcome.kind for step in table.steps for outcome in step.outcomes)
    assert (kinds["false-pass"], kinds["game"]) == (0, 1)
    for step in table.steps:
        assert_complete(step.ruling.message)

    # Undo is going back to an earlier value, so nothing done since may have touched one.
    record = Record(table.game.variant, table.game.names, [step.ruling.action for step in table.steps])
    assert [record.new_game()] + [step.game for step in check_record(record)] == table.games

    written = write_record(record)
    assert [essence(step) for step in check_record(read_record(written))] == list(map(essence, table.steps))
    assert write_record(read_record(written)) == written


@pytest.mark.parametrize(
    "name", ["partners", "dominican", "cuban", "jamaican", "draw", "bergen", "chicken-foot"]
)
def test_a_score_that_is_called_whole_is_the_true_one_whatever_went_unseen(name):
    wholes = Counter()
    for seed in range(SEEDS_WITH_UNSEEN_TILES):
        table = HonestTable(make_variant(name), seed)
        while table.game.phase is Phase.PLAYING:
            table.take_turn()
        game, chance = replace(table.game, variant=replace(table.game.variant, draws="untold")), table.chance
        hands = {seat: hand for seat, hand in table.hands.items() if hand}
        truth = _after_showing(game, hands)
        seen = {seat: hand[chance.random() < 0.3 :] for seat, hand in hands.items() if chance.random() < 0.7}
        partial = _after_showing(game, {seat: hand for seat, hand in seen.items() if hand})
        wholes[not partial.missing_hands] += 1
        if truth.result and not partial.missing_hands:
            assert (partial.result.winners, partial.scores) == (truth.result.winners, truth.scores), seed
    assert wholes[True]


def _after_showing(game, hands):
    for seat, hand in hands.items():
        game = game.show(seat, hand).game
    return game.apply(EndRound()).game

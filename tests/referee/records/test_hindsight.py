from collections import Counter
from dataclasses import replace

import pytest

from referee.live import Table
from referee.records.archive import Archive
from referee.records.errors import NotFoundError
from referee.records.hindsight import BetterPlay, hindsight_of
from referee.rules import Draw, Pass, Skip
from referee.variants import make_variant
from tests.referee.rules.test_random_play import HonestTable


def round_of(tmp_path, moves, variant="all-fives"):
    with Archive(tmp_path) as archive:
        game = archive.import_record(f'[Variant "{variant}"]\n[Deal "2"]\n{moves}').id
        return hindsight_of(archive.scoresheet(game), 1)


def test_a_drawn_tile_is_known_when_nothing_else_would_have_fitted(tmp_path):
    moves = round_of(tmp_path, "1 6-6\n2 draw\n2 draw\n2 6-1\n1 1-3\n2 shows 0-0 2-0 5-4\n", "draw").moves
    hands = [(move.hands[1].tiles, move.hands[1].others, move.hands[1].lacks) for move in moves]
    rest = ("5-4", "2-0", "0-0")
    assert hands[:4] == [((), 2, ()), (rest, 0, ()), (("6-1", *rest), 0, ()), (rest, 0, (6,))]
    assert [move.open_ends for move in moves[:4]] == [(), (6, 6), (6, 6), ()]


def test_a_higher_score_that_was_there_to_be_had_is_named(tmp_path):
    moves = round_of(tmp_path, "1 6-3\n2 3-1\n1 1-0\n2 shows 4-3\n").moves
    assert [move.better for move in moves] == [None, BetterPlay("4-3", 10), None, None]


def test_a_false_pass_is_shown_with_the_tile_that_fitted(tmp_path):
    moves = round_of(tmp_path, "1 6-6\n2 pass\n1 6-1\n2 shows 6-2 0-0\n", "block").moves
    assert moves[1].hands[1].tiles == ("6-2", "0-0") and moves[1].hands[1].lacks == (6,)


def test_the_round_in_play_is_kept_secret(tmp_path):
    with pytest.raises(NotFoundError, match="no round 1 that is over"):
        round_of(tmp_path, "1 6-3\n2 3-1\n")


@pytest.mark.parametrize("draws", ["told", "untold"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in ("block", "draw", "all-fives", "partners", "matador", "wild", "gone-dotty")),
        ("mexican-train", {"set": "double-nine"}),
        ("chicken-foot", {"set": "double-six"}),
    ],
    ids=str,
)
def test_all_that_it_says_is_true_of_the_real_hands(name, options, draws):
    known = held = 0
    for seed in range(3):
        honest, truths = HonestTable(make_variant(name, options), seed), {}
        with Table() as table:
            table.start(replace(honest.game.variant, draws=draws), len(honest.game.seats))
            while not honest.game.result and honest.game.round_number == 1:
                honest.take_turn()
                action = honest.steps[-1].ruling.action
                if draws == "untold" and isinstance(action, Draw | Pass):
                    continue
                with table.writing() as writer:
                    for skip in writer.game.skips_before(getattr(action, "seat", None) or 1):
                        if draws == "untold" and action.kind == "play":
                            writer.act(Skip(skip.seat))
                    truths[writer.act(action).id] = {
                        seat: Counter(map(str, hand)) for seat, hand in honest.hands.items()
                    }
            if table.state.sheet.state == "playing":
                with table.writing() as writer:
                    writer.stop(abandon=True)
            moves = hindsight_of(table.state.sheet, 1).moves
        for move in (each for each in moves if each.move in truths):
            for hand in move.hands:
                truth = truths[move.move][hand.seat]
                assert not Counter(hand.tiles) - truth
                assert hand.others in (None, truth.total() - len(hand.tiles))
                assert not any(str(number) in tile.split("-") for number in hand.lacks for tile in truth)
                known, held = known + len(hand.tiles), held + truth.total()
    if name in ("block", "partners"):
        assert known == held
    assert known > 0 or draws == "untold"

from functools import cache
from itertools import combinations, pairwise

import pytest

from dominoref.simulator.games import write_script
from dominoref.simulator.habits import Habits
from dominoref.simulator.script import Stance
from referee.geometry.contacts import touches
from referee.values import Tile
from referee.variants.registry import BUILT_IN

script_of = cache(write_script)
every_variant = pytest.mark.parametrize("name", BUILT_IN)


def pose(piece):
    return tuple((half.real, half.imag) for half in piece.lie)


def face_up(scene):
    return [piece for piece in scene.pieces if piece.stance is Stance.FACE_UP]


def test_a_seed_always_gives_the_same_game_and_another_seed_another():
    assert write_script("all-fives", 3) == write_script("all-fives", 3)
    assert write_script("all-fives", 3).placements != write_script("all-fives", 4).placements


@every_variant
def test_time_runs_forward_and_every_tile_stays_in_view(name):
    script = script_of(name, 1)
    assert all(before.at <= after.at for before, after in pairwise(script.scenes))
    assert all(before.at < after.at for before, after in pairwise(script.placements))
    for half in {half for scene in script.scenes for piece in face_up(scene) for half in piece.lie}:
        assert abs(half.real) < script.extent.real - 1 and abs(half.imag) < script.extent.imag - 1


@every_variant
def test_each_tile_is_laid_under_its_players_hand_and_against_the_layout(name):
    script = script_of(name, 1)
    leads, trains = {end.began for end in script.rounds}, set()
    for placement in script.placements:
        *others, laid = face_up(script.scene_at(placement.at))
        assert Tile.of(laid.faces) == placement.tile
        assert any(
            placement.seat in (visit.seat, None) and abs(place - laid.lie[0]) < 1
            for visit in script.visits_at(placement.at)
            for _, place in visit.stops
        )
        joins = [touch for other in others for touch in touches(pose(laid), pose(other)) if touch.firm]
        lead = face_up(script.scene_at(max(at for at in leads if at <= placement.at)))[-1]
        is_the_lead = lead not in others and abs(laid.lie[0] - lead.lie[0]) < 0.3
        starts_a_train = placement.train is not None and placement.train not in trains
        trains = set() if is_the_lead else {*trains, placement.train}
        assert bool(joins) != is_the_lead or starts_a_train


@every_variant
def test_no_tile_lies_on_another(name):
    script = script_of(name, 1)
    for end in script.rounds:
        for one, other in combinations(script.scene_at(end.last_laid + 3).pieces, 2):
            assert min(abs(a - b) for a in one.lie for b in other.lie) > 0.85


def test_the_hands_turned_up_are_what_the_winner_scores():
    script = write_script("block", 2, players=2, options={}, habits=Habits())
    end = script.rounds[0]
    laid = {piece.number for piece in face_up(script.scene_at(end.last_laid))}
    fullest = max((s for s in script.scenes if s.at < script.rounds[1].began), key=lambda s: len(face_up(s)))
    toward_loser = 1 if end.winners == (2,) else -1
    shown = [p for p in face_up(fullest) if p.number not in laid and p.lie[0].imag * toward_loser > 0]
    assert sum(sum(piece.faces) for piece in shown) == max(end.scores) > 0


def test_two_dozen_games_hold_every_kind_of_trouble():
    scripts = [script_of(name, seed) for name in BUILT_IN for seed in (1, 2)]
    scenes = [scene for script in scripts for scene in script.scenes]
    placements = [each for script in scripts for each in script.placements]
    assert any(not a.legal and b.legal and a.tile == b.tile for a, b in pairwise(placements)), "turned round"
    assert any(not a.legal and a.tile != b.tile for a, b in pairwise(placements)), "taken back"
    assert any(len(script.visits_at(each.at)) > 1 for script in scripts for each in script.placements)
    assert any(scene.camera_shift for scene in scenes)
    assert any(scene.lamp for scene in scenes) and any(scene.flicker for scene in scenes)
    assert any(scene.cup for scene in scenes) and any(scene.sun for scene in scenes)
    assert any(scene.upside_down for scene in scenes) and any(script.sway for script in scripts)
    assert any(script.gap_at(each.at) for script in scripts for each in script.placements)
    assert any(sitter.holds for script in scripts for sitter in script.sitters)
    assert any(
        script.pieces_at(g.began) != script.scene_at(g.began).pieces
        for script in scripts
        for g in script.glints
    )
    assert any(len(face_up(script.scenes[0])) > 25 for script in scripts), "loose tiles"
    assert {piece.stance for scene in scenes for piece in scene.pieces} == set(Stance)

"""A small sample of what benchmarks/simulation.py measures."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from dominoref.simulator.__main__ import app
from dominoref.simulator.demo import demo_film, demo_script
from dominoref.simulator.games import write_script
from dominoref.simulator.judge import Fault, Marks, judge
from dominoref.simulator.snapshots import ScriptedCamera
from dominoref.simulator.trials import Screening, Through, hear, run_trial, run_trials
from referee.values import InputError
from referee.variants.registry import BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_whole_game_is_ruled_right_from_snapshots(name):
    script = replace(write_script(name, 0), gaps=())
    marks = judge(script, hear(script, ScriptedCamera(script)))
    assert marks.placements > 5
    assert marks.listing == []


def test_noisy_snapshots_cause_no_false_foul():
    """Not every ruling can be right: a foul that is unsure in every view is never called."""
    marks = sum(run_trials([(name, 0) for name in list(BUILT_IN)[::3]], Through.NOISY), Marks())
    assert marks.false_fouls == 0
    assert {failure.fault for failure in marks.failures} <= {Fault.MISSED_FOUL}
    assert marks.percent_right >= 99


def test_a_whole_game_is_ruled_right_from_pixels():
    marks = run_trial("wild", 1, Through.PIXELS)
    assert marks.placements > 10
    assert marks.listing == []


def test_the_demos_first_round_is_ruled_right_from_pixels():
    whole = demo_script()
    end = whole.rounds[1].began - 2
    laid = tuple(each for each in whole.placements if each.at < end)
    script = replace(whole, duration=end, placements=laid, rounds=whole.rounds[:1])
    assert judge(script, hear(script, Screening(demo_film(script), script.variant.tile_set))).listing == []


def test_games_run_side_by_side_get_the_same_marks():
    games = [("block", 1), ("wild", 1)]
    assert list(run_trials(games, Through.PERFECT, jobs=2)) == list(run_trials(games, Through.PERFECT))


def test_the_command_sums_up_several_games_and_explains_one():
    several = CliRunner().invoke(app, ["double-six", "--seeds", "0-1", "--through", "perfect"])
    assert "2 games: 100.00%" in several.output
    one = CliRunner().invoke(app, ["double-six", "--through", "perfect", "--verbose"])
    assert "true   move 1:" in one.output and "heard  play:" in one.output


@pytest.mark.parametrize("arguments", [["blok"], ["--seeds", "9-1"], ["--seeds", "x"], ["--film", "all.mp4"]])
def test_the_command_refuses_what_makes_no_sense(arguments):
    assert isinstance(CliRunner().invoke(app, arguments).exception, InputError)

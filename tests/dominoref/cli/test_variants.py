import json

import pytest

from dominoref.cli.options import chosen_players, chosen_variant
from referee.values import InputError
from referee.variants.registry import BUILT_IN


def test_every_variant_is_listed_with_its_defaults(cli):
    assert [json.loads(line)["name"] for line in cli("variants", "--json").out.splitlines()] == list(BUILT_IN)
    assert "target=61" in cli("variants").out


def test_one_variant_is_shown_in_full(cli):
    out = cli("variants", "Partners", "--language", "fr").out
    assert "block=lighter-team  (lighter-team | lightest-hand | blocker-vs-next)" in out
    assert "Le score qui fait gagner la partie." in out


def test_a_rules_file_is_shown_with_the_values_that_it_sets(cli, tmp_path):
    (tmp_path / "club.toml").write_text('variant = "multiple"\nbase = 5')
    assert "base=5  (1..12)" in cli("variants", tmp_path / "club.toml").out


def test_an_unknown_variant_is_refused_with_the_nearest(cli):
    status, _, err = cli("variants", "cubano")
    assert (status, "did you mean 'cuban'?" in err) == (2, True)


def test_flags_choose_the_variant_and_the_players():
    variant = chosen_variant("block", ["Target=50", "draws=told"], draws="untold")
    assert (variant.target, variant.draws) == (50, "untold")
    assert [chosen_players(each) for each in (None, "3", r"Ana\, Jr, Ben")] == [None, 3, ("Ana, Jr", "Ben")]
    with pytest.raises(InputError, match="'target' has no value"):
        chosen_variant("block", ["target"])

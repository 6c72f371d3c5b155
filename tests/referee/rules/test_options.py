import json

import pytest

from referee.messages import LANGUAGES
from referee.values import WILD, InputError, Tile
from referee.variants import make_variant, variant_class
from referee.variants.registry import BUILT_IN


@pytest.mark.parametrize(
    ("variant", "name", "given", "attribute", "value"),
    [
        ("All Fives", "TARGET", " 250 ", "target", 250),
        ("all_fives", "target", 250.0, "target", 250),
        ("partners", "Capicúa", "25", "capicua", 25),
        ("partners", "block", "Blocker vs Next", "block", "blocker-vs-next"),
        ("block", "OpenHands", "On", "open_hands", True),
        ("block", "open_hands", False, "open_hands", False),
        ("partners", "Round Bonuses", "100, 75,50", "round_bonuses", (100, 75, 50)),
        ("partners", "wrong-tile-penalty", "Game", "wrong_tile_penalty", "game"),
        ("mexican-train", "first-engine", "Double Nine", "first_engine", 9),
        ("mexican-train", "set", "Double 15", "set", "double-fifteen"),
        ("block", "rounds", "none", "rounds", None),
        ("block", "missing", "[0|1], 6:6", "missing", (Tile(1, 0), Tile(6, 6))),
        ("wild", "missing", ["wild", "6–6"], "missing", (WILD, Tile(6, 6))),
    ],
)
def test_options_are_read_as_people_type_them(variant, name, given, attribute, value):
    assert getattr(make_variant(variant, {name: given}), attribute) == value


@pytest.mark.parametrize(
    ("variant", "options", "cause"),
    [
        ("all-five", {}, "did you mean 'all-fives'"),
        ("block", {"taget": 5}, "no option called 'taget': did you mean 'target'"),
        ("block", {"count": "oponents"}, "choose from opponents, all, difference"),
        ("mexican-train", {"set": "double-six"}, "choose from double-nine, double-twelve, double-fifteen"),
        ("block", {"open-hands": "yess"}, "did you mean 'yes'"),
        ("block", {"target": "1,500"}, "whole number"),
        ("block", {"target": 0}, "from 1 to"),
        ("block", {"target": True}, "whole number"),
        ("block", {"target": None}, "whole number"),
        ("block", {"target": 5, "Target": 6}, "given twice"),
        ("block", {"missing": "7-7"}, "7-7, which is not in the set"),
        ("block", {"missing": "6-1 1-6"}, "6-1 more often"),
        ("block", {"missing": "6-1-2"}, "not a tile"),
        ("block", {"tiles": "6-6 wild"}, "lists a wild"),
        ("mathable", {"tiles": "40-8 7-1 8-40"}, "40-8 twice"),
        ("multiple", {}, "needs the option 'base'"),
        ("multiple", {"base": 7}, "goes up to 6"),
        ("wild", {"set": "double-twelve"}, "cannot be 'double-twelve'"),
        ("mexican-train", {"capicua": 25}, "no option called 'capicua'"),
        ("mexican-train", {"set": "double-six"}, "'set' cannot be 'double-six'"),
        ("mexican-train", {"first-engine": 13}, "'first-engine' cannot be 13: the set has no 13-13"),
        ("mexican-train", {"first-engine": "9-8"}, "'first-engine' cannot be '9-8'"),
        ("mexican-train", {"first-engine": 3, "rounds": 5}, "'rounds' cannot be 5: from 3-3 to 0-0"),
        (
            "mexican-train",
            {"first-engine": 3, "engine": "any"},
            "'first-engine' does not apply: with engine=any",
        ),
        ("chicken-foot", {"centre-arms": 5}, "'centre-arms' cannot be 5"),
        ("chicken-foot", {"tiles": "6-5 6-4"}, "leaves no double"),
        ("partners", {"one-all": True}, "'one-all' does not apply: scoring is pips"),
        ("partners", {"tens": "nearest"}, "'tens' does not apply"),
        ("partners", {"tie": "carry"}, "'tie' does not apply"),
        ("partners", {"scoring": "tens", "round-to": 5}, "'round-to' does not apply"),
        ("partners", {"capicua-doubles": True}, "'capicua-doubles' does not apply: capicua is 0"),
        ("dominican", {"capicua-doubles": True, "capicua-ends": "different"}, "no double fits two different"),
        ("partners", {"penalty-ends-round": True}, "every penalty is 0"),
        ("partners", {"false-pass": False, "false-pass-penalty": 30}, "'false-pass-penalty' does not apply"),
        ("partners", {"wrong-tile-penalty": "match"}, "from 0 to 1000, or 'game'"),
        ("partners", {"round-bonuses": "100 lots"}, "'round-bonuses' cannot be"),
        ("venezuelan", {"tie-lead": "double-six"}, "'tie-lead' does not apply: with next-lead=rotate"),
        ("jamaican", {"count": "opponents"}, "'count' does not apply: scoring is six-love"),
        ("jamaican", {"capicua": "double"}, "'capicua' cannot be 'double'"),
        ("jamaican", {"teams": False, "block": "lighter-team"}, "'block' does not apply: with teams=no"),
    ],
)
def test_a_wrong_option_is_refused_with_the_cause(variant, options, cause):
    with pytest.raises(InputError, match=cause):
        make_variant(variant, options)


@pytest.mark.parametrize("name", BUILT_IN)
def test_resolved_options_survive_json(name):
    variant = make_variant(name, {"base": 3} if name == "multiple" else {"deal": 3})
    assert make_variant(name, json.loads(json.dumps(variant.options()))) == variant


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_variant_and_option_is_described_in_every_language(name, language):
    described = variant_class(name).describe(language)
    assert described["title"] != name
    for option in described["options"]:
        assert option["help"].endswith(".")
        assert option["label"] != option["name"]
        assert not set(option["choice_labels"]) & set(option["choices"])

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.values import InputError
from referee.variants import load_variant, make_variant, read_house_rules
from referee.variants.house_rules import MAX_RULES_BYTES

CLEAN = """# Café rules: don't argue
variant = "partners"
target = 150
open-hands = true  # for beginners
missing = ["0-0", "3-1"]
"""
MEANT = make_variant("partners", {"target": 150, "open-hands": True, "missing": "0-0 3-1"})

AS_SAVED = {
    "clean": str,
    "UTF-16 with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.replace("-", "–").encode("cp1252"),
    "upper case": str.upper,
    "curly quotes": lambda text: text.replace(' "', " “").replace('"', "”"),
    "no quotes": lambda text: text.replace('"', ""),
    "spaces": lambda text: text.replace(" ", "\xa0 ").replace("open-", "open ").replace("\n", "\n\n\t"),
    "yes for true": lambda text: text.replace("true", "yes"),
    "a list over lines": lambda text: text.replace(', "', ',\n  "'),
    "an options table": lambda text: text.replace("target", "[Options]\ntarget"),
}


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_rules_as_people_save_them_read_like_clean_ones(saved):
    assert read_house_rules(saved(CLEAN)) == MEANT


def test_options_given_beside_a_file_override_it(tmp_path):
    path = tmp_path / "Règles.TOML"
    path.write_text(CLEAN, encoding="utf-8")
    assert load_variant(path) == MEANT
    assert load_variant(str(path), {"Target": "75"}).target == 75


def test_an_option_that_is_required_may_come_from_beside_the_file():
    assert read_house_rules("variant = multiple", options={"base": 5}).base == 5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('variant = "block"\n\ntarjet = 5', "line 3: .*did you mean 'target'"),
        ('variant = "block"\ncount = "al"', "line 2: .*choose from opponents, all"),
        ('variant = "blok"', "line 1: .*did you mean 'block'"),
        ('varient = "block"', "did you mean 'variant'"),
        ("target = 5", "names no variant"),
        ('variant = "block"\ntarget = 1,500', "line 2: .*whole number"),
        ('variant = "block"\ntarget = 5\nTarget = 6', "line 3"),
        ('variant = "block"\ntarget = 5\n[options]\ntarget = 6', "line 4: .*given twice"),
        ('variant = "block"\n[scoring]\ntarget = 5', "line 2: .*no option called 'scoring'"),
        ('variant: "block"', "line 1: 'variant: .block.' is not valid TOML"),
        ('variant = "block"\nmissing = [\n"6-6",\n\n', "line 3: .*not valid TOML"),
        ('variant = "block"\nplayers = 3', "line 2: Players are no part of the rules"),
        ('variant = "multiple"\nBase = 9', "line 2: .*goes up to 6"),
        ('variant = "mathable"\ntiles = ["7-1", "1-7"]', "line 2: .*7-1 twice"),
        ("#" * (MAX_RULES_BYTES + 1), "too large"),
        ("a." * 40_000 + "a = 1", "line 1: .*too long"),
        ("a = " + "[" * 5_000, "too deep"),
        ('variant = "block"\ntarget = 0x' + "f" * 5_000, "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_wrong_rules_are_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=f"^club.toml.*{cause}"):
        read_house_rules(content, "club.toml")


@settings(max_examples=300)
@given(
    st.integers(0, len(CLEAN)), st.integers(0, 8), st.binary(max_size=6) | st.text(max_size=6).map(str.encode)
)
def test_a_damaged_file_is_read_or_refused(at, lost, noise):
    content = CLEAN.encode()
    try:
        assert read_house_rules(content[:at] + noise + content[at + lost :]).name == "partners"
    except InputError as error:
        assert str(error).startswith("The rules file")

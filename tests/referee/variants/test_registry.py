import re
import sys
from pathlib import Path

import pytest

from referee.values import InputError
from referee.variants import variant_class, variant_names
from referee.variants.registry import BUILT_IN

DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture
def another_package(tmp_path, monkeypatch):
    """The manual's example, installed beside a variant that is broken."""
    manual = (DOCS / "adding-a-variant.md").read_text(encoding="utf-8")
    (tmp_path / "sevens.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], "utf-8")
    installed = tmp_path / "sevens-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: sevens\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(
        "[dominoref.variants]\nsevens = sevens:Sevens\nbroken = absent:It\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    sys.modules.pop("sevens", None)


def test_another_package_adds_a_variant_through_an_entry_point(another_package, cli):
    record = another_package / "game.dom"
    record.write_text('[Variant "sevens"]\n[Reward "3"]\n1 0-0\n1 6-1\n')
    checked = cli("check", record)
    assert "A round cannot start with 0-0. [blank-lead]" in checked.out
    assert "+3    Player 1 plays 6-1." in checked.out
    assert "reward=7" in cli("variants", "sevens").out


def test_a_broken_one_spoils_nothing_until_it_is_asked_for(another_package):
    assert variant_names() == (*BUILT_IN, "sevens")
    with pytest.raises(InputError, match="broken could not be loaded from absent:It"):
        variant_class("broken")


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_manual_gives_every_option_of_a_variant(name):
    index = (DOCS / "variants" / "README.md").read_text(encoding="utf-8")
    own = re.search(rf"\[`{name}`]\(([a-z-]+\.md)", index)[1]
    pages = [index, (DOCS / "variants" / own).read_text(encoding="utf-8")]
    assert [
        each.name
        for each in variant_class(name).describe_options()
        if f"| `{each.name}` |" not in "".join(pages)
    ] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Double 9", "double-nine"), ("double6", "double-six"), ("5s & 3s", "fives-and-threes")],
)
def test_a_name_may_have_digits_for_its_numbers(typed, meant):
    assert variant_class(typed).name == meant

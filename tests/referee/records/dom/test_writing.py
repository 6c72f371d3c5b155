import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.records.dom import Record, read_action, read_record, write_action, write_record
from referee.rules import Adjust, Contact, Game, NextRound, Play
from referee.variants import make_variant


def test_a_record_is_written_for_people_to_read():
    actions = [Play(1, (5, 5)), Play(2, (5, 2), Contact(1, 5)), Play(1, (3, 1), Contact(2, 2)), NextRound()]
    variant = make_variant("all-fives", {"open-hands": True, "missing": "0-1"})
    assert write_record(Record(variant, ["Ana", ""], actions, {"Date": "2026-01-31"})).splitlines() == [
        '[Format "1"]',
        '[Variant "all-fives"]',
        '[Players "Ana, ?"]',
        '[Date "2026-01-31"]',
        '[Target "150"]',
        '[Open-Hands "yes"]',
        '[Missing "1-0"]',
        "",
        "1 5-5                    # +10",
        "2 5-2 on 5-5",
        "1 3-1 on 5-2             # foul: no-match",
        "",
        "round",
    ]


def test_a_number_is_kept_where_a_name_is_not_enough():
    actions = [Play(1, (6, 4)), Play(2, (3, 1), Contact(1, 4), overruled=True)]
    assert write_record(Record(make_variant("block"), ["", ""], actions)).endswith(
        "2 3-1 on @1/4 overruled\n"
    )


@pytest.mark.parametrize(
    "line",
    [
        "1 4-6 on 6-4/4 end overruled",
        "start 40-8 at -1,0 0,0",
        "found wild on @12",
        "2 shows",
        "2 shows 6-1 wild overruled",
        "2 skip",
        "1 out",
        "blocked",
        "end",
        'adjust 1 -5 "a \\"slip\\" # of mine"',
    ],
)
def test_every_action_has_a_spelling(line):
    assert write_action(read_action(line)) == line


AWKWARD = st.text("Aë ,\"\\#[]“”'=<>\n\x00", min_size=1, max_size=12).map("x".__add__)


@given(AWKWARD, AWKWARD)
@example('Ana, "la jefa"', "=SUM(A1)")
@example('x", "y', "back\\")
def test_any_text_comes_back_as_it_was(one, other):
    variant = make_variant("block")
    names = Game.new(variant, [one, other]).names
    record = Record(variant, names, (Adjust(1, 5, names[0]),), {"Event": names[1]})
    assert read_record(write_record(record)) == record

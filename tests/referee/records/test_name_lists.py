import pytest

from referee.records.name_lists import read_pairs, read_people
from referee.values import InputError


@pytest.mark.parametrize(
    "text",
    [
        "Ana & Ben\nJosé & Zoë",
        "\ufeff 1. Ana y Ben\r\n\r\n2) José et Zoë \r\n3.\r\n",
        "- Ana/Ben\n- José + Zoë",
        "Ana, Ben\nJosé AND Zoë",
        "Ana - Ben\nJosé – Zoë",
        "Ana\tBen\n\t\nJosé\tZoë",
        'Spring cup\n\nNo.;Player 1;Player 2\n1;"Ana";Ben\n2;José;Zoë\n3;;',
        "Jugador 1,Jugador 2,Correo\nAna,Ben,ana@club.example\nJosé,Zoë,",
        '1,"Ana","Ben"\n2,José,Zoë',
        "Pairs\nPlayer 1\tPlayer 2\nAna\tBen\nPlayer 1\tPlayer 2\nJosé\tZoë",
        'Club,Player A,Player B,Paid?,Notes\nLyon,Ana,Ben,yes,"late,\nby train"\nVigo,José,Zoë,no,',
        "Pareja;Ciudad\nAna y Ben;Vigo\nJosé y Zoë;Lyon",
        "| Name | Partner |\n|---|---|\n| Ana | Ben |\n| José | Zoë |",
        "Player 1\tPlayer 2\nAna\tBen\nJosé & Zoë",
    ],
)
def test_pairs_as_people_write_them(text):
    assert [(each.players, each.team) for each in read_pairs(text)] == [
        (("Ana", "Ben"), ""),
        (("José", "Zoë"), ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("Reds: Ana & Ben", "Reds\tAna\tBen", "Reds;Ana & Ben", "Reds (Ana, Ben)", "Reds, Ana, Ben"),
        "Player 1,Player 2,Team name\nAna,Ben,Reds",
        "Joueurs;Nom de l’équipe\nAna et Ben;Reds",
        "Name\tPlayer 1\tPlayer 2\nReds\tAna\tBen",
    ],
)
def test_a_pair_may_have_a_name(text):
    assert read_pairs(text) == [(text.count("\n") + 1, ("Ana", "Ben"), "Reds")]


def test_a_numbered_team_is_no_header_and_a_name_may_take_two_columns():
    assert read_pairs("Team 1\tAna\tBen") == [(1, ("Ana", "Ben"), "Team 1")]
    (pair,) = read_pairs("Nombre 1;Apellidos 1;Nombre 2;Apellidos 2\nAna;Gil;Ben;Paz")
    assert pair.players == ("Ana Gil", "Ben Paz")


def test_the_plainest_separator_decides():
    assert read_pairs("Ortega y Gasset & García, Ana")[0].players == ("Ortega y Gasset", "García, Ana")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana\n\nJean-Luc\n", ["Ana", "Jean-Luc"]),
        ("Ana, Ben", ["Ana", "Ben"]),
        ("Ana, Ben, Cy\nDi", ["Ana", "Ben", "Cy", "Di"]),
        ("García, Ana\nLee, Ben", ["García, Ana", "Lee, Ben"]),
        ("Classe de CM1\nPrénom\tNom\nZoë\tMartin\t0612345678", ["Zoë Martin"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Player 1, Player 2, Player 3", ["Player 1", "Player 2", "Player 3"]),
        ("Class,Student name,Parent name,Team\n3B,Ana,Eva,Reds\n3B,Ben,Tom,", ["Ana", "Ben"]),
        ('Name,Club\n"García, Ana",Vigo', ["García, Ana"]),
        ("Name;Paid\nAna;5\nBen;5\nTotal;10", ["Ana", "Ben"]),
        ("Ana\tstudent\nBen\tstudent", ["Ana student", "Ben student"]),
        ("11\n12", ["11", "12"]),
    ],
)
def test_single_names_as_people_write_them(text, names):
    assert [each.players[0] for each in read_people(text)] == names


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (read_pairs, "Ana & Ben\n\nCy", "Line 3, 'Cy', is not a pair"),
        (read_pairs, "A & B & C & D", "Line 1"),
        (read_people, "Ana\nBen & Cy", "Line 2, 'Ben & Cy', looks like two people"),
        (read_people, "Player 1\tPlayer 2\nAna\tBen", "Line 2, 'Ana Ben', looks like two people"),
        (read_pairs, "First name\tLast name\nAna\tGil", "Line 2, 'Ana Gil', is not a pair"),
        (read_pairs, "Team\tPlayer 1\tPlayer 2\nReds\tAna\t", "Line 2, 'Ana', is not a pair"),
        (read_people, " \nName\n", "no name"),
        (read_people, "x" * 101, "100 characters"),
        (read_people, "x\n" * 60_000, "100,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_names_its_cause(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)

"""From photos on the disk to printed rulings, with the real reader."""

import json
import shutil

import pytest

from tests.vision.tracker.rehearsal import tile
from vision.drawing.stage import Stage
from vision.photos import encode_jpeg, load_photo

LEAD, SECOND, WRONG_WAY, MENDED = tile("6-4", -2), tile("4-1", 0), tile("5-1", 2), tile("1-5", 2)
GAME = ("--variant", "block", "--players", "Ana, Ben", "--option", "deal=2")


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder, stage = tmp_path_factory.mktemp("game"), Stage.plain((960, 720), 44)
    line = [LEAD, SECOND, MENDED]
    tables = {
        1: [LEAD],
        2: line[:2],
        3: [LEAD, SECOND, WRONG_WAY],
        10: line,
        11: [*line, tile("3-2", 0, -6.5)],
    }
    for number, tiles in tables.items():
        (folder / f"{number}.jpg").write_bytes(encode_jpeg(stage.draw(tiles), 95))
    return folder


def test_json_has_each_placement_once_and_the_score(cli, photos):
    status, out, err = cli("referee", photos, *GAME, "--json")
    events = [json.loads(line) for line in out.splitlines()]
    assert status == 0 and "100%" in err
    assert [(each["event"], each["photo"]) for each in events] == [
        *(("play", f"{number}.jpg") for number in (1, 2, 3)),
        ("take-back", "10.jpg"),
        ("play", "10.jpg"),
        *((kind, "11.jpg") for kind in ("out", "shows", "round")),
    ]
    foul = {"id": 3, "seat": 1, "tile": "5-1", "legal": False, "reason": "wrong-way-round", "points": 0}
    assert foul.items() <= events[2].items() and events[3]["id"] == 3
    assert (events[-1]["winners"], events[-1]["scores"]) == ([1], [5, 0])


def test_lines_are_readable_and_the_game_is_saved_as_it_was_ruled(cli, photos, tmp_path):
    _, out, err = cli("referee", photos, *GAME, "--data-dir", tmp_path)
    assert "Ana plays 6-4." in out.splitlines()[0] and "FOUL" in out.splitlines()[2]
    game = err.split("Saved as game ")[1].strip(".\n")
    record = tmp_path / "game.dom"
    assert cli("export", game, "-o", record, "--data-dir", tmp_path).status == 0
    checked = [json.loads(line) for line in cli("check", record, "--json").out.splitlines()]
    assert [each["legal"] for each in checked if each["event"] == "play"] == [True, True, False, True]


def test_a_bad_photo_is_named_and_the_rest_are_refereed(cli, photos, tmp_path):
    folder = shutil.copytree(photos, tmp_path / "game")
    (folder / "4.jpg").write_bytes(b"not a photo")
    status, out, err = cli("referee", folder, *GAME, "--json")
    assert status == 2 and "4.jpg" in err
    assert json.loads(out.splitlines()[-1])["scores"] == [5, 0]


@pytest.mark.parametrize(
    ("name", "flags", "named"),
    [
        ("nowhere", ("--variant", "block"), "nowhere"),
        ("empty", ("--variant", "block"), "empty"),
        ("notes.mp4", ("--variant", "block"), "notes.mp4"),
        ("empty", ("--variant", "blok"), "block"),
        ("empty", ("--variant", "block", "--option", "targit=5"), "target"),
        ("empty", ("--variant", "partners", "--players", "3"), "4"),
    ],
)
def test_unusable_input_gets_one_sentence_and_saves_nothing(cli, tmp_path, name, flags, named):
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.mp4").write_text("no video")
    status, out, err = cli("referee", tmp_path / name, *flags, "--data-dir", tmp_path / "data")
    assert (status, out) == (2, "")
    assert named in err and len(err.splitlines()) == 1
    assert not (tmp_path / "data").exists()


def test_annotate_saves_a_marked_frame_for_each_change_and_never_over_another(cli, photos, tmp_path):
    for _ in range(2):
        assert cli("referee", photos, *GAME, "--annotate", tmp_path / "marked")[0] == 0
    assert {"3.jpg", "3-2.jpg"} <= {path.name for path in (tmp_path / "marked").iterdir()}
    marked, plain = (load_photo(folder / "3.jpg").astype(int) for folder in (tmp_path / "marked", photos))
    verdict, tiles, bare = slice(0, 60), slice(320, 400), slice(520, 640)
    changed = [(abs(marked - plain)[rows] > 60).mean() for rows in (verdict, tiles, bare)]
    assert changed[0] > 0.01 and changed[1] > 0.01 and changed[2] == 0

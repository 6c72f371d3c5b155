from contextlib import closing

import pytest

from referee.values import InputError
from tests.vision.sources.camera_server import eventually, grey
from tests.vision.sources.clips import write_video
from vision.photos import encode_jpeg
from vision.sources import open_source, playback
from vision.sources.files import photos_in


def test_photos_come_in_natural_order_and_other_files_are_ignored(tmp_path):
    for name in ["10.jpg", "2.PNG", "move 9.jpg", "Move 11.jpg", ".3.jpg", "._2.jpg", "notes.txt", "².jpg"]:
        (tmp_path / name).touch()
    (tmp_path / "old.jpg").mkdir()
    assert [each.name for each in photos_in(tmp_path)] == [
        "2.PNG",
        "10.jpg",
        "move 9.jpg",
        "Move 11.jpg",
        "².jpg",
    ]


def test_a_folder_with_no_photos_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match="holds no photos"):
        photos_in(tmp_path)


def test_a_video_as_a_camera_keeps_showing_its_last_picture(tmp_path):
    with closing(open_source(str(write_video(tmp_path / "a.avi", [grey(50), grey(200)])))) as source:
        last = eventually(lambda: (frame := source.read(0.1)) and frame.picture.mean() > 190 and frame)
        later = eventually(lambda: source.read(0.1))
        assert later.at > last.at and (later.picture == last.picture).all()


def test_a_folder_as_a_camera_passes_over_a_bad_photo_and_can_start_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(playback, "PHOTO_SECONDS", 0.3)
    for name, content in {
        "1.jpg": encode_jpeg(grey(9)),
        "2.jpg": b"junk",
        "3.jpg": encode_jpeg(grey(9)),
    }.items():
        (tmp_path / name).write_bytes(content)
    with closing(open_source(str(tmp_path))) as source:
        eventually(lambda: (frame := source.read(0.1)) and frame.photo == "3.jpg")
        assert "2.jpg" in caplog.text
        source.rewind()
        assert eventually(lambda: source.read(0.1)).photo == "1.jpg"

"""With the real reader."""

import cv2
import pytest

from referee.values import InputError, tile_set
from tests.vision.sources.clips import write_video
from tests.vision.tracker.rehearsal import LINE, Rehearsal, names, tile
from vision.photos import decode_photo, encode_jpeg
from vision.tracker import Pictures, open_recording

SIX = tile_set("double-six")


def tiles(snapshot):
    return {str(each.tile) for each in snapshot.sightings}


def test_a_video_gives_its_moves_on_its_own_clock(tmp_path):
    scene, pictures = Rehearsal(LINE), []
    scene.tracker.see = lambda frame: pictures.append(frame.picture)
    gone = scene.wait(0.5).play([*LINE, tile("2-5", 2)])
    scene.wait(0.5)
    progress = []
    recording = open_recording(write_video(tmp_path / "game.mp4", pictures, rate=15), SIX, progress.append)
    first, *_, last = recording
    assert tiles(last) - tiles(first) == {"5-2"} and len(first.sightings) == 3
    assert max(each.since for each in last.sightings) == pytest.approx(gone, abs=0.4) and any(
        each.reach for each in last.sightings
    )
    assert progress == sorted(progress) and progress[-1] == 1 and not recording.problems


def test_a_bad_photo_is_named_and_the_good_ones_are_still_read(tmp_path):
    stage = Rehearsal().stage
    for count in (1, 2, 10):
        (tmp_path / f"{count}.jpg").write_bytes(encode_jpeg(stage.draw(LINE[:count])))
    (tmp_path / "3.jpg").write_bytes(b"junk")
    recording = open_recording(tmp_path, SIX)
    assert [(each.photo, len(names(each))) for each in recording] == [
        ("1.jpg", 1),
        ("2.jpg", 2),
        ("10.jpg", 3),
    ]
    assert ["3.jpg" in str(problem) for problem in recording.problems] == [True]


def test_it_is_the_referees_camera(tmp_path):
    picture = cv2.resize(Rehearsal().stage.draw(LINE), None, fx=2, fy=2)
    (tmp_path / "a.jpg").write_bytes(encode_jpeg(picture))
    recording = open_recording(tmp_path / "a.jpg", SIX)
    (snapshot,) = recording
    pictures = Pictures(recording)
    assert decode_photo(pictures.crop(snapshot.sightings[0]), "crop").size
    cropped = decode_photo(pictures.picture(snapshot.sightings), "picture")
    assert cropped.shape[:2] == pytest.approx((3 * 48, 8 * 48), abs=12)


def test_a_logged_picture_hides_a_rack_in_the_corner_of_a_bent_line(tmp_path):
    played = [*LINE, tile("5-5", 0, 4)]
    picture = cv2.resize(Rehearsal().stage.draw([*played, tile("6-6", -4, 4)]), None, fx=2, fy=2)
    (tmp_path / "a.jpg").write_bytes(encode_jpeg(picture))
    recording = open_recording(tmp_path / "a.jpg", SIX)
    (snapshot,) = recording
    assert "6-6" in tiles(snapshot)
    logged = Pictures(recording).picture([each for each in snapshot.sightings if str(each.tile) != "6-6"])
    (tmp_path / "b.jpg").write_bytes(logged)
    (again,) = open_recording(tmp_path / "b.jpg", SIX)
    assert tiles(again) == {"6-1", "6-4", "4-2", "5-5"}


@pytest.mark.parametrize("name", ["missing.mp4", "missing.jpg", "missing", "."])
def test_an_unusable_path_is_refused_before_anything_is_read(tmp_path, name):
    with pytest.raises(InputError, match=tmp_path.name):
        open_recording(tmp_path / name, SIX)

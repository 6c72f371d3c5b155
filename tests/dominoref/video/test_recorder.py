import shutil
import subprocess
import sys
from collections import namedtuple
from contextlib import closing
from pathlib import Path

import pytest

from dominoref.video import recorder as recording
from referee.live import Status, Table
from referee.live.commands import EndGame, NewGame, Play
from referee.records.archive import Archive
from referee.records.videos import VideoSettings
from referee.values import InputError
from tests.dominoref.video.studio import NOISE, Studio
from tests.faults.disks import fill
from tests.vision.sources.camera_server import eventually
from vision.sources.video import VideoFile


@pytest.fixture
def studio(tmp_path):
    with closing(Studio(tmp_path)) as studio:
        yield studio


def test_nothing_is_kept_until_it_is_turned_on_or_once_it_is_off(studio):
    studio.table.apply(NewGame(variant="block"))
    studio.film(1)
    assert not studio.clips() and not studio.files() and not studio.table.view().recording
    studio.table.set_recording(True)
    studio.film(1)
    studio.table.set_recording(False)
    studio.film(1)
    (clip,) = studio.clips()
    assert len(list(VideoFile(clip.path).frames())) == 10


def test_a_table_with_no_camera_cannot_be_recorded():
    with Table() as table, pytest.raises(InputError, match="no camera"):
        table.set_recording(True)


def test_a_move_is_cued_in_its_clip_and_the_clips_follow_on(studio):
    game = studio.start()
    studio.film(1)
    studio.clips()
    studio.film(2)
    studio.table.apply(Play(tile="6-6", seat=1))
    studio.film(1)
    first, second = studio.clips()
    assert second.start == pytest.approx(first.end, abs=0.05)
    assert studio.archive.replay(game).steps[0].second == pytest.approx(second.start + 1.9, abs=0.01)


def test_each_game_has_its_own_video_which_is_deleted_with_it(studio):
    first = studio.start()
    studio.film(1)
    studio.table.apply(NewGame(variant="block"))
    studio.film(1)
    (kept,) = studio.clips()
    assert len(studio.files()) == 2
    studio.archive.delete(first)
    assert studio.files() == [kept.path]


def test_a_game_that_is_deleted_while_it_is_being_recorded_leaves_no_file(studio):
    game = studio.start()
    studio.film(1)
    studio.table.apply(EndGame())
    studio.archive.delete(game)
    studio.table.refresh()
    studio.film(1)
    studio.recorder.finish_clip()
    assert not studio.files()


def test_a_camera_that_is_turned_round_begins_a_clip_of_its_new_shape(studio):
    studio.start()
    studio.film(0.5)
    studio.film(0.5, NOISE.transpose(0, 2, 1, 3)[:, :159].copy())
    assert [VideoFile(clip.path).size for clip in studio.clips()] == [(160, 120), (120, 158)]


def test_the_oldest_video_makes_room_and_a_cap_of_nothing_stops_the_recording(studio):
    studio.archive.videos.set_cap(VideoSettings(1))
    studio.start()
    studio.film(30)
    clips = studio.clips()
    assert 500_000 < sum(file.stat().st_size for file in studio.files()) <= 1_000_000
    assert clips[0].start > 5 and clips[-1].end > 29
    studio.archive.videos.set_cap(VideoSettings(0))
    studio.film(1)
    assert "raise the cap" in eventually(lambda: studio.table.view().recording_failure)
    assert not studio.files()


def test_a_table_that_nobody_plays_at_is_not_filmed_all_night(studio, monkeypatch):
    monkeypatch.setattr(recording, "AFTER_MOVE_SECONDS", 1)
    monkeypatch.setattr(recording, "AFTER_HAND_SECONDS", 1)
    studio.start()
    studio.film(6)
    studio.table.set_status(Status.HAND)
    studio.film(2)
    assert [round(clip.seconds) for clip in studio.clips()] == [1, 2]


def test_it_stops_before_the_disk_is_too_full_for_the_game(studio, monkeypatch):
    studio.start()
    studio.film(1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(10_000_000))
    studio.film(3)
    assert "disco" in eventually(lambda: studio.table.view("es").recording_failure)
    studio.table.apply(Play(tile="6-6", seat=1))
    assert not studio.table.view().recording and studio.table.problem is None
    assert VideoFile(studio.clips()[0].path).seconds >= 2


def test_a_disk_that_fills_all_at_once_stops_the_recording_and_not_the_game(small_disk, monkeypatch):
    monkeypatch.setattr(recording, "RESERVED_BYTES", 0)
    with closing(Studio(small_disk)) as studio:
        studio.start()
        studio.film(0.4)
        eventually(lambda: studio.recorder._open)
        fill(small_disk)
        studio.film(4)
        assert "recording has stopped" in eventually(lambda: studio.table.view().recording_failure)
        studio.table.apply(Play(tile="6-6", seat=1))
        assert studio.table.view().game.verdict.legal


def test_a_kill_loses_only_the_last_seconds_and_the_recording_goes_on_afterwards(tmp_path):
    subprocess.run([sys.executable, "-m", Studio.__module__, tmp_path], cwd=Path(__file__).parents[3])
    with closing(Studio(tmp_path)) as studio:
        (killed,) = studio.clips()
        assert killed.seconds > 7 and list(VideoFile(killed.path).frames())[-1].at > 7
        studio.film(1)
        assert studio.clips()[1].start >= killed.end
    with closing(Studio(tmp_path)) as studio:
        assert not studio.table.state.recording, "a server that was stopped starts with it off"


def test_a_backup_brings_back_the_clips_whose_files_were_copied_too(studio, tmp_path_factory):
    game = studio.start()
    for tile in ("6-6", "6-1"):
        studio.film(0.5)
        studio.table.apply(Play(tile=tile, seat=1 + (tile == "6-1")))
        clips = studio.clips()
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    studio.archive.backup(elsewhere / "backup")
    with Archive(elsewhere) as archive:
        archive.videos.folder.mkdir()
        shutil.copy(clips[1].path, archive.videos.folder)
        for _ in range(2):
            archive.restore(elsewhere / "backup")
        assert [clip.start for clip in archive.videos.clips(game)] == [clips[1].start]
        assert archive.videos.seconds(game) == studio.archive.videos.seconds(game)

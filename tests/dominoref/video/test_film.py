"""From a video, through `referee` and `export`, to the frames of the film."""

import shutil

import av
import numpy as np
import pytest

from dominoref.cli.app import main
from dominoref.video.copying import copy_films
from dominoref.video.graphics import SCORES_PIXELS, VERDICT_PIXELS
from dominoref.video.lettering import Lettering
from dominoref.video.storyboard import storyboard
from referee.records.archive import Archive
from tests.dominoref.video.filmed import GAME, filmed_game, game_file, shows_the_rack
from tests.vision.sources.camera_server import grey
from tests.vision.sources.clips import HLG, cut_off, write_video
from vision.photos import encode_jpeg
from vision.sources.video import VideoFile

RECORD = '[Variant "all-fives"]\n[Players "Ana, Ben"]\n1 6-3\n2 3-4\n1 5-1 on 4-3\n1 4-1\n'
BRASS, RED = (92, 195, 243), (118, 133, 255)


@pytest.fixture(scope="module")
def refereed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("refereed")
    with pytest.raises(SystemExit, match="0"):
        main(["referee", str(game_file(folder)), *GAME, "--data-dir", str(folder / "data")])
    return folder


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path / "data") as archive:
        yield archive


def exported(cli, folder, path, *options):
    status, out, err = cli("export", "--format", "mp4", "-o", path, "--data-dir", folder / "data", *options)
    assert (status, out) == (0, ""), err
    return list(VideoFile(path).frames(0.4)), err


def labelled(frame, colour):
    return np.abs(frame.picture[-VERDICT_PIXELS // 2, 32].astype(int) - colour).max() < 16


def stage(frame):
    return frame.picture[SCORES_PIXELS:-VERDICT_PIXELS]


def test_each_move_is_cued_as_its_hand_leaves(refereed):
    with Archive(refereed / "data") as archive:
        seconds = [step.second for step in archive.replay(archive.full_id("last")).steps]
    assert seconds == pytest.approx(filmed_game()[1], abs=0.5)


def test_the_film_is_h264_without_the_waiting_the_sound_or_the_rack(cli, refereed, tmp_path):
    frames, err = exported(cli, refereed, tmp_path / "film.mp4")
    source = VideoFile(refereed / "game.mp4")
    assert shows_the_rack(next(source.frames()).picture) and "100%" in err
    assert not any(shows_the_rack(frame.picture) for frame in frames)
    assert frames[-1].at < source.seconds - 1, "even with its title"
    assert (stage(frames[-1]).min(axis=2) > 180).sum() > 10_000, "the tiles are there, and close"
    assert any(labelled(frame, BRASS) for frame in frames)
    with av.open(str(tmp_path / "film.mp4")) as film:
        (stream,) = film.streams
        assert (stream.codec_context.name, stream.pix_fmt) == ("h264", "yuv420p")
    content = (tmp_path / "film.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_highlights_keep_the_scores_fouls_and_round_ends(archive):
    hands = "1 shows 0-0 1-0 1-1 2-0 2-1\n2 shows 6-6 6-5 6-4 6-2 6-1 4-4\n"
    replay = archive.replay(archive.import_record(RECORD + hands).id)
    assert [each.caption.tone for each in storyboard(replay, True)] == ["scoring", "foul", "result"]
    assert len(storyboard(replay, False)) == 7


def test_a_game_with_no_video_gets_a_film_of_its_photos_or_its_drawing(cli, archive, tmp_path):
    game = archive.import_record(RECORD).id
    with archive.database.writing() as connection:
        connection.execute(
            "INSERT INTO pictures SELECT NULL, number, 2, ? FROM games", (encode_jpeg(grey(150)),)
        )
    frames, _ = exported(cli, tmp_path, tmp_path / "film.mp4", game, "--highlights")
    score, foul = (next(frame for frame in frames if labelled(frame, tone)) for tone in (BRASS, RED))
    assert stage(score)[280, 640].tolist() == pytest.approx([150] * 3, abs=5)
    assert (np.abs(stage(foul).astype(int) - RED).max(axis=2) < 30).sum() > 500, "the fouled tile is ringed"


def test_a_name_that_no_font_has_is_not_drawn_as_boxes():
    lettering = Lettering(["Zoë × 2 − 1 ÷ ’"])
    assert lettering.can_draw("Zoë × 2 − 1 ÷ ’") and not lettering.can_draw("\u0378")


def test_a_film_never_takes_the_place_of_the_games_own_video(cli, refereed):
    status, _, err = cli("export", "-o", refereed / "game.mp4", "--data-dir", refereed / "data")
    assert status == 2 and "refereed from" in err
    assert (refereed / "game.mp4").read_bytes() == filmed_game()[0]


@pytest.mark.parametrize(
    ("record", "options", "cause"),
    [
        (RECORD, ["--format", "mp4"], "-o film.mp4"),
        (RECORD, ["--highlights"], "--format mp4"),
        (RECORD, ["-o", "nowhere/film.mp4"], "cannot be written"),
        ('[Variant "block"]\n1 6-3\n', ["-o", "film.mp4", "--highlights"], "no scores, fouls or round ends"),
    ],
)
def test_a_film_that_cannot_be_made_leaves_nothing(
    cli, archive, tmp_path, monkeypatch, record, options, cause
):
    monkeypatch.chdir(tmp_path)
    archive.import_record(record)
    status, _, err = cli("export", "--data-dir", archive.folder, *options)
    assert status == 2 and cause in err
    assert [each.name for each in tmp_path.iterdir()] == ["data"]


def test_a_cut_off_film_is_refereed_as_far_as_it_goes_and_its_copy_outlives_it(cli, archive, tmp_path):
    film = cut_off(game_file(tmp_path), 0.8)
    status, out, err = cli("referee", film, *GAME, "--data-dir", archive.folder, "--keep-video")
    assert status == 2 and "cut off after" in err and "Ben plays 4-3" in out and "4-1" not in out
    film.unlink()
    (clip,) = archive.videos.clips(game := archive.full_id("last"))
    assert VideoFile(clip.path).seconds == pytest.approx(clip.seconds, abs=0.1)
    archive.delete(game)
    assert not clip.path.exists()


def test_a_film_that_has_been_moved_is_missed_aloud_and_never_deleted(cli, refereed, tmp_path):
    shutil.copytree(refereed / "data", tmp_path / "data")
    moved = (refereed / "game.mp4").rename(refereed / "moved.mp4")
    try:
        frames, err = exported(cli, tmp_path, tmp_path / "film.mp4", "--highlights")
    finally:
        moved.rename(refereed / "game.mp4")
    assert "moved or changed" in err and labelled(frames[-1], BRASS)
    with Archive(tmp_path / "data") as archive:
        archive.delete(archive.full_id("last"))
    assert (refereed / "game.mp4").exists()


def test_the_copy_of_a_phones_film_is_upright_and_ordinary_and_silent(archive, tmp_path):
    game, pictures = archive.import_record(RECORD).id, [grey(191, (160, 90))] * 3
    film = write_video(tmp_path / "a.mp4", pictures, times=[0, 0.1, 2], degrees=90, hdr=HLG, sound_seconds=3)
    archive.videos.refer_to(game, film, 0, 3)
    copy_films(archive.videos, game, lambda share: None)
    (clip,) = archive.videos.clips(game)
    frames = list(VideoFile(clip.path).frames())
    assert [frame.at for frame in frames] == pytest.approx([0, 0.1, 2])
    assert frames[0].size == (90, 160) and frames[0].picture.mean() == pytest.approx(237, abs=8)
    with av.open(str(clip.path)) as copy:
        assert [stream.type for stream in copy.streams] == ["video"]

import numpy as np
import pytest

from referee.values import InputError
from tests.vision.sources.camera_server import grey
from tests.vision.sources.clips import HLG, PQ, cut_off, trimmed, write_video
from vision.sources.video import VideoFile

NOISE = np.random.default_rng(0).integers(0, 255, (60, 48, 64, 3), np.uint8)
INDEX_FIRST = {"movflags": "faststart"}


def whole(path):
    video = VideoFile(path)
    frames = list(video.frames())
    video.check_whole()
    return frames


def test_a_video_runs_on_its_own_clock(tmp_path):
    path = write_video(tmp_path / "a.mp4", [grey(50)] * 5, rate=20).rename(tmp_path / "mesa ñ %d.mp4")
    video = VideoFile(path)
    assert [frame.at for frame in video.frames(0.09)] == pytest.approx([0, 0.1, 0.2])
    assert video.share_played(0.2) == pytest.approx(0.8)
    video.check_whole()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", None, "no file"),
        ("a.mp4", b"", "empty"),
        ("a.mp4", b"not a video", "not a video"),
        ("a.txt", b"some words\n" * 500, "not a video"),
        ("a.mp4", b"ffconcat version 1.0\nfile other.mp4\n", "not a video"),
    ],
    ids=["missing", "empty", "junk", "text", "playlist"],
)
def test_an_unusable_video_is_named_and_ffmpeg_stays_quiet(tmp_path, capfd, name, content, cause):
    write_video(tmp_path / "other.mp4", [grey(50)] * 2)
    capfd.readouterr()
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause) as refusal:
        VideoFile(tmp_path / name)
    assert name in str(refusal.value)
    assert capfd.readouterr() == ("", "")


def test_a_clip_that_was_trimmed_without_re_encoding_is_whole_and_starts_at_the_cut(tmp_path):
    source = write_video(tmp_path / "a.mp4", [grey(4 * index) for index in range(50)])
    frames = whole(trimmed(source, tmp_path / "b.mp4", start=2.5))
    assert [frame.at for frame in frames] == pytest.approx(np.arange(25) / 10)
    assert np.array_equal(frames[0].picture, whole(source)[25].picture)


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4", "a.ts"])
def test_a_clip_whose_sound_outlasts_its_picture_is_whole(tmp_path, name):
    assert len(whole(write_video(tmp_path / name, NOISE[:20], sound_seconds=6))) == 20


@pytest.mark.parametrize("degrees", [90, 180, -90])
def test_rotation_is_honoured(tmp_path, degrees):
    picture = grey(20, (640, 360))
    picture[:100, :200] = 230
    (frame,) = whole(write_video(tmp_path / "a.mp4", [picture], degrees=degrees))
    upright = np.rot90(picture, degrees // 90)
    assert frame.size == upright.shape[1::-1]
    assert np.abs(frame.picture.astype(int) - upright).mean() < 3
    assert np.abs(frame.thumbnail.astype(int) - upright[::2, ::2]).mean() < 3


@pytest.mark.parametrize(("curve", "grey_card", "paper"), [(HLG, 0.38, 0.75), (PQ, 0.38, 0.58)])
def test_hdr_comes_out_in_ordinary_levels(tmp_path, curve, grey_card, paper):
    """The signal levels are those of ITU-R BT.2408."""
    pictures = [grey(round(255 * level), (640, 360)) for level in (0, grey_card, paper)]
    frames = whole(write_video(tmp_path / "a.mp4", pictures, hdr=curve))
    for seen in ([each.picture.mean() for each in frames], [each.thumbnail.mean() for each in frames]):
        assert seen == pytest.approx([0, 110, 237], abs=8)


def test_a_variable_rate_keeps_each_frames_time(tmp_path):
    times = [0, 0.03, 0.07, 0.5, 3.0, 3.02, 3.1]
    frames = whole(write_video(tmp_path / "a.mp4", NOISE[:7], times=times))
    assert [frame.at for frame in frames] == pytest.approx(times)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", INDEX_FIRST),
        ("a.mp4", {"movflags": "frag_keyframe+empty_moov"}),
        ("a.avi", {}),
        ("a.mkv", {}),
    ],
)
def test_a_cut_off_video_plays_as_far_as_it_goes_and_says_so(tmp_path, name, options):
    video = VideoFile(cut_off(write_video(tmp_path / name, NOISE, options=options), 0.7))
    assert 30 < len(list(video.frames())) < 50
    with pytest.raises(InputError, match=r"cut off after [34] "):
        video.check_whole()


def test_a_download_whose_end_is_still_blank_is_cut_off(tmp_path):
    path = write_video(tmp_path / "a.mp4", NOISE, options=INDEX_FIRST)
    size = path.stat().st_size
    path.write_bytes(path.read_bytes()[: size // 2].ljust(size, b"\0"))
    with pytest.raises(InputError, match="of its 6 seconds"):
        whole(path)


def test_a_video_that_lost_its_index_is_refused(tmp_path):
    with pytest.raises(InputError, match="cut off before its index"):
        VideoFile(cut_off(write_video(tmp_path / "a.mp4", NOISE)))


def test_skipping_goes_to_the_key_frame_before(tmp_path):
    video = VideoFile(write_video(tmp_path / "a.mp4", [grey(50)] * 70))
    video.skip_to(4.5)
    assert next(video.frames()).at == pytest.approx(3)

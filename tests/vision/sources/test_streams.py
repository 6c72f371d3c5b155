import re
import socket
from contextlib import ExitStack, closing

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.values import InputError
from tests.vision.sources.camera_server import CameraServer, eventually, grey
from tests.vision.sources.clips import write_video
from vision.photos import encode_jpeg
from vision.sources import feed, newest, open_source
from vision.sources.multipart import split_jpegs
from vision.sources.streams import Address


@pytest.fixture
def camera():
    server = CameraServer()
    yield server
    server.stop()


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(feed, "STALL_SECONDS", 0.5)
    with ExitStack() as stack:
        yield lambda text: stack.enter_context(closing(open_source(text)))


def shows(source, level):
    return eventually(
        lambda: (frame := source.read(0.05)) and abs(frame.picture.mean() - level) < 4 and frame
    )


def capture_processes():
    def is_capture(process):
        try:
            return "serve_parent" in " ".join(process.cmdline())
        except psutil.Error:
            return False

    return [child for child in psutil.Process().children() if is_capture(child)]


@pytest.mark.parametrize("path", ["/video", "/still"])
def test_a_network_camera_gives_its_pictures(camera, opened, path):
    source = opened(camera.url(path))
    assert shows(source, 100).size == (160, 120)
    camera.picture = grey(200)
    shows(source, 200)


def test_a_stalled_stream_is_dropped_and_catches_up_when_it_returns(camera, opened):
    source = opened(camera.url())
    first = shows(source, 100)
    camera.flowing.clear()
    assert "sends no picture" in eventually(lambda: source.trouble)
    eventually(lambda: camera.connections > 1)
    camera.picture = grey(200)
    camera.flowing.set()
    assert shows(source, 200).at > first.at
    eventually(lambda: source.trouble is None)


def test_a_frozen_stream_is_lost_until_its_picture_changes(camera, opened, monkeypatch):
    monkeypatch.setattr(newest, "FROZEN_SECONDS", 0.2)
    camera.frozen = True
    source = opened(camera.url())
    assert "very same picture" in eventually(lambda: source.trouble)
    source.read(0)
    assert source.read(0.1) is None
    camera.frozen = False
    shows(source, 100)


@pytest.mark.parametrize("typed", ["s3cr@t/#?", "s3cr%40t%2F%23%3F"])
def test_a_password_is_sent_to_the_camera_however_it_was_typed(camera, opened, typed):
    camera.login = "ana:s3cr@t/#?"
    shows(opened(camera.url(login=f"ana:{typed}@")), 100)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/video", "refuses the user name"), ("/nothing?pwd=hunter2", "404"), ("/page", "web page")],
)
def test_trouble_is_explained_without_the_password(camera, opened, caplog, path, cause):
    camera.login = "ana:other" if path == "/video" else None
    source = opened(camera.url(path, "ana:hunter2@"))
    assert cause in eventually(lambda: source.trouble)
    eventually(lambda: caplog.text)
    assert "hunter2" not in source.name + source.trouble + caplog.text


@pytest.mark.parametrize("algorithm", ["MD5", "md5", "SHA-256"])
def test_a_digest_is_answered(camera, opened, algorithm):
    camera.login, camera.digest = "ana:hunter2", algorithm
    shows(opened(camera.url(login="ana:hunter2@")), 100)


@pytest.mark.parametrize("login", ["ana@", "ana:{DOMINOREF_CAMERA_PASSWORD}@"])
def test_a_password_can_come_from_the_environment(camera, opened, monkeypatch, login):
    monkeypatch.setenv("DOMINOREF_CAMERA_PASSWORD", "s3%41@t/#?")
    camera.login = "ana:s3%41@t/#?"
    shows(opened(camera.url(login=login)), 100)


def test_a_variable_can_stand_in_a_query_and_must_be_set(monkeypatch):
    monkeypatch.setenv("DOMINOREF_PORCH", "a&b")
    assert Address.parse("http://cam/v?pwd={DOMINOREF_PORCH}").path == "/v?pwd=a%26b"
    with pytest.raises(InputError, match="DOMINOREF_ATTIC, which is not set"):
        Address.parse("http://cam/v?pwd={DOMINOREF_ATTIC}")


def test_a_wrong_password_is_not_tried_until_the_camera_locks(camera, opened, monkeypatch):
    monkeypatch.setattr(feed, "REFUSED_RETRY_SECONDS", (0.05, 60))
    camera.login = "ana:other"
    source = opened(camera.url(login="ana:hunter2@"))
    eventually(lambda: camera.wrong_logins == 2)
    assert source.read(0.8) is None and camera.wrong_logins == 2


def test_an_rtsp_camera_that_refuses_the_password_is_understood(opened):
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = opened(f"rtsp://ana:hunter2@127.0.0.1:{server.getsockname()[1]}/1")
        with server.accept()[0] as client:
            while request := client.recv(4096):
                number = re.search(rb"CSeq: \d+", request)[0]
                client.sendall(b"RTSP/1.0 401 No\r\n%b\r\nWWW-Authenticate: Basic realm=x\r\n\r\n" % number)
        assert "refuses the user name" in eventually(lambda: source.trouble)


def test_other_formats_go_through_ffmpeg(camera, opened, tmp_path):
    camera.file = write_video(tmp_path / "a.avi", [grey(60)] * 30).read_bytes()
    assert shows(opened(camera.url("/file")), 60).size == (160, 120)


def test_ffmpeg_keeps_a_password_to_itself_and_is_killed_however_it_hangs(opened, capfd):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        source = opened(f"rtsp://ana:hunter2@127.0.0.1:{silent.getsockname()[1]}/hunter2")
        with silent.accept()[0]:
            (process,) = capture_processes()
            assert "hunter2" not in str(process.cmdline()) + str(process.environ())
            source.close()
            eventually(lambda: not capture_processes())
    assert "hunter2" not in "".join(capfd.readouterr()) + source.name


@pytest.mark.parametrize(
    ("url", "label", "sent"),
    [
        ("RTSP://a:p@ss@cam:554/1", "rtsp://cam:554", "rtsp://a:p%40ss@cam:554/1"),
        ("http://cam/v?user=a&pwd=p@ss", "http://cam", "http://cam/v?user=a&pwd=p@ss"),
        ("rtsp://[::1]:8554/mesa ñ", "rtsp://[::1]:8554", "rtsp://[::1]:8554/mesa%20%C3%B1"),
    ],
)
def test_only_the_host_of_an_address_is_shown(url, label, sent):
    address = Address.parse(url)
    assert (address.label, address.with_login) == (label, sent)
    assert "p@ss" not in repr(address)


@pytest.mark.parametrize(
    "text",
    ["ftp://a:hunter2@cam", "rtsp://a:hunter2@", "http://a:hunter2@cam:port", "a:hunter2@cam/1", "http://"],
)
def test_a_bad_address_is_refused_without_repeating_it(text):
    with pytest.raises(InputError) as refusal:
        open_source(text)
    assert "hunter2" not in str(refusal.value)


def with_preview(jpeg):
    preview = encode_jpeg(grey(0, (16, 16)))
    return jpeg[:2] + b"\xff\xe1" + (len(preview) + 2).to_bytes(2) + preview + jpeg[2:]


@given(st.integers(1, 3000))
def test_jpegs_are_cut_out_whatever_the_chunks_and_a_torn_one_is_dropped(size):
    whole = [encode_jpeg(grey(40)), with_preview(encode_jpeg(grey(80))), encode_jpeg(grey(120))]
    stream = b"\r\n--x\r\n\r\n".join([b"", whole[0], whole[0][:-20], *whole[1:]])
    assert list(split_jpegs(stream[at : at + size] for at in range(0, len(stream), size))) == whole


@given(st.lists(st.sampled_from([b"\xff\xd8\xff", b"\xff\xd9", b"\xff\xda", b"\xff", b"\0\0", b"\xe0\0\2"])))
def test_noise_never_hangs_the_splitter(chunks):
    assert all(jpeg.endswith(b"\xff\xd9") for jpeg in split_jpegs(chunks))

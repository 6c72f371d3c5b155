"""A live camera, the real reader and a real table."""

import threading
from contextlib import ExitStack, closing
from queue import Queue

import pytest

from dominoref.wiring import LiveCamera, cameras
from referee.live import Status, Table
from referee.values import InputError
from referee.variants import make_variant
from tests.vision.sources.camera_server import CameraServer, eventually
from vision.drawing.stage import Laid, Stage
from vision.photos import decode_photo, encode_jpeg
from vision.reader import Reader
from vision.sources import Frame, feed, open_source
from vision.sources.jpeg import JpegFrame

STAGE = Stage.plain((640, 360), 36)
LAID = [Laid((6, 4), ((-2, 0), (-1, 0))), Laid((4, 2), ((0, 0), (1, 0))), Laid((2, 5), ((2, 0), (3, 0)))]


class Slides:
    """A source that the test turns by hand: `show` returns when the camera has dealt with the frames."""

    name = "slides"

    def __init__(self):
        self._frames, self._at, self._taken = Queue(), 0.0, False
        self.closed = threading.Event()

    def show(self, laid):
        picture = STAGE.draw(laid)
        for _ in range(9):  # A lead that no hand laid waits for four views.
            self._at += 0.2
            self._frames.put(Frame(picture, self._at))
        eventually(lambda: not self._frames.unfinished_tasks)

    def read(self, timeout):
        if self._taken:
            self._frames.task_done()
        self._taken = not self._frames.empty()
        if not self._taken:
            self.closed.wait(0.01)
        return self._frames.get() if self._taken else None

    def close(self):
        self.closed.set()


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def table(stack):
    return stack.enter_context(Table())


def watch(stack, source, table, **options):
    camera = stack.enter_context(closing(LiveCamera(source, **options)))
    camera.attach(table)
    return camera


def start(table, name="block"):
    table.start(make_variant(name, {"draws": "untold"}), 2)


def plays(table):
    return [str(entry.ruling.tile) for entry in table.state.now.laid]


def test_advice_and_the_picture_are_there_before_any_game(stack, table):
    source = Slides()
    camera = watch(stack, source, table)
    assert camera.jpeg() is None
    source.show([])
    assert table.view().camera.advice and table.view().status is Status.WATCHING
    assert decode_photo(camera.jpeg(320), "picture").shape == (180, 320, 3)
    assert camera.jpeg(320) is camera.jpeg(320)


def test_a_tile_that_was_there_before_the_game_began_is_its_lead(stack, table):
    source = Slides()
    watch(stack, source, table)
    source.show(LAID[:1])
    start(table)
    source.show(LAID[:1])
    source.show(LAID[:2])
    assert plays(table) == ["6-4", "4-2"]


def test_each_game_is_read_with_its_own_set(stack, table):
    source, sets = Slides(), []
    watch(stack, source, table, reader_for=lambda tile_set: sets.append(tile_set) or Reader(tile_set, 1))
    for name in ("block", "mathable"):
        start(table, name)
        source.show([])
    assert [each and each.name for each in sets] == [None, "double-six", "mathable"]


def test_a_camera_moves_from_one_table_to_another(stack, table):
    source, other = Slides(), stack.enter_context(Table())
    start(table)
    start(other)
    camera = watch(stack, source, table)
    camera.attach(other)
    source.show(LAID[:1])
    assert (table.view().status, plays(table), plays(other)) == (Status.NO_CAMERA, [], ["6-4"])
    camera.close()
    assert source.closed.is_set() and camera.table is None


def test_a_fault_costs_a_reading_and_not_the_game(stack, table, monkeypatch, caplog):
    source, read = Slides(), Reader.read

    def fail_once(self, picture):
        monkeypatch.setattr(Reader, "read", read)
        raise RuntimeError("out of order")

    monkeypatch.setattr(cameras, "AFTER_FAULT_SECONDS", 0)
    monkeypatch.setattr(Reader, "read", fail_once)
    start(table)
    watch(stack, source, table)
    source.show(LAID[:1])
    assert plays(table) == ["6-4"] and "out of order" in caplog.text


def test_a_reader_that_will_not_load_is_shown_as_lost_and_tried_again(stack, table, monkeypatch):
    source, broken = Slides(), threading.Event()

    def reader_for(tile_set):
        if broken.is_set():
            raise InputError("The model is missing.")
        return Reader(tile_set, 1)

    monkeypatch.setattr(cameras, "AFTER_FAULT_SECONDS", 0.05)
    watch(stack, source, table, reader_for=reader_for)
    broken.set()
    start(table)
    source.show([])
    assert table.view().status is Status.CAMERA_LOST
    broken.clear()
    source.show(LAID[:1])
    assert (plays(table), table.view().status) == (["6-4"], Status.WATCHING)


def test_frames_that_do_not_decode_are_no_picture(stack, table, monkeypatch):
    monkeypatch.setattr(cameras, "LOST_SECONDS", 0.5)
    monkeypatch.setattr("cv2.imdecode", lambda *_: None)
    source, jpeg = Slides(), encode_jpeg(STAGE.draw([]))
    source.read = lambda timeout: None if source.closed.wait(0.01) else JpegFrame(jpeg, 0)
    camera = watch(stack, source, table)
    eventually(lambda: table.view().status is Status.CAMERA_LOST)
    assert camera.jpeg() is None


def test_a_stalled_stream_is_shown_as_lost_and_the_moves_made_meanwhile_are_found(stack, table, monkeypatch):
    for module, name in ((cameras, "LOST_SECONDS"), (feed, "STALL_SECONDS"), (feed, "RETRY_SECONDS")):
        monkeypatch.setattr(module, name, 0.5)
    server = CameraServer()
    stack.callback(server.stop)
    server.picture = STAGE.draw(LAID[:1])
    start(table)
    watch(stack, open_source(server.url()), table)
    eventually(lambda: plays(table))
    server.flowing.clear()
    eventually(lambda: table.view().status is Status.CAMERA_LOST)
    server.picture = STAGE.draw(LAID)
    server.flowing.set()
    eventually(lambda: plays(table) == ["6-4", "4-2", "5-2"] and table.view().status is Status.WATCHING)


def test_a_folder_as_a_camera_starts_again_with_the_game(stack, table, tmp_path, monkeypatch):
    monkeypatch.setattr("vision.sources.playback.PHOTO_SECONDS", 0.2)
    for count in (1, 2):
        (tmp_path / f"{count}.jpg").write_bytes(encode_jpeg(STAGE.draw(LAID[:count])))
    watch(stack, open_source(str(tmp_path)), table)
    eventually(lambda: table.state.snapshot and table.state.snapshot.photo == "2.jpg")
    start(table)
    eventually(lambda: len(plays(table)) == 2)
    assert [entry.seen.photo for entry in table.state.now.laid] == ["1.jpg", "2.jpg"]


def test_no_more_tables_track_at_once_than_there_are_cores(stack, monkeypatch):
    monkeypatch.setattr(cameras, "_CORES", threading.Semaphore(1))
    entered, go_on = [], threading.Event()

    def see(tracker, frame):
        entered.append(cameras._CORES.acquire(blocking=False))
        go_on.wait()

    monkeypatch.setattr(cameras.Tracker, "see", see)
    frame = Frame(STAGE.draw([]), 0.0)
    lookouts = [cameras.Lookout(stack.enter_context(Table())) for _ in range(3)]
    threads = [threading.Thread(target=each.see, args=[frame]) for each in lookouts]
    for thread in threads:
        thread.start()
    eventually(lambda: entered)
    waiting = len(threads) - len(entered)
    go_on.set()
    for thread in threads:
        thread.join()
    assert (waiting, entered) == (2, [False] * 3)

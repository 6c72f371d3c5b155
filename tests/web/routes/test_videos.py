"""Uploads, jobs and clips, with real worker processes."""

import shutil
import time
from collections import namedtuple

import pytest

from tests.dominoref.video.filmed import filmed_game, game_file
from tests.vision.sources.camera_server import grey
from vision.photos import encode_jpeg

RECORD = '[Variant "all-fives"]\n1 6-3\n2 3-4\n'


def announce(server, size, **fields):
    return server.api.post(
        "/uploads", json={"bytes": size, "name": "IMG_7.MOV", "variant": "all-fives"} | fields
    )


def upload(server, content):
    job = announce(server, len(content)).json()
    return server.api.put(f"/jobs/{job['id']}/file", content=content).json()


def until(server, job, condition=lambda job: job["state"] in ("done", "failed")):
    deadline = time.monotonic() + 120
    while not condition(job := server.api.get(f"/jobs/{job['id']}").json()):
        assert time.monotonic() < deadline, job
        time.sleep(0.05)
    return job


def files(server):
    return [each for each in server.club.archive.videos.folder.rglob("*") if each.is_file()]


def test_a_cut_off_upload_is_refereed_and_only_its_small_copy_is_kept(server):
    content = filmed_game()[0]
    job = until(server, upload(server, content[: len(content) * 8 // 10]))
    (game,), (warning,) = job["games"], job["warnings"]
    assert "'IMG_7.MOV' is cut off" in warning
    video = server.api.get(f"/games/{game}/video").json()
    assert (len(video["moves"]), video["outside"], len(files(server))) == (2, None, 1)
    part = server.api.get(f"/games/{game}/video/{video['clips'][0]['id']}", headers={"Range": "bytes=4-7"})
    assert (part.status_code, part.content) == (206, b"ftyp")

    server.api.delete(f"/games/{game}/video")
    assert not files(server) and server.api.get(f"/games/{game}").status_code == 200


def test_a_cancelled_job_leaves_no_game_and_no_file(server):
    job = until(server, upload(server, filmed_game()[0]), lambda job: job["progress"] > 0)
    server.command("new-game", variant="block")
    assert server.api.delete(f"/jobs/{job['id']}").status_code == 204
    assert [game["variant"] for game in server.api.get("/games").json()["games"]] == ["block"]
    assert not files(server) and server.api.get("/jobs").json() == {"jobs": []}


def test_a_file_that_is_no_video_fails_by_its_own_name(server):
    failure = until(server, upload(server, b"just words"))["failure"]
    assert failure.startswith("The file 'IMG_7.MOV' is not a video")
    assert not files(server) and server.api.get("/games").json()["total"] == 0


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"bytes": 65 * 10**9}, "64 GB"), ({"variant": "blok"}, "block"), ({"players": ["A"]}, "players")],
)
def test_an_upload_is_refused_before_it_is_sent(server, fields, cause):
    assert cause in announce(server, 10, **fields).json()["error"]["message"]


def test_uploads_that_the_disk_has_no_room_for_are_refused(server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(10**9))
    assert [announce(server, 5 * 10**8).status_code for _ in range(2)] == [202, 507]


@pytest.mark.parametrize("sent", [9, 11])
def test_an_upload_of_another_size_than_was_announced_is_dropped(server, sent):
    job = announce(server, 10).json()
    assert server.api.put(f"/jobs/{job['id']}/file", content=bytes(sent)).status_code == 422
    assert not files(server) and server.api.get("/jobs").json() == {"jobs": []}


def test_a_film_goes_with_its_game(server):
    game = server.api.post("/games", content=RECORD).json()["id"]
    job = server.api.post(f"/games/{game}/film", json={"highlights": True}).json()
    assert server.api.post(f"/games/{game}/film", json={"highlights": True}).json()["id"] == job["id"]
    until(server, job)
    assert server.api.get(f"/jobs/{job['id']}/file").content[4:8] == b"ftyp"
    server.api.delete(f"/games/{game}")
    assert not files(server) and server.api.get(f"/jobs/{job['id']}/file").status_code == 404


def test_a_persons_own_film_is_never_sent_and_is_copied_only_within_the_cap(server, tmp_path):
    game, videos = server.api.post("/games", content=RECORD).json()["id"], server.club.archive.videos
    videos.refer_to(game, game_file(tmp_path), 0, 1)
    server.api.put("/storage/video", json={"cap_megabytes": 0})
    video = server.api.get(f"/games/{game}/video").json()
    assert (video["clips"], video["outside"]) == ([], {"name": "game.mp4", "is_there": True, "fits": False})
    assert server.api.get(f"/games/{game}/video/{videos.clips(game)[0].id}").status_code == 404
    assert "raise the cap" in until(server, server.api.post(f"/games/{game}/video").json())["failure"]
    assert not files(server) and len(videos.clips(game)) == 1


def test_the_phone_and_every_watcher_are_told_of_a_recording_which_ends_with_the_camera(start_server):
    server = start_server(cameras=["phone"])
    phone, watcher = server.remote("camera"), server.remote("watch")

    def told():
        reply = phone.post("/cameras/1/frames", content=encode_jpeg(grey(90)))
        table, about = watcher.get("/tables/1").json(), watcher.get("/server").json()
        return "X-Recording" in reply.headers, table["recording"], about["recording"]

    assert told() == (False, False, [])
    server.api.put("/tables/1/recording", json={"on": True})
    assert told() == (True, True, ["1"])
    server.api.put("/tables/1/camera", json={"camera": None})
    assert told() == (False, False, [])

"""Cameras and tables across a restart."""

from contextlib import closing

import numpy as np
import pytest

from referee.live.commands import NewGame
from referee.records.archive import Archive
from tests.referee.live.tapping import lay
from vision.photos import encode_jpeg
from web.club import Club


class NamedCamera:
    table = None

    def __init__(self, name):
        self.name = name

    def attach(self, table):
        self.table = table

    def detach(self):
        self.table = None


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path) as opened:
        yield opened


def test_a_moved_camera_stays_where_it_was_put_however_the_cameras_are_ordered(archive):
    with closing(Club(archive, "123", [NamedCamera("left"), NamedCamera("right")])) as club:
        club.choose_camera("3", "1")
        club.choose_camera("1", "2")
    cameras = [NamedCamera("new"), NamedCamera("right"), NamedCamera("left")]
    with closing(Club(archive, "123", cameras)):
        assert [camera.table.id for camera in cameras] == ["2", "1", "3"]


def test_a_video_is_not_played_into_the_game_that_it_already_played(archive, start_server, tmp_path):
    with closing(Club(archive, "1")) as club:
        club.table("1").apply(NewGame(variant="block", players=("Ana", "Ben")))
        lay(club.table("1"), "6-6")
    photos = tmp_path / "photos"
    photos.mkdir()
    (photos / "1.jpg").write_bytes(encode_jpeg(np.zeros((90, 160, 3), np.uint8)))
    server = start_server(archive.folder, cameras=[str(photos)])
    game = server.api.get("/tables/1").json()["game"]
    assert (game["moves"], game["setup"]["players"]) == ([], ["Ana", "Ben"])
    assert sorted(each.moves for each in archive.games().games) == [0, 1]

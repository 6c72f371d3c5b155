import numpy as np
import pytest

from referee.messages import Message
from referee.records.errors import InUseError
from tests.vision.reader.tables import block, stage, with_a_fist
from vision.drawing.stage import Laid, Stage
from vision.photos import decode_photo, encode_jpeg
from web.phones import HANDOVER_SECONDS, Phone

GREEN_FRAME = encode_jpeg(np.full((240, 320, 3), (0, 160, 0), np.uint8))


def cameras_by_table(reply):
    return {each["table"]: each["id"] for each in reply.json()["cameras"]}


def test_a_frame_from_a_phone_becomes_its_table_s_picture(start_server):
    server = start_server(cameras=["phone", "phone"])
    assert server.remote("camera").post("/cameras/2/frames", content=GREEN_FRAME).status_code == 204
    picture = decode_photo(server.picture("2", width=160), "the reply")
    assert picture.shape == (120, 160, 3)
    assert np.abs(picture[60, 80].astype(int) - (0, 160, 0)).max() < 8
    assert server.api.get("/tables/1/picture").status_code == 404


def test_only_a_jpeg_is_taken_and_only_for_a_phone(start_server):
    server = start_server(cameras=["phone"])
    assert server.api.post("/cameras/1/frames", content=b"<svg/>").status_code == 422
    assert server.api.post("/cameras/2/frames", content=GREEN_FRAME).status_code == 404


def test_a_second_phone_waits_until_the_first_has_gone_quiet():
    now, taken = 0.0, []
    phone = Phone(taken.append, lambda: now)
    phone.receive("first", b"1")
    with pytest.raises(InUseError):
        phone.receive("second", b"2")
    now = HANDOVER_SECONDS
    phone.receive("second", b"3")
    assert taken == [b"1", b"3"]


def test_a_camera_moves_between_tables(start_server):
    server = start_server(cameras=["phone"], tables=2)
    assert cameras_by_table(server.api.get("/cameras")) == {"1": "1"}
    assert cameras_by_table(server.api.put("/tables/2/camera", json={"camera": "1"})) == {"2": "1"}
    assert server.api.get("/tables/1").json()["status"] == "no-camera"
    assert server.api.delete("/tables/2").status_code == 409
    assert cameras_by_table(server.api.put("/tables/2/camera", json={"camera": None})) == {None: "1"}
    assert server.api.delete("/tables/2").status_code == 204


def test_a_request_cannot_name_a_source_of_its_own(server, tmp_path):
    (tmp_path / "1.jpg").write_bytes(GREEN_FRAME)
    for source in (str(tmp_path), f"{server.url}/docs", "phone", ""):
        assert server.api.put("/tables/1/camera", json={"camera": source}).status_code == 404
    assert server.api.get("/tables/1").json()["status"] == "no-camera"


def test_a_question_has_its_crop(server):
    server.command("new-game", variant="block")
    with server.club.table("1").writing() as writer:
        question = writer.ask("tile", Message.literal("Which?"), choices=[], crop=GREEN_FRAME)
    assert server.api.get(f"/tables/1/questions/{question}/crop").content == GREEN_FRAME
    assert server.api.get(f"/tables/1/questions/{question + 1}/crop").status_code == 404


def test_a_hand_is_counted_from_a_photo(server):
    before = server.command("new-game", variant="block")
    hand = [Laid(faces, ((x, -0.5), (x, 0.5))) for x, faces in ((-2, (4, 6)), (0, (2, 0)), (2, (5, 5)))]
    photo = encode_jpeg(Stage.plain((640, 480), 60.0).draw(hand))
    counted = server.api.post("/tables/1/hand-photo", content=photo).json()
    assert ([each["tile"] for each in counted["tiles"]], counted["pips"]) == (["6-4", "2-0", "5-5"], 22)
    assert server.api.get("/tables/1").json() == before


@pytest.mark.parametrize("layout", [[], [(6, 6), (6, 1), (1, 3)]])
def test_a_hand_that_is_held_up_is_counted_without_the_layout_behind_it(server, layout):
    server.command("new-game", variant="block")
    photo = with_a_fist(stage((1200, 900), half=40, tilt=30), block(layout), [(4, 6), (2, 0), (5, 5)])
    counted = server.api.post("/tables/1/hand-photo", content=encode_jpeg(photo)).json()
    assert (counted["pips"], counted["advice"]) == (22, [])


def test_a_photo_of_nothing_gets_advice_and_a_file_that_is_no_photo_is_refused(server):
    empty = server.api.post("/tables/1/hand-photo", content=GREEN_FRAME).json()
    assert (empty["tiles"], empty["pips"]) == ([], 0)
    assert empty["advice"]
    for content in (b"", b"not a photo", GREEN_FRAME[:200]):
        assert server.api.post("/tables/1/hand-photo", content=content).status_code == 422

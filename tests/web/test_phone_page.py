"""The phone's page, driven with Chromium's fake camera."""

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import serious_faults
from vision.photos import decode_photo

COUNT_WAKE_LOCKS = """
    window.locks = [];
    navigator.wakeLock.request = async () => (locks.push({ released: false, release() {} }), locks.at(-1));
"""
AS_SAFARI = """
    navigator.wakeLock.request = async () => {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        return { released: false, release() {} };
    };
"""
AS_ANDROID = """
    HTMLCanvasElement.prototype.toBlob = () => {};
    const lenses = { selfie: "user", wide: "environment", main: "environment" };
    navigator.mediaDevices.enumerateDevices = async () => Object.entries(lenses).map(([deviceId, faces]) =>
        ({ kind: "videoinput", deviceId, getCapabilities: () => ({ facingMode: [faces] }) }));
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async ({ video }) => {
        const deviceId = video.deviceId?.exact ?? "wide";
        const stream = await open({ video: true });
        Object.assign(stream.getVideoTracks()[0], {
            getSettings: () => ({ deviceId }),
            getCapabilities: () => ({ focusMode: deviceId === "main" ? ["continuous"] : ["manual"] }),
        });
        return stream;
    };
"""
REFUSE_CAMERA = """
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
"""
LENS_IS = "(id) => preview.srcObject?.getVideoTracks()[0].getSettings().deviceId === id && !preview.paused"


@pytest.fixture
def server(start_server):
    return start_server(cameras=["phone"])


@pytest.fixture
def open_phone(open_page, server):
    def open_(**options):
        phone = {"remote": True, "ignore_https_errors": True}
        return open_page(server.link("camera"), viewport={"width": 390, "height": 760}, **phone | options)

    return open_


def test_it_streams_and_comes_back_after_a_restart(open_phone, server, start_server):
    page = open_phone()
    expect(page.get_by_role("status")).to_have_text("Sending to the referee")
    assert decode_photo(server.picture(), "the frame").shape == (1080, 1920, 3)

    server.stop()
    expect(page.get_by_role("status")).to_contain_text("Trying again")
    restarted = start_server(cameras=["phone"], port=server.port)
    expect(page.get_by_role("status")).to_have_text("Sending to the referee")
    assert restarted.picture()


def test_it_takes_back_the_wake_lock_and_the_camera_when_they_lapse(open_phone):
    page = open_phone()
    page.add_init_script(COUNT_WAKE_LOCKS)
    page.reload()
    page.wait_for_function("() => locks.length === 1 && preview.srcObject?.active")
    page.evaluate("() => { locks[0].released = true; preview.srcObject.getTracks()[0].stop(); }")
    page.wait_for_function("() => locks.length === 2 && preview.srcObject?.active")


def test_stop_lets_the_camera_go_and_a_renewed_token_needs_a_new_scan(open_phone, server):
    page = open_phone(locale="es-ES")
    status = page.get_by_role("status")
    expect(status).to_have_text("Enviando al árbitro")
    page.get_by_role("button", name="Detener").click()
    expect(status).to_contain_text("No se envía nada")
    assert page.evaluate("() => preview.srcObject") is None

    server.api.post("/access/camera/renew")
    page.get_by_role("button", name="Iniciar").click()
    expect(status).to_contain_text("ya no es válido")
    page.goto(server.link("camera"))
    expect(status).to_have_text("Enviando al árbitro")


def test_a_blocked_camera_says_what_to_do(open_phone):
    page = open_phone(locale="fr-FR")
    page.add_init_script(REFUSE_CAMERA)
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("La caméra est bloquée")
    assert serious_faults(page) == []


def test_a_tap_gets_the_wake_lock_that_safari_gives_no_other_way(open_phone):
    page = open_phone()
    page.add_init_script(AS_SAFARI)
    page.reload()
    page.get_by_text("may fall asleep").click()
    expect(page.get_by_text("may fall asleep")).to_be_hidden()


def test_a_lens_that_focuses_is_preferred_and_another_can_be_chosen_for_good(open_phone):
    page = open_phone()
    page.add_init_script(AS_ANDROID)
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Sending to the referee")
    page.wait_for_function(LENS_IS, arg="main")
    page.get_by_role("button", name="Other lens").click()
    page.wait_for_function(LENS_IS, arg="wide")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Sending to the referee")
    page.wait_for_function(LENS_IS, arg="wide")

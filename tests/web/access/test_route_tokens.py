"""Walk every route, and prove which token it needs."""

import re

import pytest
from starlette.routing import Mount, Route
from starlette.websockets import WebSocketDisconnect

from web.access.tokens import Role
from web.app import ROUTERS, create_app, create_phone_app
from web.routes.pages import PAGES
from web.site import Site

NEEDS = {
    "GET /server": "watch",
    "GET /variants": "watch",
    "POST /base-roll": "control",
    "GET /tables": "watch",
    "POST /tables": "control",
    "GET /tables/{table}": "watch",
    "DELETE /tables/{table}": "control",
    "POST /tables/{table}/commands": "control",
    "GET /tables/{table}/places": "watch",
    "GET /tables/{table}/moves": "watch",
    "GET /tables/{table}/display": "watch",
    "POST /tables/{table}/hand-photo": "control",
    "PUT /tables/{table}/camera": "control",
    "GET /tables/{table}/picture": "control",
    "GET /tables/{table}/questions/{question}/crop": "control",
    "GET /cameras": "control",
    "POST /cameras/{camera}/frames": "camera",
    "GET /games": "watch",
    "POST /games": "control",
    "GET /games/{game}": "watch",
    "DELETE /games/{game}": "control",
    "GET /games/{game}/export": "watch",
    "GET /games/{game}/pictures/{picture}": "control",
    "GET /players": "watch",
    "POST /tables/{table}/preview": "control",
    "GET /games/{game}/state": "control",
    "POST /games/{game}/commands": "control",
    "POST /games/{game}/preview": "control",
    "GET /games/{game}/places": "control",
    "GET /games/{game}/moves": "control",
    "POST /players/rename": "control",
    "GET /players/export": "watch",
    "GET /players/profile": "watch",
    "GET /event-names": "watch",
    "GET /tournaments": "watch",
    "POST /tournaments": "control",
    "GET /tournaments/{tournament}": "watch",
    "DELETE /tournaments/{tournament}": "control",
    "POST /tournaments/{tournament}/commands": "control",
    "GET /tournaments/{tournament}/next-round": "control",
    "GET /tournaments/{tournament}/export": "watch",
    "GET /hall": "watch",
    "POST /class": "control",
    "GET /class/report": "control",
    "GET /class/export": "control",
    "GET /backup": "control",
    "POST /restore": "control",
    "GET /storage": "control",
    "PUT /storage/pictures": "control",
    "PUT /tables/{table}/recording": "control",
    "GET /games/{game}/rounds/{round}": "watch",
    "GET /games/{game}/video": "control",
    "POST /games/{game}/video": "control",
    "DELETE /games/{game}/video": "control",
    "GET /games/{game}/video/{clip}": "control",
    "POST /games/{game}/film": "control",
    "POST /uploads": "control",
    "PUT /jobs/{job}/file": "control",
    "GET /jobs": "control",
    "GET /jobs/{job}": "control",
    "GET /jobs/{job}/file": "control",
    "DELETE /jobs/{job}": "control",
    "GET /storage/video": "control",
    "PUT /storage/video": "control",
    "GET /house-rules": "watch",
    "PUT /house-rules": "control",
    "DELETE /house-rules": "control",
    "GET /access": "control",
    "POST /access/{role}/renew": "control",
}
LET_IN = {"watch": {"watch", "control"}, "control": {"control"}, "camera": {"camera"}}


def status(client, route):
    method, path = route.split()
    client.app.state.site.gate.throttle._buckets.clear()  # The rates have tests of their own.
    return client.request(method, "/api/v1" + re.sub(r"\{\w+\}", "1", path)).status_code


def test_the_list_above_is_every_route_and_the_description_agrees(device, lan_site):
    routes = [route for router in ROUTERS for route in router.routes]
    served = {f"{method} {route.path}" for route in routes for method in getattr(route, "methods", ["WS"])}
    assert {each.replace("/api/v1", "") for each in served} == {*NEEDS, "WS /events"}

    paths = device().get("/openapi.json").json()["paths"]
    documented = {
        f"{method.upper()} {path.removeprefix('/api/v1')}": operation["x-token"]
        for path, methods in paths.items()
        for method, operation in methods.items()
    }
    assert documented == NEEDS

    public = {route.path for route in create_app(lan_site).routes if type(route) in (Route, Mount)}
    assert public == {*PAGES, "/favicon.ico", "/static", "/openapi.json", "/swagger", "/texts.js"}


def test_each_route_lets_in_only_its_own_token(device):
    clients = {role: device(role) for role in Role}
    stranger, guesser = device(), device()
    guesser.headers["Authorization"] = "Bearer " + "a" * 32
    for route, need in NEEDS.items():
        assert (status(stranger, route), status(guesser, route)) == (401, 401), route
        statuses = {role: status(client, route) for role, client in clients.items()}
        assert {role for role, each in statuses.items() if each != 403} == LET_IN[need], route
        assert 401 not in statuses.values(), route


@pytest.mark.parametrize("role", ["watch", "control"])
def test_the_stream_opens_for_a_page_token(device, role):
    with device(role).websocket_connect("ws://192.0.2.1:8660/api/v1/events") as socket:
        assert socket.receive_json() == {"type": "hello", "role": role, "tables": ["1"]}


@pytest.mark.parametrize("role", [None, "camera"])
def test_the_stream_tells_nothing_to_anybody_else(device, role):
    with (
        device(role).websocket_connect("ws://192.0.2.1:8660/api/v1/events") as socket,
        pytest.raises(WebSocketDisconnect) as closed,
    ):
        socket.receive_json()
    assert closed.value.code == 4401


def test_pages_need_no_token(device):
    for path in ("/docs", "/camera", "/static/css/base.css", "/openapi.json"):
        assert device().get(path).status_code == 200


def test_the_https_port_has_only_the_camera(device, lan_site):
    phone_app = create_phone_app(lan_site)
    reachable = {route for route in NEEDS if status(device(app=phone_app), route) != 404}
    assert reachable == {"POST /cameras/{camera}/frames"}


def test_without_lan_another_device_gets_nothing_even_if_it_says_localhost(device, club):
    client = device("control", app=create_app(Site(club)))
    client.headers["Host"] = "localhost:8660"
    assert {status(client, route) for route in NEEDS} == {401}

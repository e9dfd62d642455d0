"""The server answers its own page and nobody else. Each test starts its own server."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from quaternion_mrf.errors import InputError
from quaternion_mrf.paint.marks import MOST_POINTS
from quaternion_mrf.paint.server import MOST_BYTES, Server
from tests.paint.scene import FIRST, corners, lasso

MARK = json.dumps({"tool": "lasso", "points": corners(FIRST)})


def send(server, path, body=None, headers=None):
    """Request a path, relative to the page unless it starts with a slash. With a body, it is a POST."""
    address = urlsplit(server.url)
    connection = HTTPConnection(address.hostname, address.port, timeout=30)
    try:
        target = path if path.startswith("/") else address.path + path
        connection.request("GET" if body is None else "POST", target, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def refusal(response):
    return response.status, json.loads(response.body)["error"]


def test_it_listens_on_loopback_with_a_new_token_each_time(server, editor):
    assert server._server.socket.getsockname()[0] == urlsplit(server.url).hostname == "127.0.0.1"
    with Server(editor) as other:
        assert urlsplit(other.url).path != urlsplit(server.url).path
        assert len(urlsplit(other.url).path) > 32


@pytest.mark.parametrize("path", ["", "page/main.js", "document", "state", "steps/{step}/picture/0/0/0"])
def test_every_request_needs_the_token(server, editor, path):
    path, token = path.format(step=editor.step.id), urlsplit(server.url).path.strip("/")
    assert send(server, path).status == 200
    for prefix in "/", "/wrong/", f"/{token[:-1]}/", f"/{token}x/", "/%C3%A9%FF/":
        status, reason = refusal(send(server, prefix + path))
        assert status == 403
        assert "token" in reason
        assert token not in reason


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "foreign.invalid"},
        {"Host": "foreign.invalid:{port}", "Origin": "http://foreign.invalid:{port}"},
        {"Host": "127.0.0.1:{port}.foreign.invalid"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://foreign.invalid"},
        {"Origin": "http://127.0.0.1:{port}0"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, editor, headers):
    headers = {name: value.format(port=urlsplit(server.url).port) for name, value in headers.items()}
    assert send(server, "state", headers=headers).status == 403
    assert send(server, "actions/draw", MARK, headers).status == 403
    assert not editor.step.marks


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_host_and_origin_are_accepted(server, editor, name):
    host = f"{name}:{urlsplit(server.url).port}"
    assert send(server, "actions/draw", MARK, {"Host": host, "Origin": f"http://{host}"}).status == 200
    assert len(editor.step.marks) == 1


def test_an_address_without_its_last_slash_leads_to_the_page(server):
    path = urlsplit(server.url).path
    assert send(server, path.rstrip("/")).headers["Location"] == path


def test_the_page_may_load_only_from_the_server_and_is_not_cached(server):
    headers = send(server, "").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "path",
    [
        *("page/../server.py", "page/..%2Fserver.py", "page/..%5Cserver.py", "page/%00", "photo.png"),
        *("steps/999999/picture/0/0/0", "steps/{step}/picture/99999999999/0/0", "steps/{step}/marks/0/1/0"),
        "attempts/999999",
        pytest.param("attempts/" + "9" * 5000, id="an endless number"),
    ],
)
def test_nothing_else_is_served(server, editor, path):
    assert send(server, path.format(step=editor.step.id)).status == 404


def test_a_request_cannot_choose_where_to_save(server, editor, photo):
    editor.draw(lasso(FIRST))
    editor.fill()
    elsewhere = str(photo.with_name("elsewhere.png"))
    send(server, "actions/save", json.dumps({"path": elsewhere, "output": elsewhere, "name": elsewhere}))
    assert {path.name for path in photo.parent.iterdir()} == {"photo.png", "photo.filled.png"}


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "cause"),
    [
        ("actions/draw", "", {"Content-Length": str(10**12)}, 413, "too large"),  # refused without a body
        ("actions/draw", " " * (MOST_BYTES + 1), {}, 413, "too large"),
        ("actions/draw", "", {"Transfer-Encoding": "chunked"}, 411, "length"),
        ("actions/draw", "{", {}, 400, "malformed"),
        ("actions/draw", b"\xff\xfe\xfd", {}, 400, "malformed"),
        ("actions/draw", "[]", {}, 400, "malformed"),
        ("actions/draw", "[" * 99_999, {}, 400, "malformed"),
        ("actions/draw", "{}", {}, 422, "tool"),
        ("actions/pick", '{"id": []}', {}, 422, "attempt"),
        ("actions/__init__", "{}", {}, 404, "no such action"),
        ("actions/undo", None, {}, 405, "method"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_with_its_cause(server, editor, path, body, headers, status, cause):
    before = editor.step
    given, reason = refusal(send(server, path, body, headers))
    assert given == status
    assert cause in reason
    assert editor.step is before


def test_the_longest_mark_fits_in_a_request(server):
    longest = {"tool": "brush", "points": [[-12345.67, 12345.67]] * MOST_POINTS}
    assert send(server, "actions/draw", json.dumps(longest)).status == 200


def test_a_port_in_use_is_refused(server, editor):
    with pytest.raises(InputError, match="in use"):
        Server(editor, urlsplit(server.url).port)

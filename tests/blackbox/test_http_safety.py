"""The server answers only its own user and its own page, and nobody can hold it up."""

import contextlib
import pathlib
import urllib.parse

import pytest

from serving import serve, wait_for
from workspace import scene


@pytest.fixture(scope="module")
def capture(module_workspace):
    return module_workspace.capture(scene("triangle", "--frames", 1))


@pytest.fixture(scope="module")
def server(capture):
    with serve(capture.workspace, capture.path) as running:
        yield running


def status_of(connection):
    with connection:
        return int(connection.makefile("rb").readline().split()[1])


def test_it_listens_on_loopback_alone(server):
    tables = "".join(path.read_text() for path in pathlib.Path("/proc/net").glob("tcp*"))
    rows = [line.split() for line in tables.splitlines()]
    places = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{server.port:04X}")]
    assert places == [f"0100007F:{server.port:04X}"]


def test_every_address_needs_the_token(server):
    wrong = server.token[:-1] + ("0" if server.token[-1] != "0" else "1")
    for start in ["", f"/{wrong}", f"/{server.token[:-1]}", f"/{server.token}0"]:
        for path in ["/", "/main.js", "/api/captures", "/api/captures/1"]:
            answer = server.request(start + path)
            assert answer.status == 403 and b"token" in answer.body
            assert server.token.encode() not in answer.body + bytes(answer.headers)
    assert server.request(f"/{server.token}/main.js").status == 200
    assert server.request(f"/{server.token}/../../etc/passwd").status == 404


def test_each_start_has_another_token(capture, server):
    with serve(capture.workspace, capture.path) as other:
        assert len(other.token) == 32 and other.token != server.token


@pytest.mark.parametrize(
    "host, origin, status",
    [
        ("localhost:9000", "http://localhost:9000", 200),
        ("[::1]:9000", None, 200),
        ("example.test", None, 403),
        ("localhost.example.test", None, 403),
        ("127.0.0.1:80@example.test", None, 403),
        ("localhost:9000", "http://example.test", 403),
        ("localhost:9000", "http://localhost:9001", 403),
        ("localhost:9000", "null", 403),
    ],
)
def test_host_and_origin_are_checked(server, host, origin, status):
    headers = {"Host": host, **({"Origin": origin} if origin else {})}
    assert server.api("captures", headers=headers).status == status


def test_the_page_may_load_nothing_from_elsewhere(server):
    headers = server.request(f"/{server.token}/").headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    rules = [rule.split() for rule in policy.split(";") if "style-src-attr" not in rule]
    assert {word for rule in rules for word in rule[1:]} == {"'none'", "'self'"}
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_bad_requests_say_why(server):
    for path, words, status in [
        ("captures/1/nothing", {}, 404),
        ("captures/x/info", {}, 404),
        ("image", {}, 404),
        ("live/status", {}, 400),
        ("captures/1/info", {"event": 1}, 400),
        ("captures/1/info", {"binary": ""}, 400),
        ("captures/1/trace", {"grep": "a\0b"}, 400),
        ("captures/1/trace", {"count": -1}, 400),
        ("captures/1/image", {"edit": ["skip@2"] * 300}, 400),
        ("captures/1/image", {"event": 99999}, 422),
    ]:
        answer = server.api(path, **words)
        assert (answer.status, bool(answer.json()["error"]["message"])) == (status, True), path
    assert server.api("captures/1/image", "POST", b"[" * 1000).error() == (400, "usage")
    assert server.api("captures/1/image", "POST", b"[" * 100000).error() == (422, "limit")


def test_oversized_requests_are_refused_unread(server):
    start = f"POST {server.target('captures/1/image')} HTTP/1.1\r\nHost: localhost\r\n"
    assert status_of(server.connect(f"{start}Content-Length: {17 << 20}\r\n\r\n")) == 413
    assert status_of(server.connect(f"{start}Transfer-Encoding: chunked\r\n\r\n")) == 411
    with contextlib.suppress(ConnectionError):
        assert status_of(server.connect(f"{start}Long: {'x' * (140 << 10)}")) == 431
    assert server.api("captures").status == 200


def test_stalled_requests_hold_up_nobody_and_are_dropped(server):
    half_a_body = f"POST {server.target('captures/1/image')} HTTP/1.1\r\nHost: localhost\r\n"
    with contextlib.ExitStack() as stack:
        stack.enter_context(server.connect(f"{half_a_body}Content-Length: 9\r\n\r\n{{"))
        # More than the server has room for.
        stalled = [stack.enter_context(server.connect("GET / HT")) for _ in range(600)]
        assert server.api("captures/1/image").status == 200
        assert stalled[-1].recv(1) == b""


def test_the_browser_gets_a_ticket_that_works_once(capture, workspace):
    opener = workspace.folder / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$1" >"$0.part" && mv "$0.part" "$0.address"\n')
    opener.chmod(0o755)
    told = opener.with_suffix(".address")
    desktop = {"DISPLAY": ":0", "PATH": f"{workspace.folder}:{workspace.environment['PATH']}"}
    with serve(workspace, capture.path, environment=desktop) as server:
        wait_for(told.exists)
        ticket = urllib.parse.urlparse(told.read_text().strip()).path
        assert server.token not in ticket
        assert server.request(ticket).headers["Location"] == f"/{server.token}/"
        assert server.request(ticket).status == 403

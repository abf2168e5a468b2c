"""The server's guards and limits, and the command that starts it."""

import asyncio
import json
import signal
import socket
import time
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx
import pytest

import teendo
from command_line import on_unix, run
from known import DEAL
from teendo_cli.commands import serve as serve_command
from teendo_cli.web import app, server
from teendo_cli.web.searches import MOST_SEARCHES, Searches

# Sixteen tricks under all eight settings of the rivals: far longer than any test waits.
ENDLESS = {"deal": str(teendo.random_deal("3-5-8", 2)).rpartition(" ")[0], "trump": "H", "spread": True}


@contextmanager
def endless_search(client):
    """Yield the lines that follow the first sign of life. Leaving hangs up."""
    with client.stream("POST", "/api/solve", json=ENDLESS, headers={"Accept": "application/x-ndjson"}) as response:
        lines = map(json.loads, response.iter_lines())
        assert "progress" in next(lines)
        yield lines


def test_it_listens_on_loopback_and_sends_a_strict_policy(client):
    assert client.base_url.host == "127.0.0.1"
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "cards.example"}, 403),
        ({"Host": "localhost.cards.example"}, 403),
        ({"Host": "192.0.2.7"}, 403),
        ({"Origin": "http://cards.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.post("/api/deal", headers=headers).status_code == status
    assert client.get("/", headers=headers).status_code == status


@pytest.mark.parametrize(("host", "status"), [("192.0.2.7:8325", 200), ("Den.local", 200), ("cards.example", 403)])
def test_a_shared_server_answers_to_addresses_and_its_own_name(host, status):
    in_process = httpx.AsyncClient(transport=httpx.ASGITransport(app.make_app(Searches(1), shared_as="den.local")))
    assert asyncio.run(in_process.get("http://localhost/", headers={"Host": host})).status_code == status


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "message"),
    [
        ("POST", "/api/solve", b'{"deal"}', 400, "not valid JSON"),
        ("POST", "/api/solve", b"[]", 400, "JSON object"),
        ("POST", "/api/solve", b'{"deal": "\xff"}', 400, "not UTF-8"),
        ("POST", "/api/solve", b'{"deal": ' + b"[" * 100_000, 400, "nested too deeply"),
        ("POST", "/api/solve", b" " * (app.LARGEST_BODY + 1), 413, "256,000 bytes"),
        ("POST", "/api/solve", [b" " * 100_000] * 3, 413, "256,000 bytes"),
        ("GET", "/api/solve", None, 405, "does not take GET"),
        ("GET", "/api/nothing", None, 404, "nothing at this address"),
        ("GET", "/static/%2e%2e/app.py", None, 404, "nothing at this address"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_get_their_status_and_a_message(client, method, path, body, status, message):
    response = client.request(method, path, content=body)
    assert response.status_code == status
    assert message in response.json()["error"]


@pytest.fixture
def slow(monkeypatch):
    """A connection to a server of little patience."""
    monkeypatch.setattr(app, "SLOWEST_BODY", 0.05)
    monkeypatch.setattr(server, "SLOWEST_CLIENT", 0.3)
    with server.listen("127.0.0.1", 0) as listener, socket.socket() as slow:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)  # So that unread replies soon fill it.
        slow.settimeout(10)
        slow.connect(listener.getsockname())
        running = server.Server(listener, "127.0.0.1", Searches(1))
        thread = Thread(target=running.run, args=[[listener]])
        thread.start()
        yield slow
        running.should_exit = True
        thread.join()


def test_a_body_that_never_ends_is_given_up_on(slow):
    slow.sendall(b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
    assert slow.recv(12) == b"HTTP/1.1 408"


GET = b"GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.mark.parametrize(
    ("opening", "again_and_again"),
    [
        (b"GET / HTTP/1.1\r\nX: ", b"x"),
        (GET + b"GET / HTTP/1.1\r\nX: ", b"x"),
        (b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n", b" "),
        (b"", GET * 50),
    ],
    ids=["endless headers", "endless headers after a request", "a refused body", "replies left unread"],
)
def test_a_client_that_keeps_the_server_waiting_is_dropped(slow, opening, again_and_again):
    def dawdle():
        for _ in range(1000):
            slow.sendall(again_and_again)
            time.sleep(0.02)

    slow.sendall(opening)
    with pytest.raises(ConnectionError):
        dawdle()


def test_a_silent_client_is_dropped(slow):
    assert slow.recv(1) == b""


def test_a_client_that_waits_for_a_long_search_is_not(slow):
    body = json.dumps(ENDLESS).encode()
    slow.sendall(b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
    assert slow.recv(12) == b"HTTP/1.1 503"


def test_replies_are_not_held_back_to_fill_a_packet():
    with server.listen("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_searches_are_limited_block_nothing_else_and_stop_when_their_client_goes(client):
    with ExitStack() as searches:
        for _ in range(MOST_SEARCHES - 1):
            searches.enter_context(endless_search(client))
        assert client.post("/api/solve", json={"deal": DEAL}).status_code == 200
        with endless_search(client):
            assert client.post("/api/position", json={"deal": DEAL}).status_code == 200
            busy = client.post("/api/solve", json={"deal": DEAL})
            assert (busy.status_code, busy.headers["Retry-After"]) == (503, "2")
            assert "busy" in busy.json()["error"]
        assert client.post("/api/solve", json={"deal": DEAL}).status_code == 200


def test_a_request_cannot_raise_the_time_limit_and_learns_what_was_proved(serve):
    with serve("--time-limit", "0.3") as (_, client):
        response = client.post("/api/solve", json=ENDLESS | {"time_limit": 1000})
        assert response.status_code == 503
        assert "time limit of 0.3 s" in response.json()["error"]
        assert len(response.json()["lower"]) == 3


@on_unix
def test_ctrl_c_ends_the_server_and_its_searches_quietly(serve):
    with serve() as (process, client), endless_search(client) as lines:
        process.send_signal(signal.SIGINT)
        assert "stopped" in list(lines)[-1]["error"]
        assert (process.wait(20), process.stderr.read()) == (130, "")


def test_a_port_in_use_is_explained(client):
    result = run("serve", "--port", client.base_url.port)
    assert result.exit_code == 1
    assert f"port {client.base_url.port} is already in use" in result.stderr


@pytest.mark.parametrize("flags", [("--time-limit", "nan"), ("--time-limit", 0), ("--threads", 0), ("--table-mb", 0)])
def test_bad_limits_are_refused_at_the_start(flags):
    result = run("serve", "--port", 0, *flags)
    assert result.exit_code == 1
    assert "must be" in result.stderr


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setattr(serve_command, "find_spec", lambda name: None)
    assert 'pip install ".[web]"' in run("serve").stderr

"""What only a real socket can do to the real server."""

import socket
from contextlib import ExitStack

import pytest

from tests.support.server import Server

NEVER = 60
FORM = "application/x-www-form-urlencoded"
POST = f"POST /join HTTP/1.1\r\nHost: a\r\nContent-Type: {FORM}\r\n".encode()


@pytest.fixture
def server(app, settings):
    with Server(settings.data_dir) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def send(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=NEVER)
    connection.sendall(request)
    return connection


def status_from(connection):
    with connection.makefile("rb") as reply:
        return int(reply.readline().split()[1])


def test_raw_junk_is_answered(server):
    expected = {
        b"GET /healthz HTTP/1.0\r\n\r\n": 200,  # As load balancers ask, with no host.
        b"GET /teach HTTP/1.0\r\n\r\n": 200,
        b"GET /%ff%00 HTTP/1.1\r\nHost: a\r\n\r\n": 404,
        b"GET /progress HTTP/1.1\r\nHost: [\r\n\r\n": 400,
        b"GET /progress HTTP/1.1\r\nHost: a\r\nCookie: oddsmith=\xff\xc3\r\n\r\n": 200,
        POST + b"Content-Length: 99999999\r\n\r\ncode": 413,
        POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n": 408,
        POST + b"Transfer-Encoding: chunked\r\n\r\n4\r\ncode\r\n0\r\n\r\n": 400,  # Whole, but with no token.
    }
    for request, status in expected.items():
        with send(server, request) as connection:
            assert status_from(connection) == status, request


def test_phones_that_vanish_in_mid_form_do_not_stall_the_rest(server):
    with ExitStack() as open_connections:
        for _ in range(100):
            open_connections.enter_context(send(server, POST + b"Content-Length: 100\r\n\r\ncode="))
        for _ in range(5):
            with send(server, b"GET /play/dice HTTP/1.0\r\n\r\n") as connection:
                assert status_from(connection) == 200
